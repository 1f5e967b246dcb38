// Between a StarBattle and Python values. It borrows their text, so they must outlive it.
#pragma once
#include <nanobind/nanobind.h>

#include "../python_text.hpp"
#include "rules.hpp"

namespace puzzles::star_battle {

namespace nb = nanobind;

// False if these are not a valid puzzle's boards (a tuple), star count and givens.
inline bool try_load(nb::handle boards, nb::handle stars, nb::handle givens, StarBattle& out) {
  if (!PyTuple_CheckExact(boards.ptr()) || PyTuple_GET_SIZE(boards.ptr()) > StarBattle::MAX_BOARDS) return false;
  if (!PyLong_CheckExact(stars.ptr()) || !nb::try_cast(stars, out.stars)) return false;
  out.board_count = int(PyTuple_GET_SIZE(boards.ptr()));
  for (int board = 0; board < out.board_count; board++) {
    if (!borrow_text(PyTuple_GET_ITEM(boards.ptr(), board), out.boards[board])) return false;
  }
  if (!borrow_text(givens, out.givens)) return false;
  return validate(out);
}

// The same, but raises ValueError.
inline StarBattle load(nb::handle boards, nb::handle stars, nb::handle givens) {
  StarBattle puzzle;
  if (!try_load(boards, stars, givens, puzzle)) throw nb::value_error("not a valid Star Battle puzzle");
  return puzzle;
}

// Sets the slots of a new Python puzzle, past the guard that keeps it from changing.
inline void fill(nb::handle puzzle, nb::handle boards, nb::handle stars, nb::handle size, nb::handle givens,
                 nb::handle name, nb::handle answer, nb::handle source) {
  static const nb::handle slots[] = {interned("boards"), interned("stars"),  interned("size"),  interned("givens"),
                                     interned("name"),   interned("answer"), interned("source")};
  const nb::handle* slot = slots;
  for (nb::handle value : {boards, stars, size, givens, name, answer, source}) {
    if (PyObject_GenericSetAttr(puzzle.ptr(), (slot++)->ptr(), value.ptr())) throw nb::python_error();
  }
}

}  // namespace puzzles::star_battle
