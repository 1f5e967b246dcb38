// Loads a Python StarBattle.
#pragma once
#include "../attributes.hpp"
#include "puzzles/native/star_battle/from_python.hpp"

namespace checkers {

inline puzzles::StarBattle load_star_battle(nb::handle puzzle, Held& held) {
  static nb::handle boards = interned("boards"), stars = interned("stars"), givens = interned("givens");
  return puzzles::require(hold(held, puzzle, boards), nb::getattr(puzzle, stars), hold(held, puzzle, givens));
}

}  // namespace checkers
