// Lists the ways to place the last few stars, row by row, with next to no deduction.
//
// A column's need is kept as one bit in each of a few words, so that a whole row is placed at once. Every row gets
// exactly its need and no other unit more than its own. The needs of each partition have the same sum, so what reaches
// the bottom is a solution.
#pragma once
#include <algorithm>

#include "../search.hpp"
#include "position.hpp"

namespace checkers::star_battle {

template <int N>
class Sweep {
 public:
  static INLINE bool can_finish(const Layout<N>& layout, const Position<N>& position) {
    const int8_t* column_needs = &position.need[layout.unit_at(COLUMNS, 0)];
    return *std::max_element(column_needs, column_needs + layout.side) <= MAX_COLUMN_NEED;
  }

  // The sweep changes the position's needs as it goes, and puts them back.
  INLINE Sweep(const Layout<N>& layout, Position<N>& position, Search& search)
      : layout(layout), position(position), search(search), side(layout.side), stars(position.stars) {}

  HOT void run() {
    ColumnCounts needs;
    for (int column = 0; column < side; column++) {
      int need = position.need[layout.unit_at(COLUMNS, column)];
      for (int count = 0; count < need; count++) needs.more_than[count] |= bit(column);
    }
    for (int row = side - 1; row >= 0; row--) measure_capacity(row);
    begin_row(0, /*stars_above=*/0, needs);
  }

 private:
  static constexpr int MAX_COLUMN_NEED = 4;

  // A small number for each column, in unary.
  struct ColumnCounts {
    Line more_than[MAX_COLUMN_NEED + 1] = {};  // [k]: the columns whose number is more than k

    INLINE ColumnCounts minus_one_in(Line columns) const {
      ColumnCounts result;
      for (int k = 0; k < MAX_COLUMN_NEED; k++) {
        result.more_than[k] = (more_than[k] & ~columns) | (more_than[k + 1] & columns);
      }
      return result;
    }

    INLINE Line columns_exceeding(const ColumnCounts& other) const {
      Line columns = 0;
      for (int k = 0; k < MAX_COLUMN_NEED; k++) columns |= more_than[k] & ~other.more_than[k];
      return columns;
    }
  };

  INLINE int row_need(int row) const { return position.need[Layout<N>::unit_at(ROWS, row)]; }

  // A column either skips this row, or has a star here and skips the next.
  INLINE void measure_capacity(int row) {
    Line open = position.open_in_line[ROWS][row];
    for (int k = 0; k < MAX_COLUMN_NEED; k++) {
      Line with_star_here = k == 0 ? open : open & capacity_from[row + 2].more_than[k - 1];
      capacity_from[row].more_than[k] = capacity_from[row + 1].more_than[k] | with_star_here;
    }
  }

  // `earlier_needs` are the columns' needs before `stars_above` were placed, in the row above this one.
  INLINE void begin_row(int row, Line stars_above, const ColumnCounts& earlier_needs) {
    Line touched = with_neighbors(stars_above);
    while (row < side && row_need(row) == 0) {
      row++;
      touched = 0;
    }
    if (row == side) {
      search.add_solution(stars.words, side * side);
      return;
    }
    ColumnCounts needs = earlier_needs.minus_one_in(stars_above);
    Line candidates = position.open_in_line[ROWS][row] & needs.more_than[0] & ~touched;
    Line forced = needs.columns_exceeding(capacity_from[row + 1]);  // they can't wait for a later row
    Line not_allowed = ~candidates | (forced << 1);                 // forced stars must not touch each other
    if (forced & not_allowed) return;
    int stars_left = row_need(row) - std::popcount(forced);
    if (stars_left < 0) return;
    fill_row(row, stars_left, candidates & ~with_neighbors(forced), forced, needs);
  }

  // Goes through the ways to add `stars_left` of the candidates to the chosen cells, from left to right.
  HOT void fill_row(int row, int stars_left, Line candidates, Line chosen, const ColumnCounts& needs) {
    for (; stars_left > 0; stars_left--) {
      // While there are candidates to spare, to star the first one is a decision.
      while (std::popcount(candidates) > stars_left) {
        Line cell = lowest_bit(candidates);
        if (!search.spend_node()) return;
        fill_row(row, stars_left - 1, without_cell_and_next(candidates, cell), chosen | cell, needs);
        if (search.stopped()) return;
        candidates ^= cell;
      }
      if (std::popcount(candidates) < stars_left) return;
      Line cell = lowest_bit(candidates);
      chosen |= cell;
      candidates = without_cell_and_next(candidates, cell);
    }
    bool regions_allow_it = add_stars(row, chosen);
    if (regions_allow_it) begin_row(row + 1, chosen, needs);
    remove_stars(row, chosen);
  }

  static INLINE Line without_cell_and_next(Line cells, Line cell) { return cells & ~(cell | (cell << 1)); }

  // False if a region now has too many. All the stars are added even so.
  INLINE bool add_stars(int row, Line columns) {
    bool within_needs = true;
    while (columns) {
      int cell = row * side + pop_lowest(columns);
      stars.toggle(cell);
      for (int partition = FIRST_REGION_PARTITION; partition < layout.partition_count; partition++) {
        int8_t& need = position.need[layout.unit_of(cell, partition)];
        need--;
        within_needs &= need >= 0;
      }
    }
    return within_needs;
  }

  INLINE void remove_stars(int row, Line columns) {
    while (columns) {
      int cell = row * side + pop_lowest(columns);
      stars.toggle(cell);
      for (int partition = FIRST_REGION_PARTITION; partition < layout.partition_count; partition++) {
        position.need[layout.unit_of(cell, partition)]++;
      }
    }
  }

  const Layout<N>& layout;
  Position<N>& position;
  Search& search;
  int side;
  Cells<N> stars;
  ColumnCounts capacity_from[N + 2];  // how many stars fit in each column, from this row down
};

}  // namespace checkers::star_battle
