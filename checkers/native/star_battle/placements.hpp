// Deduction from one unit, by listing the ways to place the stars that it still needs.
//
// Every solution uses one of these placements. So a cell that is in all of them is a star. A cell of the unit that is
// in none is a dot, and so is any cell that all of them close. A unit with too many placements to list is left alone.
#pragma once
#include <algorithm>
#include <array>

#include "position.hpp"

namespace checkers::star_battle {

// The binomial coefficient, capped to fit in 16 bits. It counts placements as if stars could touch.
INLINE int estimate_placements(int cell_count, int need) {
  constexpr int MOST_CELLS = 64;
  constexpr int MOST_STARS = MAX_SIDE / 2;
  constexpr int CEILING = 60000;
  static constexpr auto PASCALS_TRIANGLE = [] {
    std::array<std::array<uint16_t, MOST_STARS + 1>, MOST_CELLS + 1> table{};
    table[0][0] = 1;
    for (int n = 1; n <= MOST_CELLS; n++) {
      table[n][0] = 1;
      for (int k = 1; k <= MOST_STARS; k++) table[n][k] = std::min(int{CEILING}, table[n - 1][k] + table[n - 1][k - 1]);
    }
    return table;
  }();
  return PASCALS_TRIANGLE[std::min(cell_count, MOST_CELLS)][need];
}

// What all placements of two or more stars in a unit have in common. Bit i of a Line stands for its open cell i.
template <int N>
class Placements {
 public:
  int count = 0;
  Line in_some = 0;
  Line in_all = 0;
  Cells<N> closed_by_all;

  INLINE void survey(const Marker<N>& marker, const Position<N>& position, const int* cells, int cell_count, int need) {
    count = 0;
    in_some = 0;
    in_all = ~Line{0};
    closed_by_all = position.open;
    any_closed_by_all = true;
    for (int i = 0; i < cell_count; i++) {
      shadows[i] = marker.shadow(position, cells[i]);
      Line compatible = 0;
      for (int j = i + 1; j < cell_count; j++) compatible |= bit_if(!shadows[i].has(cells[j]), j);
      compatible_after[i] = compatible;
    }
    extend(need, /*chosen=*/0, /*candidates=*/first_bits(cell_count), /*closed=*/Cells<N>{});
  }

 private:
  // Goes through the ways to add `need` of the candidates, at least two, to the chosen cells.
  HOT void extend(int need, Line chosen, Line candidates, const Cells<N>& closed) {
    while (candidates) {
      int next = pop_lowest(candidates);
      Line now_chosen = chosen | bit(next);
      Line remaining = candidates & compatible_after[next];
      if (need == 2) {
        record(now_chosen, remaining, closed | shadows[next]);
      } else if (std::popcount(remaining) >= need - 1) {
        extend(need - 1, now_chosen, remaining, closed | shadows[next]);
      }
    }
  }

  // Records several placements at once: the chosen cells, with any one of `last_stars`.
  INLINE void record(Line chosen, Line last_stars, const Cells<N>& closed) {
    if (!last_stars) return;
    count += std::popcount(last_stars);
    in_some |= chosen | last_stars;
    in_all &= chosen | (has_several_bits(last_stars) ? 0 : last_stars);
    while (last_stars && any_closed_by_all) {
      closed_by_all &= closed | shadows[pop_lowest(last_stars)];
      any_closed_by_all = closed_by_all.any();
    }
  }

  bool any_closed_by_all = false;
  Cells<N> shadows[LINE_BITS];
  Line compatible_after[LINE_BITS];  // the cells after i that can be starred along with it
};

// The one star that a unit needs is on one of these cells, so what each of them would close is a dot.
template <int N>
INLINE void dot_common_shadow(Marker<N>& marker, Position<N>& position, const int* cells, int cell_count) {
  Cells<N> common = position.open;
  for (int i = 0; i < cell_count; i++) {
    // From both ends in turn: cells that are far apart have little in common, so the loop ends sooner.
    bool from_back = i & 1;
    int cell = cells[from_back ? cell_count - 1 - i / 2 : i / 2];
    common &= marker.shadow(position, cell);
    if (!common.any()) return;
  }
  marker.dot_cells(position, common);
}

// Also sets the unit's `placement_count`. False if the position has no solution.
// `placements` is only working space, which is too large to set up on each call.
template <int N>
INLINE bool deduce_from_unit(Marker<N>& marker, Position<N>& position, int partition, int index,
                             Placements<N>& placements) {
  constexpr int MOST_LISTED = 400;
  const Layout<N>& layout = marker.layout;
  int unit = layout.unit_at(partition, index);
  int need = position.need[unit];
  if (need == 0) return true;
  Cells<N> open = position.open & layout.unit_cells[unit];
  int cell_count = open.count();
  if (cell_count < need) return false;

  position.placement_count[unit] = estimate_placements(cell_count, need);
  if (cell_count > LINE_BITS) return true;
  if (need > 1) {
    if (position.placement_count[unit] > MOST_LISTED) return true;
    bool is_line = partition < FIRST_REGION_PARTITION;
    if (is_line && line_capacity(position.open_in_line[partition][index]) > need + 1) return true;  // too loose to pay
  }

  int cells[LINE_BITS];
  open.list(cells);
  if (need == 1) {
    if (cell_count == 1) return marker.place_star(position, cells[0]);
    dot_common_shadow(marker, position, cells, cell_count);
    return true;
  }

  placements.survey(marker, position, cells, cell_count, need);
  if (placements.count == 0) return false;
  position.placement_count[unit] = placements.count;
  Cells<N>& dots = placements.closed_by_all;
  for (Line in_none = first_bits(cell_count) & ~placements.in_some; in_none;) {
    dots |= layout.singleton[cells[pop_lowest(in_none)]];
  }
  marker.dot_cells(position, dots);
  marker.changed[partition] &= ~bit(index);  // its own dots remove none of its placements
  for (Line forced = placements.in_all; forced;) {
    if (!marker.place_star(position, cells[pop_lowest(forced)])) return false;
  }
  return true;
}

}  // namespace checkers::star_battle
