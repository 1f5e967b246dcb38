// Star Battle's rules: is this a puzzle, and is that a solution? The twin is plain_chores.py.
#pragma once
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "../grid.hpp"

namespace puzzles {

constexpr int MAX_BOARDS = 16, MAX_STARS = 1000000;

constexpr std::string_view LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

struct StarBattle {
  int size = 0, stars = 0, board_count = 0;
  unsigned with_regions = 0;  // a bit for each board that is not regionless
  std::string_view boards[MAX_BOARDS], givens;
};

// One bit for each letter and digit, none for a void, and the top bit for anything else.
struct LabelBits {
  uint64_t of[256];
  constexpr LabelBits() : of{} {
    int next = 0;
    for (int c = 0; c < 256; c++) {
      bool label = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
      of[c] = c == '*' ? 0 : uint64_t{1} << (label ? next++ : 63);
    }
  }
};
inline constexpr LabelBits LABEL_BITS;

// Sets `size` and `with_regions`. Everything else in C++ relies on this having returned true.
inline bool validate(StarBattle& puzzle) {
  if (puzzle.board_count < 1 || puzzle.stars < 1 || puzzle.stars > MAX_STARS) return false;
  std::string_view first = puzzle.boards[0];
  size_t side = 1, cells = first.size();
  while (side < MAX_SIDE && side * side < cells) side++;
  if (side * side != cells) return false;
  for (int b = 0; b < puzzle.board_count; b++) {
    std::string_view board = puzzle.boards[b];
    if (board.size() != cells) return false;
    uint64_t labels = 0;
    uint8_t other_voids = 0;
    for (unsigned char label : board) labels |= LABEL_BITS.of[label];
    for (size_t cell = 0; b && cell < cells; cell++) other_voids |= (board[cell] == '*') ^ (first[cell] == '*');
    size_t regions = std::popcount(labels);
    if (labels >> 63 || other_voids || (regions != 1 && regions != side)) return false;
    puzzle.with_regions |= unsigned(regions > 1) << b;
  }
  puzzle.size = int(side);
  if (puzzle.givens.empty()) return true;
  return puzzle.givens.size() == cells && puzzle.givens.find_first_not_of("x.?") == first.npos;
}

// `packed` has a bit for each cell, low bit first.
inline bool is_solution(const StarBattle& puzzle, const uint8_t* packed) {
  int n = puzzle.size, cells = n * n, k = puzzle.stars, total = 0;
  if (k > n) return false;
  uint16_t stars[MAX_SIDE * MAX_SIDE];
  uint64_t words[MAX_SIDE * MAX_SIDE / 64];
  words[(cells - 1) / 64] = 0;
  std::memcpy(words, packed, (cells + 7) / 8);
  for (int word = 0; word * 64 < cells; word++)
    for (uint64_t bits = words[word]; bits; bits &= bits - 1) stars[total++] = word * 64 + std::countr_zero(bits);
  if (total != n * k) return false;

  // There are n * k stars and n units of each kind, so if none has too many, each has k.
  uint8_t in_column[MAX_SIDE] = {};
  uint64_t above = 0;
  for (int row = 0; row < n; row++) {
    uint64_t here = 0;
    for (int i = row * k; i < (row + 1) * k; i++) {
      int column = stars[i] - row * n;
      if (column < 0 || column >= n || ++in_column[column] > k || puzzle.boards[0][stars[i]] == '*') return false;
      here |= uint64_t{1} << column;
    }
    if (here & (here << 1 | above | above << 1 | above >> 1)) return false;
    above = here;
  }
  for (int b = 0; b < puzzle.board_count; b++) {
    if (!(puzzle.with_regions >> b & 1)) continue;
    uint8_t in_region[128] = {};
    for (int i = 0; i < total; i++)
      if (++in_region[puzzle.boards[b][stars[i]] & 127] > k) return false;
  }
  for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
    if (puzzle.givens[cell] == (packed[cell / 8] >> cell % 8 & 1 ? '.' : 'x')) return false;
  return true;
}

inline bool are_solutions(const StarBattle& puzzle, std::string_view packed) {
  return all_pass(puzzle, puzzle.size * puzzle.size, packed);
}

}  // namespace puzzles
