// A set of cells as W machine words, row-major.
#pragma once
#include "../search.hpp"

namespace checkers {

template <int W>
struct Cells {
  uint64_t word[W] = {};

  INLINE void add(int cell) { word[cell >> 6] |= uint64_t{1} << (cell & 63); }
  INLINE void remove(int cell) { word[cell >> 6] &= ~(uint64_t{1} << (cell & 63)); }
  INLINE bool has(int cell) const { return word[cell >> 6] >> (cell & 63) & 1; }

  INLINE bool any() const {
    uint64_t all = 0;
    for (int i = 0; i < W; i++) all |= word[i];
    return all;
  }
  INLINE int count() const {
    int total = 0;
    for (int i = 0; i < W; i++) total += std::popcount(word[i]);
    return total;
  }
  INLINE int list(int* out) const {
    int total = 0;
    for (int i = 0; i < W; i++)
      for (uint64_t bits = word[i]; bits;) out[total++] = i * 64 + pop_lowest(bits);
    return total;
  }
  INLINE Cells& operator|=(const Cells& other) {
    for (int i = 0; i < W; i++) word[i] |= other.word[i];
    return *this;
  }
  INLINE Cells& operator&=(const Cells& other) {
    for (int i = 0; i < W; i++) word[i] &= other.word[i];
    return *this;
  }
  INLINE Cells without(const Cells& other) const {
    Cells rest;
    for (int i = 0; i < W; i++) rest.word[i] = word[i] & ~other.word[i];
    return rest;
  }
  INLINE Cells operator|(const Cells& other) const { return Cells(*this) |= other; }
  INLINE Cells operator&(const Cells& other) const { return Cells(*this) &= other; }
};

}  // namespace checkers
