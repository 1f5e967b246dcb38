// Small sets as the bits of a word. The bit tricks that the hot loops share get their names here.
#pragma once
#include <bit>
#include <cstdint>

#include "compiler.hpp"
#include "puzzles/native/grid.hpp"

namespace checkers {

using puzzles::MAX_SIDE;

// A bit for each cell of a row or column. It also serves for a set of rows, of columns or of regions.
using Line = uint32_t;
constexpr int LINE_BITS = 32;
static_assert(MAX_SIDE <= LINE_BITS);

// An axis says which way a line runs.
constexpr int ROWS = 0;
constexpr int COLUMNS = 1;
constexpr int AXES = 2;
INLINE int other_axis(int axis) { return 1 - axis; }

INLINE Line bit(int index) { return Line{1} << index; }
INLINE uint64_t bit64(int index) { return uint64_t{1} << index; }

// `bit(index)` or nothing, with no branch.
INLINE Line bit_if(bool condition, int index) { return Line(condition) << index; }

// `value` or 0, with no branch.
INLINE int value_if(bool condition, int value) { return int(condition) * value; }

// Bits 0 to count - 1. The count must be at least 1.
INLINE Line first_bits(int count) { return ~Line{0} >> (LINE_BITS - count); }

INLINE Line lowest_bit(Line bits) { return bits & -bits; }
INLINE bool has_several_bits(Line bits) { return (bits & (bits - 1)) != 0; }

// These cells of a line, and those on either side of them.
INLINE Line with_neighbors(Line cells) { return cells | (cells << 1) | (cells >> 1); }

template <class Word>
INLINE bool has_bit(Word bits, int index) {
  return (bits >> index) & 1;
}

// All ones if that bit is set, and otherwise 0. So `x & mask_if_set(...)` keeps or drops x with no branch.
template <class Mask = uint64_t>
INLINE Mask mask_if_set(Line bits, int index) {
  return -Mask((bits >> index) & 1);
}

// Removes the lowest bit, and returns its index.
template <class Word>
INLINE int pop_lowest(Word& bits) {
  int index = std::countr_zero(bits);
  bits &= bits - 1;
  return index;
}

}  // namespace checkers
