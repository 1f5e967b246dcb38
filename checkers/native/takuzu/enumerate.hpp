// The Takuzu enumerator, line by line.
//
// A changed line is solved exactly by itself: walk it from each end, keeping for each way to end (0,
// 00, 1, 11) the reachable numbers of 1s as bits of a word. A value that lies on no complete walk is
// impossible. The search branches in the line with the fewest open cells for its number of failures.
#pragma once
#include <algorithm>
#include <vector>

#include "../search.hpp"
#include "puzzles/native/takuzu/rules.hpp"

namespace checkers {

class Lines {
  struct Position {
    Line may[2][2][32];  // by value, axis and line: the cells that can still have that value
    INLINE Line open(int axis, int line) const { return may[0][axis][line] & may[1][axis][line]; }
  };

 public:
  Lines(const puzzles::Takuzu& puzzle, Search& search)
      : puzzle(puzzle), search(search), length{puzzle.width, puzzle.height} {}

  void run() {
    Position& root = path.emplace_back();
    for (int axis = 0; axis < 2; axis++) {
      changed[axis] = ~Line{0} >> (32 - length[1 - axis]);
      for (int value = 0; value < 2; value++) std::fill_n(root.may[value][axis], 32, ~Line{0} >> (32 - length[axis]));
    }
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
      if (puzzle.givens[cell] != '?')
        forbid(root, '1' - puzzle.givens[cell], 0, cell / length[0], Line{1} << cell % length[0]);
    for (auto [first, second, same] : puzzle.links) {
      int row = second / length[0], column = second % length[0];
      if (second - first == 1)
        signs[same][0][row] |= Line{1} << column;
      else
        signs[same][1][column] |= Line{1} << row;
    }
    explore(0);
  }

 private:
  INLINE void forbid(Position& at, int value, int axis, int line, Line cells) {
    cells &= at.may[value][axis][line];
    at.may[value][axis][line] ^= cells;
    changed[axis] |= Line(cells != 0) << line, changed[1 - axis] |= cells;
    while (cells) at.may[value][1 - axis][pop_lowest(cells)] &= ~(Line{1} << line);
  }

  INLINE bool solve_line(Position& at, int axis, int line) {
    int n = length[axis];
    auto allowed = [](Line cells, int i) { return -uint64_t(cells >> i & 1); };
    Line may_repeat = ~signs[false][axis][line], may_change = ~signs[true][axis][line];
    uint64_t reached[32][2][2];  // [i][v][r]: counts of 1s up to cell i, which is v and repeats if r
    for (int i = 0; i < n; i++)
      for (int v = 0; v < 2; v++) {
        uint64_t fits = allowed(at.may[v][axis][line], i);
        uint64_t changing = i ? (reached[i - 1][1 - v][0] | reached[i - 1][1 - v][1]) & allowed(may_change, i) : 1;
        reached[i][v][0] = changing << v & fits;
        reached[i][v][1] = i ? reached[i - 1][v][0] << v & allowed(may_repeat, i) & fits : 0;
      }
    uint64_t goal = uint64_t{1} << n / 2, good[2][2] = {{goal, goal}, {goal, goal}};
    Line possible[2] = {};
    for (int i = n - 1; i >= 0; i--) {
      uint64_t by_changing[2], by_repeating[2];
      for (int v = 0; v < 2; v++) {
        uint64_t first = reached[i][v][0] & good[v][0], second = reached[i][v][1] & good[v][1];
        possible[v] |= Line((first | second) != 0) << i;
        by_changing[v] = first >> v & allowed(may_change, i), by_repeating[v] = second >> v;
      }
      for (int v = 0; v < 2; v++) good[v][1] = by_changing[1 - v], good[v][0] = by_changing[1 - v] | by_repeating[v];
    }
    if (!(possible[0] | possible[1])) return false;
    for (int v = 0; v < 2; v++) forbid(at, v, axis, line, ~possible[v]);
    changed[axis] &= ~(Line{1} << line);
    return true;
  }

  // A line that is one cell short of having all of a finished line's 0s, or 1s, can't have that cell too.
  INLINE bool keep_distinct(Position& at, int axis) {
    for (int done = 0; done < length[1 - axis]; done++)
      for (int line = 0; !at.open(axis, done) && line < length[1 - axis]; line++)
        for (int v = 0; v < 2 && line != done; v++) {
          Line lacking = at.may[v][axis][done] & at.may[1 - v][axis][line];
          if (!lacking) return failures[axis][line]++, false;
          if (std::has_single_bit(lacking)) forbid(at, v, axis, line, lacking);
        }
    return true;
  }

  HOT bool propagate(Position& at) {
    while (changed[0] | changed[1]) {
      for (int axis = 0; axis < 2; axis++)
        while (changed[axis])
          if (int line = std::countr_zero(changed[axis]); !solve_line(at, axis, line))
            return failures[axis][line]++, false;
      for (int axis = 0; axis < 2 && puzzle.distinct_lines && !(changed[0] | changed[1]); axis++)
        if (!keep_distinct(at, axis)) return false;
    }
    return true;
  }

  void explore(size_t depth) {
    if (path.size() < depth + 2) path.resize(depth + 2);
    while (propagate(path[depth])) {
      const Position& at = path[depth];
      int axis = -1, line = 0;
      uint64_t best = 0;
      for (int a = 0; a < 2; a++)
        for (int l = 0; l < length[1 - a]; l++)
          if (Line open = at.open(a, l); open && (1 + failures[a][l]) * 1024 / std::popcount(open) > best)
            axis = a, line = l, best = (1 + failures[a][l]) * 1024 / std::popcount(open);
      if (axis < 0) return report(at);
      if (!search.spend()) return;
      Line open = at.open(axis, line), cell = open & -open;
      int value = search.seed ? search.random(2) : depth & 1;
      forbid(path[depth + 1] = at, value, axis, line, cell);
      explore(depth + 1);
      if (search.stopped()) return;
      changed[0] = changed[1] = 0;
      forbid(path[depth], 1 - value, axis, line, cell);
    }
  }

  void report(const Position& at) {
    uint64_t words[16] = {};
    for (int row = 0; row < length[1]; row++)
      for (Line ones = at.may[1][0][row]; ones;) {
        int cell = row * length[0] + pop_lowest(ones);
        words[cell / 64] |= uint64_t{1} << cell % 64;
      }
    search.found(words, length[0] * length[1]);
  }

  const puzzles::Takuzu& puzzle;
  Search& search;
  int length[2];  // of a row, and of a column
  std::vector<Position> path;
  Line changed[2], signs[2][2][32] = {};  // by sameness, axis and line: cells with a sign before them
  uint64_t failures[2][32] = {};
};

inline void enumerate(const puzzles::Takuzu& puzzle, Search& search) { Lines(puzzle, search).run(); }

}  // namespace checkers
