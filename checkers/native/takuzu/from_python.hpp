// Reads a Python Takuzu for the enumerator. It is validated again, because the search trusts its sizes.
#pragma once
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "../attributes.hpp"
#include "puzzles/native/python_text.hpp"
#include "puzzles/native/takuzu/rules.hpp"

namespace checkers::takuzu {

inline puzzles::Takuzu load(nb::handle source, HeldAttributes& held) {
  static const nb::handle givens = puzzles::interned("givens");
  puzzles::Takuzu puzzle;
  std::tie(puzzle.width, puzzle.height) = nb::cast<std::pair<int, int>>(source.attr("shape"));
  puzzle.distinct_lines = nb::cast<bool>(source.attr("distinct_lines"));
  for (nb::handle link : nb::object(source.attr("links"))) {
    auto [first, second, same] = nb::cast<std::tuple<int, int, bool>>(link);
    puzzle.links.push_back({first, second, same});
  }
  bool givens_are_text = puzzles::borrow_text(held.get(source, givens), puzzle.givens);
  if (!givens_are_text || !puzzles::validate(puzzle)) throw nb::value_error("not a valid Takuzu");
  return puzzle;
}

}  // namespace checkers::takuzu
