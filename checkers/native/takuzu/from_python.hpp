// Reads a Python Takuzu for the enumerator. It is validated again, because the search trusts its sizes.
#pragma once
#include <nanobind/stl/pair.h>

#include "../attributes.hpp"
#include "puzzles/native/python_text.hpp"
#include "puzzles/native/takuzu/rules.hpp"

namespace checkers::takuzu {

inline puzzles::Takuzu load(nb::handle source, HeldAttributes& held) {
  static const nb::handle givens = puzzles::interned("givens");
  static const nb::handle shape = puzzles::interned("shape");
  static const nb::handle links = puzzles::interned("links");
  static const nb::handle distinct_lines = puzzles::interned("distinct_lines");
  puzzles::Takuzu puzzle;
  std::tie(puzzle.width, puzzle.height) = nb::cast<std::pair<int, int>>(source.attr(shape));
  puzzle.distinct_lines = nb::cast<bool>(source.attr(distinct_lines));
  nb::object all_links = source.attr(links);
  puzzle.links.reserve(nb::len(all_links));
  for (nb::handle link : all_links) {
    auto fields = nb::cast<nb::tuple>(link);
    puzzle.links.push_back({nb::cast<int>(fields[0]), nb::cast<int>(fields[1]), nb::cast<bool>(fields[2])});
  }
  bool givens_are_text = puzzles::borrow_text(held.get(source, givens), puzzle.givens);
  if (!givens_are_text || !puzzles::validate(puzzle)) throw nb::value_error("not a valid Takuzu");
  return puzzle;
}

}  // namespace checkers::takuzu
