// Sets of bits.
#pragma once
#include <bit>
#include <cstdint>

#include "compiler.hpp"

namespace checkers {

using Line = uint32_t;  // one bit for each cell of a row or column

template <class Word>
INLINE int pop_lowest(Word& bits) {
  int index = std::countr_zero(bits);
  bits &= bits - 1;
  return index;
}

}  // namespace checkers
