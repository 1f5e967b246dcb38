// Lists the ways to place the last few stars, row by row, with next to no deduction.
//
// A column's need is kept as one bit in each of a few words, so that a whole row is placed at once.
// Every row gets exactly its need and no other unit more than its own; the needs of each kind of
// unit have the same sum, so what reaches the bottom is a solution.
#pragma once
#include <algorithm>

#include "cells.hpp"

namespace checkers {

template <int W, int N, int KINDS>
class Sweep {
  static constexpr int LEVELS = 4;  // a column that needs more is not swept
  struct Columns {
    Line at_least[LEVELS + 1] = {};  // [j]: those with more than j
  };

 public:
  // `need` is by unit, as in many_stars.hpp. It is put back as it was.
  Sweep(int n, int kinds, const Line* open, int8_t* need, const uint8_t (*home)[KINDS], Search& search)
      : n(n), kinds(kinds), open(open), need(need), home(home), search(search) {}

  INLINE bool fits() const { return *std::max_element(need + N, need + N + n) <= LEVELS; }

  HOT void run(const Cells<W>& stars) {
    placed = stars;
    Columns wanted;
    for (int column = 0; column < n; column++)
      for (int j = 0; j < need[N + column]; j++) wanted.at_least[j] |= Line{1} << column;
    for (int row = n - 1; row >= 0; row--)
      for (int j = 0; j < LEVELS; j++)
        room[row].at_least[j] =
            room[row + 1].at_least[j] | (open[row] & (j ? room[row + 2].at_least[j - 1] : ~Line{0}));
    begin_row(0, 0, wanted, 0);
  }

 private:
  INLINE void begin_row(int row, Line above, const Columns& before, Line taken) {
    while (row < n && !need[row]) row++, above = 0;
    if (row == n) return search.found(placed.word, n * n);
    Columns wanted;
    Line due = 0;  // columns that can't wait for a later row
    for (int j = 0; j < LEVELS; j++) {
      wanted.at_least[j] = (before.at_least[j] & ~taken) | (before.at_least[j + 1] & taken);
      due |= wanted.at_least[j] & ~room[row + 1].at_least[j];
    }
    Line free = open[row] & wanted.at_least[0] & ~(above | above << 1 | above >> 1);
    if (due & (~free | due << 1) || std::popcount(due) > need[row]) return;
    place(row, need[row] - std::popcount(due), free & ~(due | due << 1 | due >> 1), due, wanted);
  }

  // Chooses `left` more of the free cells.
  HOT void place(int row, int left, Line free, Line chosen, const Columns& wanted) {
    for (; left; left--) {
      for (Line cell; std::popcount(free) > left; free ^= cell) {
        cell = free & -free;
        if (!search.spend()) return;
        place(row, left - 1, free & ~(cell | cell << 1), chosen | cell, wanted);
        if (search.stopped()) return;
      }
      if (std::popcount(free) < left) return;
      chosen |= free & -free;
      free &= ~((free & -free) * 3);
    }
    if (toggle(row, chosen, -1)) begin_row(row + 1, chosen, wanted, chosen);
    toggle(row, chosen, 1);
  }

  // Whether no region has too many.
  INLINE bool toggle(int row, Line cells, int change) {
    bool within = true;
    while (cells) {
      int cell = row * n + pop_lowest(cells);
      placed.word[cell >> 6] ^= uint64_t{1} << (cell & 63);
      for (int kind = 2; kind < kinds; kind++) within &= (need[kind * N + home[cell][kind]] += change) >= 0;
    }
    return within;
  }

  int n, kinds;
  const Line* open;
  int8_t* need;
  const uint8_t (*home)[KINDS];
  Search& search;
  Cells<W> placed;
  Columns room[N + 2];  // what fits from each row down
};

}  // namespace checkers
