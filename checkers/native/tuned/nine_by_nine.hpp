// The usual 9x9 Sudoku, in vector code. It is tested against the general enumerator.
//
// A word holds one digit's places in one band of three rows. A vector has two digits, each with its three bands and a
// spare word, so five vectors are the whole grid, and every rule is applied to all of it at once.
//
// A *triad* is the three cells that a line shares with a box. In a band a digit takes three triads, one in each row and
// each box, and likewise in a stack of three columns. So a triad is of use only if the other two lines can share the
// other two boxes between them. That covers hidden singles, pointing and claiming.
#pragma once
#include <array>
#include <stdexcept>

#include "../bits.hpp"
#include "../lanes.hpp"
#include "../search.hpp"

namespace checkers::tuned {

namespace nine {

using Band = uint32_t;  // bit 9 * row + column
constexpr Band WHOLE = (1u << 27) - 1, ROW = 511, COLUMN = 1 | 1 << 9 | 1 << 18;
constexpr Band TRIADS = 0111111111;  // the first cell of each

// Of each cell, in the same band.
inline constexpr std::array<Band, 27> PEERS = [] {
  std::array<Band, 27> peers{};
  for (int cell = 0; cell < 27; cell++)
    peers[cell] = (ROW << cell / 9 * 9 | 7 * COLUMN << cell % 9 / 3 * 3) - (1u << cell);
  return peers;
}();

INLINE Lanes next_band(Lanes words) { return shuffled<1, 2, 0, 3, 5, 6, 4, 7>(words); }
INLINE Lanes band_after_next(Lanes words) { return shuffled<2, 0, 1, 3, 6, 4, 5, 7>(words); }

// The places whose triad in a row is of use.
INLINE Lanes fitting_the_band(Lanes places) {
  Lanes triads = (places | places >> 1 | places >> 2) & TRIADS;
  // Each triad's first bit is now that of the next box, and its second that of the box after.
  Lanes beside = (triads >> 3 & 011 * COLUMN) | (triads << 6 & 0100 * COLUMN);
  beside |= (triads >> 5 & 2 * COLUMN) | (triads << 4 & 0220 * COLUMN);
  Lanes next_row = beside >> 9 | beside << 18, row_after = beside >> 18 | beside << 9;
  Lanes usable = ((next_row & row_after >> 1) | (next_row >> 1 & row_after)) & triads;
  return places & ((usable << 3) - usable);
}

// The places whose triad in a column is of use.
INLINE Lanes fitting_the_stack(Lanes places) {
  Lanes triads = places | places >> 9 | places >> 18;
  Lanes next_column = (triads >> 1 & 0333) | (triads << 2 & 0444);
  Lanes column_after = (triads >> 2 & 0111) | (triads << 1 & 0666);
  Lanes usable = (next_band(next_column) & band_after_next(column_after)) |
                 (band_after_next(next_column) & next_band(column_after));
  return places & (usable | usable << 9 | usable << 18);
}

// All the cells of each row that has one of these.
INLINE Lanes whole_rows(Lanes cells) {
  Lanes last_bits = (cells | ((cells & 255 * COLUMN) + 255 * COLUMN)) & 256 * COLUMN;
  return (last_bits << 1) - (last_bits >> 8);
}

// The places that are the only ones in their row. No row may be empty, unless all are.
INLINE Lanes alone_in_row(Lanes places) { return places & ~whole_rows(places & (places - COLUMN)); }

// For each cell, whether at least one, two and three of some sets have it.
struct Tally {
  Lanes one{}, two{}, three{};

  INLINE void add(Lanes cells) {
    three |= two & cells;
    two |= one & cells;
    one |= cells;
  }

  // Until now each half has counted its own digits.
  INLINE void join_halves() {
    Lanes other_one = halves_swapped(one), other_two = halves_swapped(two);
    three |= halves_swapped(three) | (two & other_one) | (one & other_two);
    two |= other_two | (one & other_one);
    one |= other_one;
  }
};

}  // namespace nine

class NineByNine {
 public:
  // `givens` has a digit for each cell, or 0.
  NineByNine(const uint8_t* givens, Search& search) : givens(givens), search(search) {}

  uint8_t first_two[2][81];  // of the solutions

  HOT void run() {
    Position position{};
    Band given[3][10] = {};
    for (int band = 0; band < 3; band++) {
      for (int cell = 0; cell < 27; cell++) given[band][givens[27 * band + cell]] |= 1u << cell;
      for (int digit = 0; digit < 9; digit++) position.set(band, digit, given[band][0] | given[band][digit + 1]);
    }
    explore(position);
  }

 private:
  using Band = nine::Band;
  static constexpr int VECTORS = 5;

  // A cell that is filled stays among its digit's places.
  struct Position {
    Lanes vectors[VECTORS];

    INLINE Band places(int band, int digit) const { return vectors[digit / 2][digit % 2 * 4 + band]; }
    INLINE void set(int band, int digit, Band cells) { vectors[digit / 2][digit % 2 * 4 + band] = cells; }
  };

