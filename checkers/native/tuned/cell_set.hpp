// Up to 128 cells as the bits of two words.
#pragma once
#include <bit>
#include <cstdint>

#include "../compiler.hpp"

namespace checkers::tuned {

struct CellSet {
  uint64_t low = 0, high = 0;

  static constexpr int CAPACITY = 128;
  static INLINE CellSet of(int cell) { return {uint64_t(cell < 64) << cell % 64, uint64_t(cell >= 64) << cell % 64}; }

  INLINE CellSet operator&(CellSet other) const { return {low & other.low, high & other.high}; }
  INLINE CellSet operator|(CellSet other) const { return {low | other.low, high | other.high}; }
  INLINE CellSet operator-(CellSet other) const { return {low & ~other.low, high & ~other.high}; }
  INLINE void operator|=(CellSet other) { *this = *this | other; }
  INLINE void operator-=(CellSet other) { *this = *this - other; }
  INLINE explicit operator bool() const { return low | high; }
  bool operator==(const CellSet&) const = default;

  INLINE bool has(int cell) const { return (cell < 64 ? low : high) >> cell % 64 & 1; }
  INLINE int size() const { return std::popcount(low) + std::popcount(high); }
  INLINE int first() const { return low ? std::countr_zero(low) : 64 + std::countr_zero(high); }

  INLINE int take_first() {
    int cell = first();
    high &= high - (low == 0);
    low &= low - 1;
    return cell;
  }

  // The 64 cells from this one on.
  INLINE uint64_t from(int cell) const {
    return cell >= 64 ? high >> cell % 64 : low >> cell | high << 1 << (63 - cell);
  }
};

}  // namespace checkers::tuned
