// What the grids of all families share.
#pragma once
#include <cstdint>
#include <string_view>

namespace puzzles {

constexpr int MAX_SIDE = 32;

template <class Puzzle>
bool all_pass(const Puzzle& puzzle, int cells, std::string_view packed) {
  size_t each = (cells + 7) / 8;
  if (packed.size() % each) return false;
  for (size_t at = 0; at < packed.size(); at += each)
    if (!is_solution(puzzle, reinterpret_cast<const uint8_t*>(packed.data() + at))) return false;
  return true;
}

}  // namespace puzzles
