// Checks puzzles that lie in one array of bytes, with the GIL released and no Python object for any of them.
// starcert_checkers/arrays.py calls it.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <mutex>

#include "../python_polling.hpp"
#include "../star_battle/enumerate.hpp"
#include "../tuned/nine_by_nine.hpp"
#include "placement_table.hpp"

namespace nb = nanobind;
using namespace checkers;
using arrays::PlacementTable;

namespace {

constexpr int8_t UNDECIDED = -1, INVALID = -2;  // as in arrays.py

using Cells = nb::ndarray<const uint8_t, nb::ndim<4>, nb::c_contig, nb::device::cpu>;  // puzzle, board, row, column
using Counts = nb::ndarray<int8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Grids = nb::ndarray<uint8_t, nb::shape<-1, 2, -1, -1>, nb::c_contig, nb::device::cpu>;  // zeroed, or empty

// `check` searches one puzzle, and writes its solutions if it is given a place. It is false for an invalid one.
template <class Check>
void check_each(const Cells& cells, const Counts& counts, const Grids& grids, uint64_t budget, Check check) {
  size_t puzzles = cells.shape(0), side = cells.shape(2), size = cells.shape(1) * side * side;
  bool grids_fit = !grids.shape(0) || (grids.shape(0) == puzzles && grids.shape(2) == side && grids.shape(3) == side);
  if (cells.shape(3) != side || counts.shape(0) != puzzles || !grids_fit) throw nb::value_error("the shapes differ");
  Poller poller(python_says_stop);
  Search search({.cap = 2, .keep = 2, .budget = budget, .patience = budget, .seed = 0, .poller = &poller});
  bool is_interrupted = false;
  {
    nb::gil_scoped_release released;
    for (size_t at = 0; at < puzzles && !is_interrupted; at++) {
      search.restart();
      bool is_valid =
          check(cells.data() + at * size, search, grids.shape(0) ? grids.data() + at * 2 * side * side : nullptr);
      counts.data()[at] = !is_valid ? INVALID : search.stop == BUDGET ? UNDECIDED : int8_t(search.solution_count);
      is_interrupted = search.stop == INTERRUPTED || (at % 16 == 15 && poller.should_stop());
    }
  }
  if (is_interrupted) throw nb::python_error();
}

// Null unless so many puzzles are worth building it for. It is kept until the process ends.
const PlacementTable* table_for(int side, int stars, size_t puzzles) {
  static std::mutex building;
  static std::unique_ptr<PlacementTable> by_side[PlacementTable::LARGEST_SIDE + 1];  // a side suits one star count
  if (!PlacementTable::suits(side, stars) || puzzles < 1'000) return nullptr;
  nb::gil_scoped_release released;
  std::lock_guard locked(building);
  if (!by_side[side]) by_side[side] = std::make_unique<PlacementTable>(side, stars);
  return by_side[side].get();
}

// A label is a number below 52.
void check_star_battles(Cells cells, Counts counts, Grids grids, uint64_t budget, int stars) {
  size_t boards = cells.shape(1), side = cells.shape(2), size = side * side;
  if (boards > puzzles::StarBattle::MAX_BOARDS || side > puzzles::MAX_SIDE) throw nb::value_error("it is too large");
  const PlacementTable* table = table_for(int(side), stars, cells.shape(0));
  std::string text(boards * size, 'A');
  check_each(cells, counts, grids, budget, [&](const uint8_t* labels, Search& search, uint8_t* solutions) {
    char* letters = text.data();
    for (size_t at = 0, end = text.size(); at < end; at++)
      letters[at] = char(labels[at] + (labels[at] < 26 ? 'A' : 'a' - 26));
    puzzles::StarBattle puzzle{.stars = stars, .board_count = int(boards)};
    for (size_t board = 0; board < boards; board++) puzzle.boards[board] = {letters + board * size, size};
    if (!puzzles::validate(puzzle)) return false;
    if (table && puzzle.boards_with_regions) {
      table->run(puzzle, search);
    } else {
      star_battle::enumerate(puzzle, search);
    }
    if (!puzzles::are_solutions(puzzle, search.packed)) {
      throw std::runtime_error("the enumerator found a placement that breaks the rules");
    }
    for (size_t found = 0; solutions && found < search.solution_count; found++) {
      auto packed = reinterpret_cast<const uint8_t*>(search.packed.data()) + found * puzzles::packed_size(int(size));
      for (size_t cell = 0; cell < size; cell++) *solutions++ = puzzles::is_on(packed, int(cell));
    }
    return true;
  });
}

void check_sudokus(Cells cells, Counts counts, Grids grids, uint64_t budget) {
  if (cells.shape(1) != 1 || cells.shape(2) != 9) throw nb::value_error("these are no 9x9 grids");
  check_each(cells, counts, grids, budget, [](const uint8_t* givens, Search& search, uint8_t* solutions) {
    if (*std::max_element(givens, givens + 81) > 9) return false;
    tuned::NineByNine sudoku(givens, search);
    sudoku.run();
    for (size_t found = 0; solutions && found < search.solution_count; found++) {
      std::copy_n(sudoku.first_two[found], 81, solutions + 81 * found);
    }
    return true;
  });
}

}  // namespace

NB_MODULE(_arrays, m) { m.def("star_battle", check_star_battles).def("sudoku", check_sudokus); }