  // Applies every rule until nothing changes. False if one is broken. It leaves a tally of each cell's digits.
  static INLINE bool propagate(Position& position, nine::Tally& digits) {
    using namespace nine;
    const Lanes all_cells{WHOLE, WHOLE, WHOLE, 0, WHOLE, WHOLE, WHOLE, 0};
    Lanes changed = all_cells, filled[VECTORS];
    while (true) {
      digits = {};
      for (Lanes places : position.vectors) digits.add(places);
      digits.join_halves();
      if (has_any_bit(digits.one ^ all_cells)) return false;
      if (!has_any_bit(changed)) return true;
      changed = Lanes{};
      Tally fillers;
      Lanes left[VECTORS];
      for (int at = 0; at < VECTORS; at++) {
        Lanes places = position.vectors[at], singles = places & ~digits.two;
        left[at] = fitting_the_band(fitting_the_stack((places & ~whole_rows(singles)) | singles));
        fillers.add(filled[at] = alone_in_row(left[at]));
      }
      fillers.join_halves();
      for (int at = 0; at < VECTORS; at++) {
        left[at] &= ~fillers.one | (filled[at] & ~fillers.two);
        changed |= left[at] ^ position.vectors[at];
        position.vectors[at] = left[at];
      }
    }
  }

  // Whether each digit has a place in each band, and no row has one digit in two cells that have no other.
  static INLINE bool can_go_on(const Position& position, const nine::Tally& digits) {
    using namespace nine;
    Lanes faults{};
    for (int at = 0; at < VECTORS; at++) {
      Lanes places = position.vectors[at];
      Band upper = at < VECTORS - 1 ? WHOLE : 0;
      faults |= whole_rows(places) ^ Lanes { WHOLE, WHOLE, WHOLE, 0, upper, upper, upper, 0 };
      faults |= places & ~digits.two & ~alone_in_row(places);
    }
    return !has_any_bit(faults);
  }

  static INLINE unsigned digits_at(const Position& position, int band, int cell) {
    unsigned digits = 0;
    for (int digit = 0; digit < 9; digit++) digits |= (position.places(band, digit) >> cell & 1) << digit;
    return digits;
  }

  // What a digit in this cell would set off: the places that it takes away, and above all those in cells with two
  // digits.
  static INLINE int reach(const Position& position, Lanes pairs, int band, int cell, int digit) {
    uint64_t lost = position.places(band, digit) & nine::PEERS[cell], in_pairs = lost & pairs[band];
    for (int step : {1, 2}) {
      Band in_column = position.places((band + step) % 3, digit) & nine::COLUMN << cell % 9;
      lost |= uint64_t(in_column) << (30 + step);
      in_pairs |= uint64_t(in_column & pairs[(band + step) % 3]) << (30 + step);
    }
    return std::popcount(lost) + 3 * std::popcount(in_pairs);
  }

  // Of the cells with two digits, or else of all that are open, the one whose first two digits both reach the furthest.
  static INLINE int best_cell(const Position& position, const nine::Tally& tally) {
    Lanes pairs = tally.two & ~tally.three, choices = has_any_bit(pairs) ? pairs : tally.two;
    int best = 0;
    for (int band = 0; band < 3; band++) {
      for (Band rest = choices[band]; rest;) {
        int cell = pop_lowest(rest);
        unsigned digits = digits_at(position, band, cell);
        int score = reach(position, pairs, band, cell, pop_lowest(digits));
        score *= reach(position, pairs, band, cell, pop_lowest(digits));
        best = std::max(best, (score + 1) << 8 | (27 * band + cell));
      }
    }
    return best & 255;
  }

  HOT void explore(Position& position) {
    for (nine::Tally digits; !search.stopped() && propagate(position, digits) && can_go_on(position, digits);) {
      if (!has_any_bit(digits.two)) return add_solution(position);
      if (!search.spend_node()) return;
      int best = best_cell(position, digits), band = best / 27, cell = best % 27;
      int digit = std::countr_zero(digits_at(position, band, cell));
      Band places = position.places(band, digit);
      Position tried = position;
      tried.set(band, digit, places & ~nine::PEERS[cell]);
      explore(tried);
      position.set(band, digit, places & ~(1u << cell));
    }
  }

  // It tests every rule first, in a way that shares nothing with the search.
  void add_solution(const Position& position) {
    uint8_t grid[81] = {};
    for (int band = 0; band < 3; band++) {
      for (int digit = 0; digit < 9; digit++) {
        for (Band rest = position.places(band, digit); rest; rest &= rest - 1) {
          grid[27 * band + std::countr_zero(rest)] = uint8_t(digit + 1);
        }
      }
    }
    std::array<uint64_t, 12> words{};
    unsigned in_unit[27] = {};
    bool is_right = true;
    for (int row = 0; row < 9; row++) {
      for (int column = 0; column < 9; column++) {
        unsigned cell = 9 * row + column, variable = 9 * cell + (grid[cell] + 8u) % 9;
        for (int unit : {row, 9 + column, 18 + row / 3 * 3 + column / 3}) in_unit[unit] |= 1u << grid[cell];
        is_right &= !givens[cell] | (givens[cell] == grid[cell]);
        words[variable / 64] |= uint64_t(1) << variable % 64;
      }
    }
    for (unsigned digits : in_unit) is_right &= digits == nine::ROW << 1;
    if (!is_right) throw std::runtime_error("the enumerator found a grid that breaks the rules");
    if (search.solution_count < 2) std::copy_n(grid, 81, first_two[search.solution_count]);
    search.add_solution(words.data(), 729);
  }

  const uint8_t* givens;
  Search& search;
};

}  // namespace checkers::tuned
