// Makes a board from its walls, which is how SBN strings and puzz.link URLs store one.
//
// Each digit of the text holds a few bits, high bit first, and each bit says whether a wall stands between two
// neighbours. The regions are the areas that the walls leave.
#pragma once
#include <nanobind/nanobind.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "areas.hpp"

namespace puzzles::star_battle {

constexpr int MAX_WALL_DIGITS = 400;
constexpr int MAX_BITS_PER_DIGIT = 6;

[[noreturn]] inline void reject_walls() { throw nanobind::value_error("the walls do not fit the grid"); }

// Writes a byte for each bit of the digits, and returns their number.
inline int decode_walls(std::string_view digits, std::string_view alphabet, uint8_t* is_wall) {
  int bits_per_digit = int(std::bit_width(alphabet.size())) - 1;
  if (bits_per_digit < 1 || bits_per_digit > MAX_BITS_PER_DIGIT || digits.size() > MAX_WALL_DIGITS) reject_walls();
  int count = 0;
  for (char digit : digits) {
    size_t value = alphabet.find(digit);
    if (value == std::string_view::npos) throw nanobind::value_error("not a digit");
    for (int bit = bits_per_digit - 1; bit >= 0; bit--) is_wall[count++] = (value >> bit) & 1;
  }
  return count;
}

// A label for each cell, or "" if there are more areas than labels.
inline std::string label_areas(const Areas& areas, int cell_count) {
  std::string board(cell_count, ' ');
  size_t labels_used = 0;
  for (int cell = 0; cell < cell_count; cell++) {
    if (areas.starts_area(cell)) {
      if (labels_used == LABELS.size()) return "";
      board[cell] = LABELS[labels_used++];
    } else {
      board[cell] = board[areas.earlier_cell(cell)];
    }
  }
  return board;
}

// The walls between left and right neighbours start at bit `across_from`, and go row by row. Those between upper and
// lower neighbours start at bit `down_from`, and go row by row too unless `down_by_column`.
inline std::string board_from_walls(int side, std::string_view digits, std::string_view alphabet, int across_from,
                                    int down_from, bool down_by_column) {
  if (side < 1 || side > MAX_SIDE || across_from < 0 || down_from < 0) reject_walls();
  uint8_t is_wall[MAX_WALL_DIGITS * MAX_BITS_PER_DIGIT];
  int bit_count = decode_walls(digits, alphabet, is_wall);
  int gaps_per_line = side - 1;
  if (std::max(across_from, down_from) > bit_count - side * gaps_per_line) reject_walls();

  auto joins_left = [&](int row, int column) { return !is_wall[across_from + row * gaps_per_line + column - 1]; };
  int row_step = down_by_column ? 1 : side;
  int column_step = down_by_column ? gaps_per_line : 1;
  auto joins_up = [&](int row, int column) {
    return !is_wall[down_from + (row - 1) * row_step + column * column_step];
  };
  return label_areas(Areas(side, joins_left, joins_up), side * side);
}

}  // namespace puzzles::star_battle
