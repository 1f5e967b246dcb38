// Chooses the cell on which the search branches.
//
// It is in the unit with the fewest placements for the number of times that the unit has failed, as in the dom/wdeg
// rule of constraint solvers. The choice decides the order of solutions and the node count, but not what is found.
#pragma once
#include <algorithm>

#include "../search.hpp"
#include "position.hpp"

namespace checkers::star_battle {

constexpr int NO_UNIT = -1;
constexpr int NO_CELL = -1;

// How often each unit has shown a position to be impossible. Later failures weigh more.
template <int N>
class FailureWeights {
 public:
  void reset(const Layout<N>& layout) {
    unit_count = layout.partition_count * N;
    std::fill_n(weights, unit_count, 1.0f);
    next_weight = 1;
  }

  INLINE void add_failure(int unit) {
    weights[unit] += next_weight;
    next_weight *= GROWTH;
    if (next_weight > RESCALE_ABOVE) {
      for (int i = 0; i < unit_count; i++) weights[i] = weights[i] / next_weight + LEAST_WEIGHT;
      next_weight = 1;
    }
  }

  // The higher this is, the better the unit is to branch in.
  INLINE float tightness(const Position<N>& position, int unit) const {
    return weights[unit] / position.placement_count[unit];
  }

 private:
  static constexpr float GROWTH = 1.002f;
  static constexpr float RESCALE_ABOVE = 1e20f;  // well before a float overflows
  static constexpr float LEAST_WEIGHT = 1e-6f;   // a unit of weight 0 would never be chosen

  int unit_count = 0;
  float next_weight = 1;
  float weights[Layout<N>::MAX_UNITS];
};

// From 1 up to 2.
INLINE float random_factor(Search& search) {
  constexpr int STEPS = 1024;
  return 1 + search.random_below(STEPS) / float(STEPS);
}

// The tightest unit that needs a star, or NO_UNIT.
template <int N>
INLINE int choose_unit(const Layout<N>& layout, const Position<N>& position, const FailureWeights<N>& failures,
                       Search& search) {
  int best = NO_UNIT;
  float best_score = 0;
  for (int partition = layout.partition_count - 1; partition >= 0; partition--) {
    int first_unit = layout.unit_at(partition, 0);
    for (int unit = first_unit; unit < first_unit + layout.side; unit++) {
      if (position.need[unit] == 0) continue;
      float score = failures.tightness(position, unit);
      if (search.is_random()) score *= random_factor(search);
      if (score > best_score) {
        best = unit;
        best_score = score;
      }
    }
  }
  return best;
}

// The open cell of that unit whose other units are tightest too, or NO_CELL if every unit is full.
template <int N>
INLINE int choose_cell(const Layout<N>& layout, const Position<N>& position, const FailureWeights<N>& failures,
                       Search& search) {
  int unit = choose_unit(layout, position, failures, search);
  if (unit == NO_UNIT) return NO_CELL;
  int cells[N * N];
  int cell_count = (position.open & layout.unit_cells[unit]).list(cells);
  if (search.is_random()) return cells[search.random_below(cell_count)];

  int best = 0;
  float best_score = 0;
  for (int i = 0; i < cell_count; i++) {
    float score = 0;
    for (int partition = 0; partition < layout.partition_count; partition++) {
      score += failures.tightness(position, layout.unit_of(cells[i], partition));
    }
    if (score > best_score) {
      best = i;
      best_score = score;
    }
  }
  return cells[best];
}

}  // namespace checkers::star_battle
