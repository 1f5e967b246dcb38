// Picks the narrowest Star Battle enumerator that holds the grid, since fewer words make every step cheaper.
//
// The plain twin of them all is checkers/starcert_checkers/plain/star_battle.py.
#pragma once
#include <memory>
#include <utility>

#include "many_stars.hpp"
#include "one_star.hpp"

namespace checkers::star_battle {

template <int N>
void enumerate_up_to_side(const StarBattle& puzzle, Search& search) {
  // A spare is kept between puzzles for its tables alone: run() resets all that steers the search.
  // It is taken out while it runs, because a signal handler can start another search in the middle.
  thread_local std::unique_ptr<ManyStars<N>> spare;
  auto enumerator = spare ? std::move(spare) : std::make_unique<ManyStars<N>>();
  enumerator->run(puzzle, search);
  spare = std::move(enumerator);
}

inline void enumerate(const StarBattle& puzzle, Search& search) {
  if (puzzle.size <= OneStar::LARGEST_SIDE && puzzle.stars == 1 && !search.is_random()) {
    OneStar(puzzle, search).run();
  } else if (puzzle.size <= 11) {
    enumerate_up_to_side<11>(puzzle, search);  // the cells fit in 2 words
  } else if (puzzle.size <= 16) {
    enumerate_up_to_side<16>(puzzle, search);  // 4 words
  } else if (puzzle.size <= 22) {
    enumerate_up_to_side<22>(puzzle, search);  // 8 words
  } else {
    enumerate_up_to_side<MAX_SIDE>(puzzle, search);  // 16 words
  }
}

}  // namespace checkers::star_battle
