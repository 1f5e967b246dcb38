// The general Star Battle enumerator: a depth-first search, with deduction after every decision.
//
// Each decision tries a star in one cell, and then a dot. Deduction only removes what no solution below this node can
// have, so every solution is found, and found once. The parts, in the order in which to read them:
//
//   layout.hpp       the units, and how they meet
//   position.hpp     a partly solved grid, and how to mark a star or a dot
//   propagation.hpp  deduction, by placements.hpp, bands.hpp and counting.hpp
//   branching.hpp    the next cell to decide
//   sweep.hpp        a faster way to finish where solutions are dense
#pragma once
#include <vector>

#include "../search.hpp"
#include "branching.hpp"
#include "position.hpp"
#include "propagation.hpp"
#include "sweep.hpp"

namespace checkers::star_battle {

template <int N>
class ManyStars {
 public:
  void run(const StarBattle& puzzle, Search& new_search) {
    if (puzzle.stars > (puzzle.size + 1) / 2) return;  // they don't fit in a row
    search = &new_search;
    total_stars = puzzle.size * puzzle.stars;
    size_t longest_path = total_stars + 2;  // each step down places a star
    if (path.size() < longest_path) path.resize(longest_path);
    if (propagator.start(puzzle, path[0])) explore(0);
  }

 private:
  // Solutions are dense once there are this many, and they have cost fewer than this many nodes each.
  static constexpr uint64_t DENSE_SOLUTIONS = 100;
  static constexpr uint64_t DENSE_NODES_PER_SOLUTION = 6;
  // The most stars that are left to a sweep. It looks ahead in columns, but not in regions.
  static constexpr int SWEPT_STARS_WITH_REGIONS = 8;
  static constexpr int SWEPT_STARS_WITHOUT_REGIONS = 14;

  INLINE const Layout<N>& layout() const { return propagator.marker.layout; }

  // Where nearly every decision has led to a solution, deduction costs more than it saves.
  INLINE bool should_sweep(const Position<N>& position) const {
    if (search->solution_count < DENSE_SOLUTIONS) return false;
    if (search->nodes >= DENSE_NODES_PER_SOLUTION * search->solution_count) return false;
    int stars_left = total_stars - position.stars.count();
    if (stars_left > (layout().has_regions() ? SWEPT_STARS_WITH_REGIONS : SWEPT_STARS_WITHOUT_REGIONS)) return false;
    return Sweep<N>::can_finish(layout(), position);
  }

  HOT void explore(int depth) {
    Position<N>& position = path[depth];
    while (propagator.propagate(position)) {
      int cell = choose_cell(layout(), position, propagator.failures, *search);
      if (cell == NO_CELL) {
        search->add_solution(position.stars.words, layout().cell_count());
        return;
      }
      if (should_sweep(position)) {
        Sweep<N>(layout(), position, *search).run();
        return;
      }
      if (!search->spend_node()) return;

      // First a star, on a copy.
      path[depth + 1] = position;
      propagator.marker.place_star(path[depth + 1], cell);
      explore(depth + 1);
      if (search->stopped()) return;

      // Then a dot, in place.
      propagator.forget_changes();
      propagator.marker.dot_cell(position, cell);
    }
  }

  Propagator<N> propagator;
  Search* search = nullptr;
  int total_stars = 0;
  std::vector<Position<N>> path;  // the position at each depth of the search
};

}  // namespace checkers::star_battle
