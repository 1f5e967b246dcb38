// Views of Python strings as a puzzle. They last as long as the objects that they came from.
#pragma once
#include <nanobind/nanobind.h>

#include "../python_text.hpp"
#include "rules.hpp"

namespace puzzles {

// False if these are not a valid puzzle's boards (a tuple), star count and givens.
inline bool load(nanobind::handle boards, nanobind::handle stars, nanobind::handle givens, StarBattle& out) {
  if (!PyTuple_CheckExact(boards.ptr()) || !PyLong_CheckExact(stars.ptr())) return false;
  if (PyTuple_GET_SIZE(boards.ptr()) > MAX_BOARDS || !nanobind::try_cast(stars, out.stars)) return false;
  out.board_count = int(PyTuple_GET_SIZE(boards.ptr()));
  for (int b = 0; b < out.board_count; b++)
    if (!view(PyTuple_GET_ITEM(boards.ptr(), b), out.boards[b])) return false;
  return view(givens, out.givens) && validate(out);
}

inline StarBattle require(nanobind::handle boards, nanobind::handle stars, nanobind::handle givens) {
  StarBattle puzzle;
  if (!load(boards, stars, givens, puzzle)) throw nanobind::value_error("not a valid Star Battle puzzle");
  return puzzle;
}

}  // namespace puzzles
