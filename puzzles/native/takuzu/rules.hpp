// Takuzu's rules: is that a solution? The twin is Takuzu.are_solutions.
#pragma once
#include <bit>
#include <vector>

#include "../grid.hpp"

namespace puzzles {

struct Takuzu {
  struct Link {
    int first, second;
    bool same;
  };
  int width = 0, height = 0;
  bool distinct_lines = false;
  std::string_view givens;
  std::vector<Link> links;
};

inline bool validate(const Takuzu& puzzle) {
  int width = puzzle.width, height = puzzle.height;
  if (width < 2 || height < 2 || width > MAX_SIDE || height > MAX_SIDE || width % 2 || height % 2) return false;
  for (auto [first, second, same] : puzzle.links) {
    if (first < 0 || second <= first || second >= width * height) return false;
    if (second - first != width && (second - first != 1 || second % width == 0)) return false;
  }
  if (puzzle.givens.empty()) return true;
  return int(puzzle.givens.size()) == width * height && puzzle.givens.find_first_not_of("01?") == puzzle.givens.npos;
}

inline bool is_solution(const Takuzu& puzzle, const uint8_t* packed) {
  auto value = [&](int cell) { return packed[cell / 8] >> cell % 8 & 1; };
  for (bool rows : {true, false}) {
    int count = rows ? puzzle.height : puzzle.width, length = rows ? puzzle.width : puzzle.height;
    uint64_t lines[MAX_SIDE] = {};
    for (int line = 0; line < count; line++) {
      for (int i = 0; i < length; i++)
        lines[line] |= uint64_t(value(rows ? line * puzzle.width + i : i * puzzle.width + line)) << i;
      uint64_t ones = lines[line], zeros = ones ^ ((uint64_t{1} << length) - 1);
      if (2 * std::popcount(ones) != length || ones & ones << 1 & ones << 2 || zeros & zeros << 1 & zeros << 2)
        return false;
      for (int other = 0; puzzle.distinct_lines && other < line; other++)
        if (lines[other] == ones) return false;
    }
  }
  for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
    if (puzzle.givens[cell] == '1' - value(int(cell))) return false;
  for (auto [first, second, same] : puzzle.links)
    if ((value(first) == value(second)) != same) return false;
  return true;
}

inline bool are_solutions(const Takuzu& puzzle, std::string_view packed) {
  return all_pass(puzzle, puzzle.width * puzzle.height, packed);
}

}  // namespace puzzles
