// One form for all images of a puzzle.
#pragma once
#include <algorithm>
#include <string>
#include <vector>

#include "from_python.hpp"

namespace puzzles {

namespace nb = nanobind;

inline nb::bytes canonical_form(nb::handle boards, nb::handle givens) {
  StarBattle puzzle = require(boards, nb::int_(1), givens);
  int n = puzzle.size, cells = n * n, last = n - 1;
  std::string best, form;
  std::vector<std::string> turned(puzzle.board_count, std::string(cells, ' '));
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    int down = symmetry & 1 ? -n : n, across = symmetry & 2 ? -1 : 1;
    int corner = (symmetry & 1 ? last * n : 0) + (symmetry & 2 ? last : 0);
    if (symmetry & 4) std::swap(down, across);
    for (int b = 0; b < puzzle.board_count; b++) {
      char renamed[128] = {}, *out = turned[b].data();
      renamed['*'] = '*';
      for (int row = 0, regions = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
          char& label = renamed[puzzle.boards[b][corner + row * down + column * across] & 127];
          if (!label) label = LABELS[regions++];
          *out++ = label;
        }
    }
    std::sort(turned.begin(), turned.end());
    form.clear();
    for (const std::string& board : turned) form += board;
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
      form += puzzle.givens[corner + int(cell) / n * down + int(cell) % n * across];
    if (!symmetry || form < best) best = form;
  }
  return nb::bytes(best.data(), best.size());
}

}  // namespace puzzles
