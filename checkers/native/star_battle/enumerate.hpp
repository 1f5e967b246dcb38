// Picks the narrowest enumerator that holds the grid.
#pragma once
#include "many_stars.hpp"
#include "one_star.hpp"

namespace checkers {

template <int W, int N>
void enumerate_with(const StarBattle& puzzle, Search& search) {
  // A spare is kept between puzzles for its tables alone: run() resets all that steers the search.
  // It is taken out while it runs, because a signal handler can start another search in the middle.
  thread_local std::unique_ptr<ManyStars<W, N>> spare;
  auto enumerator = spare ? std::move(spare) : std::make_unique<ManyStars<W, N>>();
  enumerator->run(puzzle, search);
  spare = std::move(enumerator);
}

inline void enumerate(const StarBattle& puzzle, Search& search) {
  if (puzzle.size <= 8 && puzzle.stars == 1 && !search.seed)
    OneStar(puzzle, search).run();
  else if (puzzle.size <= 11)
    enumerate_with<2, 11>(puzzle, search);
  else if (puzzle.size <= 16)
    enumerate_with<4, 16>(puzzle, search);
  else if (puzzle.size <= 22)
    enumerate_with<8, 22>(puzzle, search);
  else
    enumerate_with<16, 32>(puzzle, search);
}

}  // namespace checkers
