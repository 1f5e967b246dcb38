// Eight 32-bit words that are worked on at once, as two halves of four.
//
// GCC and Clang make vector instructions of these for whatever CPU they build for. Other compilers get plain loops.
#pragma once
#include <cstdint>

#include "compiler.hpp"

namespace checkers {

#if defined(__GNUC__) && !defined(STARCERT_PLAIN_LANES)

typedef uint32_t Lanes __attribute__((vector_size(32)));

template <int... from>
INLINE Lanes shuffled(Lanes words) {
#if defined(__clang__)
  return __builtin_shufflevector(words, words, from...);
#else
  return __builtin_shuffle(words, Lanes{from...});
#endif
}

#else

struct Lanes {
  uint32_t words[8];

  uint32_t operator[](int at) const { return words[at]; }
  uint32_t& operator[](int at) { return words[at]; }
};

#define STARCERT_IN_EACH_LANE(op)                             \
  inline Lanes operator op(Lanes left, Lanes right) {         \
    for (int at = 0; at < 8; at++) left[at] op## = right[at]; \
    return left;                                              \
  }                                                           \
  inline Lanes operator op(Lanes left, uint32_t right) {      \
    for (int at = 0; at < 8; at++) left[at] op## = right;     \
    return left;                                              \
  }                                                           \
  inline void operator op## = (Lanes & left, Lanes right) { left = left op right; }
STARCERT_IN_EACH_LANE(&)
STARCERT_IN_EACH_LANE(|)
STARCERT_IN_EACH_LANE(^)
STARCERT_IN_EACH_LANE(+)
STARCERT_IN_EACH_LANE(-)
STARCERT_IN_EACH_LANE(<<)
STARCERT_IN_EACH_LANE(>>)
#undef STARCERT_IN_EACH_LANE

inline Lanes operator~(Lanes words) { return words ^ ~uint32_t{0}; }

template <int... from>
Lanes shuffled(Lanes words) {
  return {words[from]...};
}

#endif

INLINE Lanes halves_swapped(Lanes words) { return shuffled<4, 5, 6, 7, 0, 1, 2, 3>(words); }

INLINE bool has_any_bit(Lanes words) {
  words |= halves_swapped(words);
  words |= shuffled<2, 3, 0, 1, 4, 5, 6, 7>(words);
  return (words[0] | words[1]) != 0;
}

}  // namespace checkers
