// The tuned enumerators of Zip, Sudoku and packing as a Python module. starcert_checkers/tuned.py calls it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "../python_search.hpp"
#include "nine_by_nine.hpp"
#include "packing.hpp"
#include "sudoku.hpp"
#include "zip.hpp"

namespace nb = nanobind;
using namespace checkers;
using namespace checkers::tuned;

namespace {

using Bounds = std::tuple<uint64_t, uint64_t, uint64_t, uint64_t, uint64_t>;  // the arguments of an Enumerator

Limits limits_from(Bounds bounds) {
  auto [cap, keep, budget, patience, seed] = bounds;
  return {.cap = cap, .keep = keep, .budget = budget, .patience = patience, .seed = seed};
}

// The searches index arrays with these numbers, and a puzzle's attributes can be set to anything.
void require(bool condition) {
  if (!condition) throw nb::value_error("this is not a valid puzzle");
}

nb::tuple zip(int width, int height, std::vector<int> numbers, std::vector<std::pair<int, int>> walls,
              std::vector<int> voids, Bounds bounds) {
  require(width >= 1 && width <= 32 && height >= 1 && height <= 32 && numbers.size() >= 2 && numbers.size() < 256);
  auto is_cell = [&](int cell) { return cell >= 0 && cell < width * height; };
  require(std::ranges::all_of(numbers, is_cell) && std::ranges::all_of(voids, is_cell));
  for (auto [a, b] : walls) require(is_cell(a) && is_cell(b) && (b == a + 1 || b == a + width));
  Zip puzzle{width, height, std::move(numbers), std::move(walls), std::move(voids)};
  return found_by(limits_from(bounds), [&](Search& search) { ZipSearch(puzzle, search).run(); });
}

SudokuUnits sudoku_units(int side, const std::vector<std::vector<int>>& units) {
  require(side >= 1 && side <= MOST_SYMBOLS);
  for (const std::vector<int>& unit : units) {
    require(std::ranges::all_of(unit, [&](int cell) { return cell >= 1 && cell <= side * side; }));
  }
  return {side, units};
}

nb::tuple sudoku(const SudokuUnits& grid, std::string givens, Bounds bounds) {
  auto is_given = [&](char given) { return given == '.' || (given >= '1' && given < '1' + grid.side); };
  require(givens.size() == grid.peers.size() && std::ranges::all_of(givens, is_given));
  return found_by(limits_from(bounds), [&](Search& search) { SudokuSearch(grid, givens, search).run(); });
}

// A whole batch at once, since these take only microseconds each.
nb::list nine_by_nine(const std::vector<std::string>& batch, Bounds bounds) {
  std::vector<std::array<uint8_t, 81>> grids(batch.size());
  for (size_t at = 0; at < batch.size(); at++) {
    require(batch[at].size() == 81);
    std::ranges::transform(batch[at], grids[at].begin(), [](char given) { return given == '.' ? 0 : given - '0'; });
    require(std::ranges::max(grids[at]) <= 9);
  }
  return found_by_each(limits_from(bounds), grids.size(),
                       [&](size_t at, Search& search) { NineByNine(grids[at].data(), search).run(); });
}

// None if the puzzle is too large.
nb::object packing(std::vector<std::string> page, std::vector<int> counts,
                   std::vector<std::pair<int, Packing::Places>> ways, Bounds bounds) {
  require(!page.empty() && page.size() <= 32 && page[0].size() <= 32);
  require(std::ranges::all_of(page, [&](const std::string& row) { return row.size() == page[0].size(); }));
  require(std::ranges::all_of(counts, [](int count) { return count >= 1 && count <= 1024; }));
  for (const auto& [kind, places] : ways) {
    require(kind >= 0 && size_t(kind) < counts.size() && !places.empty());
    for (auto [row, column] : places) require(row >= 0 && row < 32 && column >= 0 && column < 32);
  }
  Packing puzzle{std::move(page), std::move(counts), std::move(ways)};
  bool is_usable = false;
  nb::tuple found = found_by(limits_from(bounds), [&](Search& search) {
    PackingSearch packer(puzzle, search);
    is_usable = packer.is_usable;
    if (is_usable) packer.run();
  });
  return is_usable ? nb::object(found) : nb::none();
}

}  // namespace

NB_MODULE(_tuned, m) {
  nb::class_<SudokuUnits>(m, "SudokuUnits").def("search", sudoku);
  m.def("sudoku_units", sudoku_units).def("nine_by_nine", nine_by_nine).def("zip", zip).def("packing", packing);
}
