// What doesn't change during a search: the puzzle's units, and tables that say how they meet.
//
// A *unit* is a row, a column or a region. A *partition* divides the grid into `side` units: first come the rows, then
// the columns, then the regions of each board that has any. So an axis, ROWS or COLUMNS, is also a partition.
#pragma once
#include <algorithm>
#include <cstring>
#include <string_view>

#include "cells.hpp"
#include "puzzles/native/star_battle/rules.hpp"

namespace checkers::star_battle {

using puzzles::StarBattle;

constexpr int FIRST_REGION_PARTITION = AXES;
constexpr int MAX_PARTITIONS = AXES + StarBattle::MAX_BOARDS;

template <int N>
class Layout {
 public:
  static constexpr int MAX_UNITS = MAX_PARTITIONS * N;
  static constexpr int EMPTY_UNIT = MAX_UNITS;  // has no cells

  // How the regions of one board meet the lines.
  struct Crossings {
    Line shared_cells[AXES][N][N];  // by region and line
    Line lines_met[AXES][N];        // by region
  };

  int side = 0;
  int partition_count = 0;
  Line whole_line = 0;
  Cells<N> all_cells;
  Cells<N> unit_cells[MAX_UNITS + 1];
  Cells<N> neighbors[N * N];
  Cells<N> singleton[N * N];                  // the set of that cell alone
  uint8_t unit_index[N * N][MAX_PARTITIONS];  // which unit of each partition holds the cell

  void load(const StarBattle& puzzle) {
    if (puzzle.size != side) lay_out_grid(puzzle.size);
    partition_count = FIRST_REGION_PARTITION;
    for (int board = 0; board < puzzle.board_count; board++) add_board(puzzle.boards[board]);
  }

  // Units are numbered through all partitions, N to each, even if the side is less.
  static INLINE int unit_at(int partition, int index) { return partition * N + index; }
  INLINE int unit_of(int cell, int partition) const { return unit_at(partition, unit_index[cell][partition]); }

  INLINE int cell_count() const { return side * side; }
  INLINE bool has_regions() const { return partition_count > FIRST_REGION_PARTITION; }
  INLINE const Crossings& crossings(int partition) const { return all_crossings[partition - FIRST_REGION_PARTITION]; }

  INLINE int cell_at(int axis, int line, int offset) const {
    return axis == ROWS ? line * side + offset : offset * side + line;
  }

 private:
  void lay_out_grid(int new_side) {
    side = new_side;
    whole_line = first_bits(side);
    all_cells = {};
    std::fill_n(unit_cells, AXES * N, Cells<N>{});
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        int cell = row * side + column;
        all_cells.add(cell);
        add_to_unit(cell, ROWS, row);
        add_to_unit(cell, COLUMNS, column);
        neighbors[cell] = cells_around(row, column);
        singleton[cell] = {};
        singleton[cell].add(cell);
      }
    }
  }

  Cells<N> cells_around(int row, int column) const {
    Cells<N> around;
    for (int r = std::max(row - 1, 0); r <= std::min(row + 1, side - 1); r++) {
      for (int c = std::max(column - 1, 0); c <= std::min(column + 1, side - 1); c++) around.add(r * side + c);
    }
    around.remove(row * side + column);
    return around;
  }

  INLINE void add_to_unit(int cell, int partition, int index) {
    unit_index[cell][partition] = index;
    unit_cells[unit_at(partition, index)].add(cell);
  }

  // Regions are numbered in order of first appearance.
  void add_board(std::string_view labels) {
    using puzzles::star_battle::label_code;
    using puzzles::star_battle::LABEL_CODES;
    constexpr int8_t UNSEEN = -1;
    int8_t region_of_label[LABEL_CODES];
    std::fill_n(region_of_label, LABEL_CODES, UNSEEN);
    int region_count = 0;

    int partition = partition_count;
    std::fill_n(unit_cells + unit_at(partition, 0), N, Cells<N>{});
    Crossings& crossings = all_crossings[partition - FIRST_REGION_PARTITION];
    std::memset(&crossings, 0, sizeof crossings);

    for (int cell = 0; cell < int(labels.size()); cell++) {
      if (labels[cell] == StarBattle::VOID_LABEL) {
        unit_index[cell][partition] = 0;  // it is in no region, but closing it needs a valid index
        continue;
      }
      int8_t& region = region_of_label[label_code(labels[cell])];
      if (region == UNSEEN) region = region_count++;
      add_to_unit(cell, partition, region);
      for (int axis = 0; axis < AXES; axis++) {
        int line = unit_index[cell][axis];
        int offset = unit_index[cell][other_axis(axis)];
        crossings.shared_cells[axis][region][line] |= bit(offset);
        crossings.lines_met[axis][region] |= bit(line);
      }
    }
    if (region_count > 1) partition_count++;  // a single label adds no rule
  }

  Crossings all_crossings[StarBattle::MAX_BOARDS];
};

}  // namespace checkers::star_battle
