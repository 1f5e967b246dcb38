// The Takuzu enumerator, line by line.
//
// Each line that has changed is solved exactly (line.hpp), and then kept from copying a finished line if lines must
// differ. Both only remove what no solution below this node can have. The search then tries both values of a cell,
// in the line with the fewest open cells for its number of failures.
//
// The plain twin is checkers/starcert_checkers/plain/takuzu.py.
#pragma once
#include <algorithm>
#include <vector>

#include "../bits.hpp"
#include "../search.hpp"
#include "line.hpp"
#include "puzzles/native/takuzu/rules.hpp"

namespace checkers::takuzu {

using puzzles::Takuzu;

struct Position {
  // The cells that can still have each value. Every cell is here twice: in its row, and in its column.
  Line can_be[VALUES][AXES][MAX_SIDE];

  INLINE Line open_cells(int axis, int line) const { return can_be[0][axis][line] & can_be[1][axis][line]; }
  INLINE LineValues values(int axis, int line) const { return {{can_be[0][axis][line], can_be[1][axis][line]}}; }
};

class Enumerator {
 public:
  Enumerator(const Takuzu& puzzle, Search& search)
      : puzzle(puzzle), search(search), line_length{puzzle.width, puzzle.height} {}

  void run() {
    if (puzzle.distinct_lines && has_too_few_patterns()) return;
    Position& root = path.emplace_back();
    for (int axis = 0; axis < AXES; axis++) {
      changed[axis] = first_bits(line_count(axis));
      for (int value = 0; value < VALUES; value++) {
        std::fill_n(root.can_be[value][axis], MAX_SIDE, first_bits(line_length[axis]));
      }
    }
    place_givens(root);
    read_signs();
    explore(0);
  }

 private:
  struct LineId {
    int axis;
    int line;
  };
  static constexpr int NO_AXIS = -1;
  static constexpr uint64_t SCORE_SCALE = 1024;  // scores are whole numbers, so they are scaled before dividing

  INLINE int line_count(int axis) const { return line_length[other_axis(axis)]; }
  INLINE bool any_changed() const { return (changed[ROWS] | changed[COLUMNS]) != 0; }

  // Search would try every way to hand out the patterns before it saw that they run out.
  bool has_too_few_patterns() const {
    constexpr int PATTERNS[] = {1, 2, 6, 14};  // of a line of 0, 2, 4 and 6 cells; with 8 there are 34, which is enough
    static_assert(MAX_SIDE <= 34);
    int shorter = std::min(puzzle.width, puzzle.height);
    return shorter <= 6 && std::max(puzzle.width, puzzle.height) > PATTERNS[shorter / 2];
  }

  void place_givens(Position& root) {
    for (int cell = 0; cell < int(puzzle.givens.size()); cell++) {
      if (puzzle.givens[cell] == '?') continue;
      int value = puzzle.givens[cell] - '0';
      forbid(root, other_value(value), ROWS, cell / puzzle.width, bit(cell % puzzle.width));
    }
  }

  void read_signs() {
    for (Takuzu::Link link : puzzle.links) {
      int row = link.second / puzzle.width;
      int column = link.second % puzzle.width;
      bool in_row = link.second - link.first == 1;
      LineSigns& of_line = in_row ? signs[ROWS][row] : signs[COLUMNS][column];
      Line cell = bit(in_row ? column : row);
      if (link.same) {
        of_line.same |= cell;
      } else {
        of_line.different |= cell;
      }
    }
  }

  // Takes a value away from some cells of a line.
  INLINE void forbid(Position& position, int value, int axis, int line, Line cells) {
    Line removed = cells & position.can_be[value][axis][line];
    position.can_be[value][axis][line] ^= removed;
    changed[axis] |= bit_if(removed != 0, line);
    changed[other_axis(axis)] |= removed;
    while (removed) position.can_be[value][other_axis(axis)][pop_lowest(removed)] &= ~bit(line);
  }

  // Deduction. Each function returns false if it finds that the position has no solution.

  INLINE bool deduce_from_line(Position& position, int axis, int line) {
    LineValues possible = solve_line(line_length[axis], position.values(axis, line), signs[axis][line]);
    if (possible.is_impossible()) return false;
    for (int value = 0; value < VALUES; value++) forbid(position, value, axis, line, ~possible.can_be[value]);
    changed[axis] &= ~bit(line);  // solving it again would find nothing new
    return true;
  }

