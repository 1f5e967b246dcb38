// Per-puzzle chores that a profile showed to matter. plain_chores.py says what each one means.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <vector>

#include "areas.hpp"
#include "canonical_form.hpp"
#include "clean_rows.hpp"
#include "walls.hpp"

namespace nb = nanobind;
using namespace puzzles;

namespace {

bool has_split_region(nb::handle boards) {
  StarBattle puzzle = require(boards, nb::int_(1), nb::str(""));
  int n = puzzle.size;
  for (int b = 0; b < puzzle.board_count; b++) {
    std::string_view board = puzzle.boards[b];
    Areas areas(
        n, [&](int r, int c) { return board[r * n + c] == board[r * n + c - 1]; },
        [&](int r, int c) { return board[r * n + c] == board[r * n + c - n]; });
    int pieces = 0;
    for (int cell = 0; cell < n * n; cell++) pieces += areas.parent[cell] == cell && board[cell] != '*';
    if (pieces > n && puzzle.with_regions >> b & 1) return true;
  }
  return false;
}

}  // namespace

NB_MODULE(_star_battle, m) {
  m.def(
      "valid_size",
      [](nb::handle boards, nb::handle stars, nb::handle givens) {
        StarBattle puzzle;
        return load(boards, stars, givens, puzzle) ? puzzle.size : 0;
      },
      nb::arg().none(), nb::arg().none(), nb::arg().none());
  m.def("are_solutions", [](nb::handle boards, nb::handle stars, nb::handle givens, nb::bytes packed) {
    return are_solutions(require(boards, stars, givens), {packed.c_str(), packed.size()});
  });
  m.def("has_split_region", has_split_region);
  m.def("board_from_walls", board_from_walls);
  m.def("canonical_form", canonical_form);
  nb::set_leak_warnings(false);  // a reader that is abandoned part-way may outlive the interpreter
  nb::class_<CleanRows>(m, "CleanRows")
      .def(nb::init<nb::object, nb::object, nb::object, nb::object, char, size_t, int, int, int, int, std::vector<int>,
                    std::vector<int>>())
      .def("read", &CleanRows::read);
}
