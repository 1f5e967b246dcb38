// Keeps alive the Python strings that loaded puzzles point into.
//
// A batch is searched with the GIL released, and meanwhile another thread could replace a puzzle's attribute and so
// free its text. Holding a reference to the attribute itself prevents that.
#pragma once
#include <nanobind/nanobind.h>

#include <vector>

namespace checkers {

namespace nb = nanobind;

class HeldAttributes {
 public:
  explicit HeldAttributes(size_t puzzle_count) { held.reserve(USUAL_PER_PUZZLE * puzzle_count); }

  // The attribute, which now lives at least as long as this object.
  nb::handle get(nb::handle puzzle, nb::handle name) { return held.emplace_back(nb::getattr(puzzle, name)); }

 private:
  static constexpr size_t USUAL_PER_PUZZLE = 2;

  std::vector<nb::object> held;
};

}  // namespace checkers
