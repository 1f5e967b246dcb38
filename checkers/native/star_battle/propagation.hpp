// Runs the three kinds of deduction until nothing changes.
//
// They are, cheapest first: one unit (placements.hpp), two adjacent lines (bands.hpp), and regions against lines
// (counting.hpp). One runs only when the cheaper ones have nothing left to do. Each only removes what no solution
// below this node can have, so to skip one may cost nodes but never loses a solution.
#pragma once
#include <algorithm>

#include "bands.hpp"
#include "branching.hpp"
#include "counting.hpp"
#include "placements.hpp"
#include "position.hpp"

namespace checkers::star_battle {

// Counting is costly, so each time that it finds nothing, it is skipped for longer.
class CountingBackoff {
 public:
  INLINE bool is_due() const { return skips_left == 0; }
  INLINE void skip() { skips_left--; }

  INLINE void reset() {
    interval = 0;
    skips_left = 0;
  }

  INLINE void lengthen() {
    interval = std::min(interval + 1, LONGEST_INTERVAL);
    skips_left = interval;
  }

 private:
  static constexpr int LONGEST_INTERVAL = 8;

  int interval = 0;
  int skips_left = 0;
};

template <int N>
class Propagator {
 public:
  Marker<N> marker;
  FailureWeights<N> failures;

  // Takes up a new puzzle, and keeps nothing that was learnt from the last. False if a given star is not allowed.
  bool start(const StarBattle& puzzle, Position<N>& root) {
    if (!marker.start(puzzle, root)) return false;
    failures.reset(marker.layout);
    std::fill_n(lines_changed_since_bands, AXES, marker.layout.whole_line);
    counting_backoff.reset();
    return true;
  }

  // For backtracking: the changes that are noted were made in a position that the search has left.
  INLINE void forget_changes() {
    std::fill_n(marker.changed, marker.layout.partition_count, 0);
    std::fill_n(lines_changed_since_bands, AXES, 0);
  }

  // False if the position has no solution, as with each of the steps below.
  HOT bool propagate(Position<N>& position) {
    while (true) {
      if (!settle_units(position)) return false;
      if (!check_changed_bands(position)) return false;
      if (any_cell_closed()) continue;
      if (!count_if_due(position)) return false;
      if (!any_cell_closed()) return true;
    }
  }

 private:
  // Since settle_units(). Every cell is in a row, so the rows tell.
  INLINE bool any_cell_closed() const { return marker.changed[ROWS] != 0; }

  // Goes over the changed units until there are none.
  INLINE bool settle_units(Position<N>& position) {
    bool found_work = true;
    while (found_work) {
      found_work = false;
      for (int partition = marker.layout.partition_count - 1; partition >= 0; partition--) {
        if (!marker.changed[partition]) continue;
        if (!check_changed_units(position, partition)) return false;
        found_work = true;
      }
    }
    return true;
  }

  INLINE bool check_changed_units(Position<N>& position, int partition) {
    Line waiting = marker.changed[partition];
    if (partition < FIRST_REGION_PARTITION) lines_changed_since_bands[partition] |= waiting;
    while (waiting) {
      int index = pop_lowest(waiting);
      marker.changed[partition] &= ~bit(index);
      if (!deduce_from_unit(marker, position, partition, index, placements)) {
        failures.add_failure(Layout<N>::unit_at(partition, index));
        return false;
      }
    }
    return true;
  }

  // A band is known by its first line.
  INLINE bool check_changed_bands(Position<N>& position) {
    for (int axis = 0; axis < AXES; axis++) {
      Line lines = lines_changed_since_bands[axis];
      lines_changed_since_bands[axis] = 0;
      Line all_bands = marker.layout.whole_line >> 1;  // the last line starts none
      for (Line waiting = (lines | (lines >> 1)) & all_bands; waiting;) {
        int line = pop_lowest(waiting);
        if (!deduce_from_band(marker, position, axis, line)) {
          failures.add_failure(Layout<N>::unit_at(axis, line));
          failures.add_failure(Layout<N>::unit_at(axis, line + 1));
          return false;
        }
      }
    }
    return true;
  }

  INLINE bool count_if_due(Position<N>& position) {
    if (!counting_backoff.is_due()) {
      counting_backoff.skip();
      return true;
    }
    bool possible = count_every_board(position);
    if (!possible || any_cell_closed()) {
      counting_backoff.reset();
    } else {
      counting_backoff.lengthen();
    }
    return possible;
  }

  INLINE bool count_every_board(Position<N>& position) {
    for (int partition = FIRST_REGION_PARTITION; partition < marker.layout.partition_count; partition++) {
      for (int axis = 0; axis < AXES; axis++) {
        if (!deduce_from_counting(marker, position, partition, axis)) return false;
      }
    }
    return true;
  }

  Line lines_changed_since_bands[AXES];
  CountingBackoff counting_backoff;
  Placements<N> placements;
};

}  // namespace checkers::star_battle
