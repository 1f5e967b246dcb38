// What the grids of all families share: their largest size, and the packed form of a solution.
//
// A packed solution has a bit for each cell, in reading order and low bit first, and fills whole bytes.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace puzzles {

constexpr int MAX_SIDE = 32;  // as in limits.py
constexpr int MAX_CELLS = MAX_SIDE * MAX_SIDE;

constexpr size_t packed_size(int cells) { return (cells + 7) / 8; }

inline bool is_on(const uint8_t* packed, size_t cell) { return (packed[cell / 8] >> (cell % 8)) & 1; }

// `packed` holds any number of solutions, end to end. Each family supplies its own `is_solution`.
template <class Puzzle>
bool are_solutions(const Puzzle& puzzle, std::string_view packed) {
  size_t bytes_each = packed_size(puzzle.cell_count());
  if (packed.size() % bytes_each != 0) return false;
  for (size_t start = 0; start < packed.size(); start += bytes_each) {
    if (!is_solution(puzzle, reinterpret_cast<const uint8_t*>(packed.data() + start))) return false;
  }
  return true;
}

}  // namespace puzzles