  INLINE bool solve_changed_lines(Position& position, int axis) {
    while (changed[axis]) {
      int line = std::countr_zero(changed[axis]);
      if (!deduce_from_line(position, axis, line)) {
        failures[axis][line]++;
        return false;
      }
    }
    return true;
  }

  // A line that has all of a finished line's 0s, or all its 1s, is a copy. So one that is a cell short of that
  // can't have that cell too.
  INLINE bool keep_from_copying(Position& position, int axis, int line, int finished) {
    for (int value = 0; value < VALUES; value++) {
      Line can_differ = position.can_be[value][axis][finished] & position.can_be[other_value(value)][axis][line];
      if (!can_differ) return false;
      if (!has_several_bits(can_differ)) forbid(position, value, axis, line, can_differ);
    }
    return true;
  }

  INLINE bool keep_lines_distinct(Position& position, int axis) {
    for (int finished = 0; finished < line_count(axis); finished++) {
      if (position.open_cells(axis, finished)) continue;
      for (int line = 0; line < line_count(axis); line++) {
        if (line != finished && !keep_from_copying(position, axis, line, finished)) {
          failures[axis][line]++;
          return false;
        }
      }
    }
    return true;
  }

  HOT bool propagate(Position& position) {
    while (any_changed()) {
      for (int axis = 0; axis < AXES; axis++) {
        if (!solve_changed_lines(position, axis)) return false;
      }
      if (!puzzle.distinct_lines) continue;
      for (int axis = 0; axis < AXES; axis++) {
        if (any_changed()) break;  // solve those lines first
        if (!keep_lines_distinct(position, axis)) return false;
      }
    }
    return true;
  }

  // Search.

  // The line to branch in. Its axis is NO_AXIS if every cell is decided.
  INLINE LineId choose_line(const Position& position) const {
    LineId best{NO_AXIS, 0};
    uint64_t best_score = 0;
    for (int axis = 0; axis < AXES; axis++) {
      for (int line = 0; line < line_count(axis); line++) {
        Line open = position.open_cells(axis, line);
        if (!open) continue;
        uint64_t score = (1 + failures[axis][line]) * SCORE_SCALE / std::popcount(open);
        if (score > best_score) {
          best = {axis, line};
          best_score = score;
        }
      }
    }
    return best;
  }

  // A deeper call can move the vector `path`, so no reference into it is kept here.
  void explore(size_t depth) {
    if (path.size() < depth + 2) path.resize(depth + 2);
    while (propagate(path[depth])) {
      auto [axis, line] = choose_line(path[depth]);
      if (axis == NO_AXIS) {
        add_solution(path[depth]);
        return;
      }
      if (!search.spend_node()) return;
      Line cell = lowest_bit(path[depth].open_cells(axis, line));
      int value = search.is_random() ? search.random_below(VALUES) : depth % VALUES;

      // First without that value, on a copy.
      path[depth + 1] = path[depth];
      forbid(path[depth + 1], value, axis, line, cell);
      explore(depth + 1);
      if (search.stopped()) return;

      // Then with it, in place.
      std::fill_n(changed, AXES, 0);
      forbid(path[depth], other_value(value), axis, line, cell);
    }
  }

  void add_solution(const Position& position) {
    uint64_t words[puzzles::MAX_CELLS / 64] = {};
    for (int row = 0; row < puzzle.height; row++) {
      for (Line ones = position.can_be[1][ROWS][row]; ones;) {
        int cell = row * puzzle.width + pop_lowest(ones);
        words[cell / 64] |= bit64(cell % 64);
      }
    }
    search.add_solution(words, puzzle.cell_count());
  }

  const Takuzu& puzzle;
  Search& search;
  int line_length[AXES];
  std::vector<Position> path;  // the position at each depth of the search
  Line changed[AXES];          // the lines that must be solved again
  LineSigns signs[AXES][MAX_SIDE];
  uint64_t failures[AXES][MAX_SIDE] = {};
};

inline void enumerate(const Takuzu& puzzle, Search& search) { Enumerator(puzzle, search).run(); }

}  // namespace checkers::takuzu
