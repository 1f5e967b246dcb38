// One star on a grid up to 8 x 8: the whole state is one machine word.
//
// A star closes its neighbours and every unit that holds it. Branch on the unit with the fewest
// open cells; nothing cleverer pays for itself at this size. Placing N stars in open cells fills
// N different units of every kind, so it is a solution.
#pragma once
#include <array>
#include <cstring>

#include "../search.hpp"
#include "puzzles/native/star_battle/rules.hpp"

namespace checkers {

using puzzles::StarBattle;

class OneStar {
 public:
  OneStar(const StarBattle& puzzle, Search& search) : search(search), n(puzzle.size) {
    const Geometry& geometry = geometries()[n];
    std::memcpy(closes, geometry.closes, sizeof closes);
    std::memcpy(units, geometry.lines, sizeof geometry.lines);
    unit_count = 2 * n;
    start = ~uint64_t{0} >> (64 - n * n);
    for (int b = 0; b < puzzle.board_count; b++) add_board(puzzle.boards[b]);
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
      if (puzzle.givens[cell] == '.') start &= ~(uint64_t{1} << cell);
      if (puzzle.givens[cell] == 'x') given |= uint64_t{1} << cell;
    }
  }

  void run() {
    for (uint64_t rest = given; rest;) {
      int cell = pop_lowest(rest);
      if (!(start >> cell & 1)) return;
      start &= ~closes[cell];
    }
    explore(start, given, units, unit_count);
  }

 private:
  struct Geometry {
    uint64_t closes[64], lines[16];
  };
  static const std::array<Geometry, 9>& geometries() {
    static const auto all = [] {
      std::array<Geometry, 9> made{};
      for (int n = 1; n <= 8; n++)
        for (int a = 0; a < n * n; a++) {
          made[n].lines[a / n] |= uint64_t{1} << a;
          made[n].lines[n + a % n] |= uint64_t{1} << a;
          for (int b = 0; b < n * n; b++) {
            int down = a / n - b / n, across = a % n - b % n;
            if (!down || !across || down * down + across * across == 2) made[n].closes[a] |= uint64_t{1} << b;
          }
        }
      return made;
    }();
    return all;
  }

  void add_board(std::string_view board) {
    uint64_t region[128] = {};
    for (int cell = 0; cell < n * n; cell++) region[board[cell] & 127] |= uint64_t{1} << cell;
    start &= ~region['*'];
    region['*'] = 0;
    int first = unit_count;
    for (uint64_t rest = start; rest; rest &= ~units[unit_count++])
      units[unit_count] = region[board[std::countr_zero(rest)] & 127];
    if (unit_count - first == 1)
      unit_count = first;  // regionless
    else
      for (int cell = 0; cell < n * n; cell++) closes[cell] |= region[board[cell] & 127];
  }

  HOT void explore(uint64_t open, uint64_t stars, const uint64_t* from, int count) {
    uint64_t waiting[MAX_UNITS];
    for (;;) {
      int left = 0, fewest = 65;
      uint64_t tightest = 0, forced = 0;
      for (int i = 0; i < count; i++) {
        uint64_t unit = from[i], cells = unit & open;
        bool starred = unit & stars;
        int ways = std::popcount(cells) + 128 * starred;
        waiting[left] = unit;
        left += !starred;
        forced |= ways == 1 ? cells : 0;
        tightest = ways < fewest ? cells : tightest;
        fewest = ways < fewest ? ways : fewest;
      }
      if (!left) return search.found(&stars, n * n);
      if (!fewest) return;
      from = waiting, count = left;
      if (forced) {
        for (stars |= forced; forced;) {
          int cell = pop_lowest(forced);
          if (!(open >> cell & 1)) return;
          open &= ~closes[cell];
        }
        continue;
      }
      while (fewest-- > 1) {
        if (!search.spend()) return;
        int cell = pop_lowest(tightest);
        explore(open & ~closes[cell], stars | uint64_t{1} << cell, waiting, left);
        if (search.stopped()) return;
      }
      stars |= tightest;
      open &= ~closes[std::countr_zero(tightest)];
    }
  }

  static constexpr int MAX_UNITS = 18 * 8;
  Search& search;
  int n, unit_count;
  uint64_t start, given = 0, closes[64], units[MAX_UNITS];
};

}  // namespace checkers
