// Takuzu's rules: is this a puzzle, and is that a solution?
//
// The plain twin is puzzles/starcert_puzzles/families/takuzu/puzzle.py.
#pragma once
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../grid.hpp"

namespace puzzles {

struct Takuzu {
  // A sign between two neighbours, which are in reading order.
  struct Link {
    int first;
    int second;
    bool same;
  };

  int width = 0;
  int height = 0;
  bool distinct_lines = false;
  std::string_view givens;  // empty, or one of 0, 1 and ? for each cell
  std::vector<Link> links;

  int cell_count() const { return width * height; }
};

namespace takuzu {

inline bool is_valid_side(int side) { return side >= 2 && side <= MAX_SIDE && side % 2 == 0; }

inline bool joins_neighbors(const Takuzu& puzzle, Takuzu::Link link) {
  if (link.first < 0 || link.second <= link.first || link.second >= puzzle.cell_count()) return false;
  int distance = link.second - link.first;
  bool in_one_column = distance == puzzle.width;
  bool in_one_row = distance == 1 && link.second % puzzle.width != 0;
  return in_one_column || in_one_row;
}

inline bool has_three_in_a_row(uint64_t cells) { return (cells & (cells << 1) & (cells << 2)) != 0; }

// All the rows, or all the columns.
struct ParallelLines {
  int count;
  int length;
  int line_step;  // from a line's first cell to the next line's
  int cell_step;  // from a cell to the next in its line
};

inline bool lines_obey_rules(const uint8_t* packed, ParallelLines lines, bool must_differ) {
  uint64_t whole_line = (uint64_t{1} << lines.length) - 1;
  uint64_t earlier[MAX_SIDE];
  for (int line = 0; line < lines.count; line++) {
    uint64_t ones = 0;
    for (int i = 0; i < lines.length; i++) {
      ones |= uint64_t{is_on(packed, line * lines.line_step + i * lines.cell_step)} << i;
    }
    if (2 * std::popcount(ones) != lines.length) return false;
    if (has_three_in_a_row(ones) || has_three_in_a_row(whole_line & ~ones)) return false;
    if (!must_differ) continue;
    for (int other = 0; other < line; other++) {
      if (earlier[other] == ones) return false;
    }
    earlier[line] = ones;
  }
  return true;
}

}  // namespace takuzu

// Everything else in C++ relies on this having returned true.
inline bool validate(const Takuzu& puzzle) {
  if (!takuzu::is_valid_side(puzzle.width) || !takuzu::is_valid_side(puzzle.height)) return false;
  for (Takuzu::Link link : puzzle.links) {
    if (!takuzu::joins_neighbors(puzzle, link)) return false;
  }
  if (puzzle.givens.empty()) return true;
  if (int(puzzle.givens.size()) != puzzle.cell_count()) return false;
  return puzzle.givens.find_first_not_of("01?") == std::string_view::npos;
}

inline bool is_solution(const Takuzu& puzzle, const uint8_t* packed) {
  int width = puzzle.width;
  int height = puzzle.height;
  takuzu::ParallelLines rows{.count = height, .length = width, .line_step = width, .cell_step = 1};
  takuzu::ParallelLines columns{.count = width, .length = height, .line_step = 1, .cell_step = width};
  if (!takuzu::lines_obey_rules(packed, rows, puzzle.distinct_lines)) return false;
  if (!takuzu::lines_obey_rules(packed, columns, puzzle.distinct_lines)) return false;
  for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
    char opposite = is_on(packed, cell) ? '0' : '1';
    if (puzzle.givens[cell] == opposite) return false;
  }
  for (Takuzu::Link link : puzzle.links) {
    bool same = is_on(packed, link.first) == is_on(packed, link.second);
    if (same != link.same) return false;
  }
  return true;
}

}  // namespace puzzles
