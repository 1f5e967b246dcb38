// A partly solved grid, and the two marks that change it: a star and a dot.
//
// A cell is *open* until it gets either mark. Placing a star closes its neighbours and each unit that it fills. So any
// open cell can take a star without touching another or giving a unit too many.
#pragma once
#include <algorithm>
#include <cstdint>

#include "layout.hpp"

namespace checkers::star_battle {

// All that the search copies when it branches.
template <int N>
struct Position {
  Cells<N> open;
  Cells<N> stars;
  Line open_in_line[AXES][N];                      // the open cells again, by row and by column
  int8_t need[Layout<N>::MAX_UNITS];               // how many more stars each unit needs
  uint16_t placement_count[Layout<N>::MAX_UNITS];  // at most how many ways there are to place them
};

// Makes marks in a position, and notes the units that they change so that propagation can look at those again.
template <int N>
class Marker {
 public:
  Layout<N> layout;              // held by value, since the hot loops would pay for a pointer
  Line changed[MAX_PARTITIONS];  // a bit for each unit

  // Takes up a new puzzle, and sets `root` to its voids and givens. False if a given star is not allowed.
  bool start(const StarBattle& puzzle, Position<N>& root) {
    layout.load(puzzle);
    std::fill_n(changed, layout.partition_count, layout.whole_line);
    root = {};
    root.open = layout.all_cells;
    for (int axis = 0; axis < AXES; axis++) std::fill_n(root.open_in_line[axis], layout.side, layout.whole_line);
    std::fill_n(root.need, layout.partition_count * N, puzzle.stars);

    Cells<N> dots;
    for (int cell = 0; cell < layout.cell_count(); cell++) {
      if (puzzle.boards[0][cell] == StarBattle::VOID_LABEL) dots.add(cell);
    }
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
      if (puzzle.givens[cell] == StarBattle::GIVEN_DOT) dots.add(cell);
    }
    dot_cells(root, dots);
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
      if (puzzle.givens[cell] == StarBattle::GIVEN_STAR && !place_star(root, cell)) return false;
    }
    return true;
  }

  // The other cells that a star here would close.
  INLINE Cells<N> shadow(const Position<N>& position, int cell) const {
    return neighbors_and_filled_units(position, cell).without(layout.singleton[cell]);
  }

  // False if the cell is not open.
  HOT bool place_star(Position<N>& position, int cell) {
    if (!position.open.has(cell)) return false;
    Cells<N> closed = neighbors_and_filled_units(position, cell) | layout.singleton[cell];
    position.stars |= layout.singleton[cell];
    for (int partition = 0; partition < layout.partition_count; partition++) {
      position.need[layout.unit_of(cell, partition)]--;
    }
    dot_cells(position, closed);
    return true;
  }

  // The cell must be open.
  INLINE void dot_cell(Position<N>& position, int cell) {
    position.open.remove(cell);
    note_closed(position, cell);
  }

  // Closes those of the cells that are open.
  INLINE void dot_cells(Position<N>& position, const Cells<N>& cells) {
    for (int i = 0; i < Cells<N>::WORDS; i++) {
      uint64_t closing = cells.words[i] & position.open.words[i];
      position.open.words[i] ^= closing;
      while (closing) note_closed(position, i * 64 + pop_lowest(closing));
    }
  }

  // The same, for cells of one line.
  INLINE void dot_in_line(Position<N>& position, int axis, int line, Line cells) {
    Line closing = cells & position.open_in_line[axis][line];
    while (closing) dot_cell(position, layout.cell_at(axis, line, pop_lowest(closing)));
  }

 private:
  INLINE Cells<N> neighbors_and_filled_units(const Position<N>& position, int cell) const {
    Cells<N> cells = layout.neighbors[cell];
    for (int partition = 0; partition < layout.partition_count; partition++) {
      int unit = layout.unit_of(cell, partition);
      cells |= layout.unit_cells[position.need[unit] == 1 ? unit : Layout<N>::EMPTY_UNIT];  // this avoids a branch
    }
    return cells;
  }

  // Brings the rest up to date, once the cell has left `position.open`.
  INLINE void note_closed(Position<N>& position, int cell) {
    const uint8_t* index_in = layout.unit_index[cell];
    int row = index_in[ROWS];
    int column = index_in[COLUMNS];
    position.open_in_line[ROWS][row] &= ~bit(column);
    position.open_in_line[COLUMNS][column] &= ~bit(row);
    changed[ROWS] |= bit(row);
    changed[COLUMNS] |= bit(column);
    for (int partition = FIRST_REGION_PARTITION; partition < layout.partition_count; partition++) {
      changed[partition] |= bit(index_in[partition]);
    }
  }
};

}  // namespace checkers::star_battle
