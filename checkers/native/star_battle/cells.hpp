// A set of cells, as a bit for each in reading order. Its size is fixed, so that the loops over its words unroll.
#pragma once
#include <cstdint>

#include "../bits.hpp"

namespace checkers::star_battle {

// Here and in the files that build on this one, N is the largest side that the grid can have.
template <int N>
struct Cells {
  static constexpr int WORDS = (N * N + 63) / 64;

  uint64_t words[WORDS] = {};

  INLINE void add(unsigned cell) { words[cell / 64] |= bit64(cell % 64); }
  INLINE void remove(unsigned cell) { words[cell / 64] &= ~bit64(cell % 64); }
  INLINE void toggle(unsigned cell) { words[cell / 64] ^= bit64(cell % 64); }
  INLINE bool has(unsigned cell) const { return has_bit(words[cell / 64], cell % 64); }

  INLINE bool any() const {
    uint64_t merged = 0;
    for (int i = 0; i < WORDS; i++) merged |= words[i];
    return merged != 0;
  }

  INLINE int count() const {
    int total = 0;
    for (int i = 0; i < WORDS; i++) total += std::popcount(words[i]);
    return total;
  }

  // Writes the cells in order, and returns their number.
  INLINE int list(int* out) const {
    int total = 0;
    for (int i = 0; i < WORDS; i++) {
      for (uint64_t bits = words[i]; bits;) out[total++] = i * 64 + pop_lowest(bits);
    }
    return total;
  }

  INLINE Cells without(const Cells& other) const {
    Cells rest;
    for (int i = 0; i < WORDS; i++) rest.words[i] = words[i] & ~other.words[i];
    return rest;
  }

  INLINE Cells& operator|=(const Cells& other) {
    for (int i = 0; i < WORDS; i++) words[i] |= other.words[i];
    return *this;
  }

  INLINE Cells& operator&=(const Cells& other) {
    for (int i = 0; i < WORDS; i++) words[i] &= other.words[i];
    return *this;
  }

  INLINE Cells operator|(const Cells& other) const { return Cells(*this) |= other; }
  INLINE Cells operator&(const Cells& other) const { return Cells(*this) &= other; }
};

// How many stars fit in these cells of a line without touching: every other cell of each run, from its first.
INLINE int line_capacity(Line open) {
  constexpr uint64_t EVEN = 0x5555555555555555;
  uint64_t cells = open;
  uint64_t run_starts = cells & ~(cells << 1);
  // Adding 1 at the start of a run carries through the run, and so clears it.
  uint64_t even_runs = cells & ~(cells + (run_starts & EVEN));  // the runs that start on an even cell
  uint64_t odd_runs = cells & ~even_runs;
  return std::popcount((even_runs & EVEN) | (odd_runs & ~EVEN));
}

}  // namespace checkers::star_battle
