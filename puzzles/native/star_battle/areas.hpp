// The connected areas of a grid.
#pragma once
#include <algorithm>

#include "rules.hpp"

namespace puzzles {

// Connected areas, grown in reading order. An area is known by its first cell.
struct Areas {
  uint16_t parent[MAX_SIDE * MAX_SIDE];

  int first_of(int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
  }
  template <class Left, class Up>
  Areas(int n, Left joins_left, Up joins_up) {
    for (int row = 0, cell = 0; row < n; row++)
      for (int column = 0; column < n; column++, cell++) {
        int mine = column && joins_left(row, column) ? first_of(cell - 1) : cell;
        int above = row && joins_up(row, column) ? first_of(cell - n) : mine;
        parent[cell] = parent[std::max(mine, above)] = std::min(mine, above);
      }
  }
};

}  // namespace puzzles
