// The usual 9x9 Sudoku, with a word for each digit's places in each band of three rows. It is tested against the
// general enumerator.
//
// A *triad* is the three cells that a row shares with a box. A digit takes one triad of each row and each box of a
// band, so one table lookup finds all that the band's rows and boxes say about it together.
#pragma once
#include <array>
#include <stdexcept>
#include <utility>

#include "../search.hpp"

namespace checkers::tuned {

namespace nine {

using Band = uint32_t;  // bit 9 * row + column
constexpr Band WHOLE = (1u << 27) - 1, ROW = 511, COLUMN = 1 | 1 << 9 | 1 << 18;

struct Tables {
  uint8_t triads_met[512];  // by a row's cells
  uint16_t lone[512];       // of some columns, those that are the only one in their box
  uint16_t beside[512];     // of some columns, the others in their boxes
  Band usable[512];         // of some triads, the cells of those that are in a way to give each row its own box
  Band peers[27];           // in the same band

  constexpr Tables() : triads_met{}, lone{}, beside{}, usable{}, peers{} {
    for (unsigned set = 0; set < 512; set++) {
      for (int box = 0; box < 3; box++) {
        unsigned whole = 7u << 3 * box, part = set & whole;
        if (part) triads_met[set] |= uint8_t(1 << box);
        if (std::has_single_bit(part)) lone[set] |= uint16_t(part);
        if (part) beside[set] |= uint16_t(std::has_single_bit(part) ? whole - part : whole);
      }
      for (int top = 0; top < 3; top++) {
        for (int middle = 0; middle < 3; middle++) {
          int bottom = 3 - top - middle;
          if (top == middle || !(set >> top & set >> (3 + middle) & set >> (6 + bottom) & 1)) continue;
          usable[set] |= 7u << 3 * top | 7u << (9 + 3 * middle) | 7u << (18 + 3 * bottom);
        }
      }
    }
    for (int cell = 0; cell < 27; cell++) peers[cell] = (ROW << cell / 9 * 9 | 7 * COLUMN << cell % 9 / 3 * 3) - (1u << cell);
  }
};

inline constexpr Tables TABLES;

INLINE unsigned columns_of(Band cells) { return (cells | cells >> 9 | cells >> 18) & ROW; }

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
      position.open[band] = nine::WHOLE;
      for (int digit = 0; digit < 9; digit++) {
        Band places = given[band][0] | given[band][digit + 1];
        for (Band rest = given[band][digit + 1]; rest; rest &= rest - 1) {
          places &= ~nine::TABLES.peers[std::countr_zero(rest)];
        }
        if (!places || (given[band][digit + 1] & ~places)) return;
        position.places[band][digit] = places;
      }
    }
    explore(position);
  }

 private:
  using Band = nine::Band;

  struct Position {
    Band places[3][9];   // a cell that is filled stays among its digit's
    Band studied[3][9];  // what `places` were when they were last looked at
    Band open[3];
  };

  // Draws what one digit's places in one band imply, for the other bands and the other digits too.
  template <int band, int digit>
  static INLINE bool study(Position& position, bool& has_changed) {
    using namespace nine;
    Band places = position.places[band][digit];
    if (places == position.studied[band][digit]) return true;
    has_changed = true;
    const uint8_t* met = TABLES.triads_met;
    places &= TABLES.usable[met[places & ROW] | met[places >> 9 & ROW] << 3 | met[places >> 18] << 6];
    if (!places) return false;
    Band taken = TABLES.lone[columns_of(places)] * COLUMN;
    position.places[(band + 1) % 3][digit] &= ~taken;
    position.places[(band + 2) % 3][digit] &= ~taken;
    // No row is empty, so this takes each one's first place away. A row that has none left is decided.
    Band others = places & (places - COLUMN);
    Band undecided = ((others | ((others & 255 * COLUMN) + 255 * COLUMN)) >> 8 & COLUMN) * ROW;
    Band filled = places & ~undecided;
    position.open[band] &= ~filled;
    for (Band& other : position.places[band]) other &= ~filled;
    position.places[band][digit] = position.studied[band][digit] = places;
    return true;
  }

  template <int... each>
  static INLINE bool study_all(Position& position, std::integer_sequence<int, each...>) {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      if (!(study<each % 3, each / 3>(position, has_changed) && ...)) return false;
    }
    return true;
  }

  // Places each cell's only digit. Also gives the cells that have just two.
  static INLINE bool fill_cells(Position& position, Band* pairs, bool& has_changed) {
    for (int band = 0; band < 3; band++) {
      Band one = 0, two = 0, three = 0;  // the cells with at least so many digits
      for (Band places : position.places[band]) {
        three |= two & places;
        two |= one & places;
        one |= places;
      }
      if (one != nine::WHOLE) return false;
      pairs[band] = two & ~three;
      for (Band singles = position.open[band] & ~two; singles; singles &= singles - 1) {
        int cell = std::countr_zero(singles);
        unsigned digits = digits_at(position, band, cell);
        if (!digits) return false;
        position.places[band][std::countr_zero(digits)] &= ~nine::TABLES.peers[cell];
        has_changed = true;
      }
    }
    return true;
  }

  // A column that has a digit's places in one band alone takes it from the rest of that box.
  static INLINE bool claim_columns(Position& position, bool& has_changed) {
    using namespace nine;
    Band lost = 0, missing = 0;
    for (int digit = 0; digit < 9; digit++) {
      unsigned columns[3];
      for (int band = 0; band < 3; band++) columns[band] = columns_of(position.places[band][digit]);
      missing |= ROW & ~(columns[0] | columns[1] | columns[2]);
      for (int band = 0; band < 3; band++) {
        Band taken = TABLES.beside[columns[band] & ~(columns[(band + 1) % 3] | columns[(band + 2) % 3])] * COLUMN;
        lost |= position.places[band][digit] & taken;
        position.places[band][digit] &= ~taken;
      }
    }
    has_changed = lost;
    return !missing;
  }

  static INLINE bool propagate(Position& position, Band* pairs) {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      if (!study_all(position, std::make_integer_sequence<int, 27>())) return false;
      if (!fill_cells(position, pairs, has_changed)) return false;
      if (!has_changed && !claim_columns(position, has_changed)) return false;
    }
    return true;
  }

  static INLINE unsigned digits_at(const Position& position, int band, int cell) {
    unsigned digits = 0;
    for (int digit = 0; digit < 9; digit++) digits |= (position.places[band][digit] >> cell & 1) << digit;
    return digits;
  }

  // Of the cells with two digits, or else of all, the one that sees the most open cells and pairs.
  static INLINE int best_cell(const Position& position, const Band* pairs) {
    const Band* choices = pairs[0] | pairs[1] | pairs[2] ? pairs : position.open;
    auto both = [&](int band) { return position.open[band] | uint64_t(pairs[band]) << 32; };
    constexpr uint64_t TWICE = 1 | uint64_t(1) << 32;
    int best = 0;
    for (int band = 0; band < 3; band++) {
      for (Band rest = choices[band]; rest; rest &= rest - 1) {
        int cell = std::countr_zero(rest);
        uint64_t column = TWICE * nine::COLUMN << cell % 9;
        int seen = std::popcount(both(band) & TWICE * nine::TABLES.peers[cell]) +
                   std::popcount((both((band + 1) % 3) & column) | (both((band + 2) % 3) & column) << 1);
        best = std::max(best, (seen + 1) << 8 | (27 * band + cell));
      }
    }
    return best & 255;
  }

  HOT void explore(Position position) {
    for (Band pairs[3]; !search.stopped() && propagate(position, pairs);) {
      if (!(position.open[0] | position.open[1] | position.open[2])) return add_solution(position);
      if (!search.spend_node()) return;
      int best = best_cell(position, pairs), band = best / 27, cell = best % 27;
      int digit = std::countr_zero(digits_at(position, band, cell));
      Position tried = position;
      tried.places[band][digit] &= ~nine::TABLES.peers[cell];
      explore(tried);
      position.places[band][digit] &= ~(1u << cell);
    }
  }

  // It tests every rule first, in a way that shares nothing with the search.
  void add_solution(const Position& position) {
    uint8_t grid[81] = {};
    for (int band = 0; band < 3; band++) {
      for (int digit = 0; digit < 9; digit++) {
        for (Band rest = position.places[band][digit]; rest; rest &= rest - 1) {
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
