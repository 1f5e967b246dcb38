// The connected areas of a square grid, by union-find.
//
// Cells are added in reading order, and each is joined to its left and upper neighbours. A cell's parent never
// comes after it, so the root of an area is its first cell.
#pragma once
#include <algorithm>
#include <cstdint>
#include <string_view>

#include "rules.hpp"

namespace puzzles::star_battle {

class Areas {
 public:
  // `joins_left(row, column)` tells whether that cell is in one area with its left neighbour; `joins_up` likewise.
  template <class JoinsLeft, class JoinsUp>
  Areas(int side, JoinsLeft joins_left, JoinsUp joins_up) {
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        int cell = row * side + column;
        int own_root = (column > 0 && joins_left(row, column)) ? root_of(cell - 1) : cell;
        int upper_root = (row > 0 && joins_up(row, column)) ? root_of(cell - side) : own_root;
        int root = std::min(own_root, upper_root);
        parent[std::max(own_root, upper_root)] = root;
        parent[cell] = root;
      }
    }
  }

  bool starts_area(int cell) const { return parent[cell] == cell; }

  // An earlier cell of the same area, unless `cell` starts it.
  int earlier_cell(int cell) const { return parent[cell]; }

 private:
  int root_of(int cell) {
    while (parent[cell] != cell) {
      parent[cell] = parent[parent[cell]];  // halves the path for next time
      cell = parent[cell];
    }
    return cell;
  }

  uint16_t parent[MAX_CELLS];
};

// How many connected pieces the regions of a board make.
inline int count_pieces(std::string_view labels, int side) {
  auto label_at = [&](int row, int column) { return labels[row * side + column]; };
  auto same_as_left = [&](int row, int column) { return label_at(row, column) == label_at(row, column - 1); };
  auto same_as_above = [&](int row, int column) { return label_at(row, column) == label_at(row - 1, column); };
  Areas areas(side, same_as_left, same_as_above);
  int pieces = 0;
  for (int cell = 0; cell < side * side; cell++) {
    if (areas.starts_area(cell) && labels[cell] != StarBattle::VOID_LABEL) pieces++;
  }
  return pieces;
}

// A board has `size` regions, so with more pieces than that, one of them is split.
inline bool has_split_region(const StarBattle& puzzle) {
  for (int board = 0; board < puzzle.board_count; board++) {
    if (puzzle.has_regions(board) && count_pieces(puzzle.boards[board], puzzle.size) > puzzle.size) return true;
  }
  return false;
}

}  // namespace puzzles::star_battle
