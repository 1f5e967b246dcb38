// Makes a board from its walls.
#pragma once
#include <nanobind/nanobind.h>

#include <string>

#include "areas.hpp"

namespace puzzles {

namespace nb = nanobind;

inline std::string board_from_walls(int n, std::string_view digits, std::string_view alphabet, int skip, int down_from,
                                    bool down_by_column) {
  int per_digit = std::bit_width(alphabet.size()) - 1, each = n * (n - 1), total = 0;
  if (n < 1 || n > MAX_SIDE || per_digit < 1 || per_digit > 6 || digits.size() > 400 || skip < 0 || down_from < 0)
    throw nb::value_error("the walls do not fit the grid");
  uint8_t wall[2400];
  for (char digit : digits) {
    size_t value = alphabet.find(digit);
    if (value == alphabet.npos) throw nb::value_error("not a digit");
    for (int bit = per_digit; bit--;) wall[total++] = value >> bit & 1;
  }
  if (std::max(skip, down_from) > total - each) throw nb::value_error("the walls do not fit the grid");
  Areas areas(
      n, [&](int r, int c) { return !wall[skip + r * (n - 1) + c - 1]; },
      [&](int r, int c) { return !wall[down_from + (down_by_column ? c * (n - 1) + r - 1 : (r - 1) * n + c)]; });
  std::string board(n * n, ' ');
  size_t regions = 0;
  for (int cell = 0; cell < n * n; cell++) {
    if (areas.parent[cell] != cell)
      board[cell] = board[areas.parent[cell]];
    else if (regions < LABELS.size())
      board[cell] = LABELS[regions++];
    else
      return "";
  }
  return board;
}

}  // namespace puzzles
