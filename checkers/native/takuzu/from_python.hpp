// Loads a Python Takuzu.
#pragma once
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "../attributes.hpp"
#include "puzzles/native/python_text.hpp"
#include "puzzles/native/takuzu/rules.hpp"

namespace checkers {

inline puzzles::Takuzu load_takuzu(nb::handle source, Held& held) {
  static nb::handle givens = interned("givens");
  puzzles::Takuzu puzzle;
  std::tie(puzzle.width, puzzle.height) = nb::cast<std::pair<int, int>>(source.attr("shape"));
  puzzle.distinct_lines = nb::cast<bool>(source.attr("distinct_lines"));
  for (nb::handle link : nb::object(source.attr("links"))) {
    auto [first, second, same] = nb::cast<std::tuple<int, int, bool>>(link);
    puzzle.links.push_back({first, second, same});
  }
  if (!puzzles::view(hold(held, source, givens), puzzle.givens) || !validate(puzzle))
    throw nb::value_error("not a valid Takuzu");
  return puzzle;
}

}  // namespace checkers
