// Reads a Python StarBattle for the enumerator. It is validated again, because the search trusts its sizes.
#pragma once
#include "../attributes.hpp"
#include "puzzles/native/python_text.hpp"
#include "puzzles/native/star_battle/from_python.hpp"

namespace checkers::star_battle {

inline puzzles::StarBattle load(nb::handle source, HeldAttributes& held) {
  static const nb::handle boards = puzzles::interned("boards");
  static const nb::handle stars = puzzles::interned("stars");
  static const nb::handle givens = puzzles::interned("givens");
  return puzzles::star_battle::load(held.get(source, boards), nb::getattr(source, stars), held.get(source, givens));
}

}  // namespace checkers::star_battle
