// Two adjacent lines, solved exactly as a puzzle of their own.
//
// Along the band, each position holds no star or one, in either line, and no two adjacent positions
// both hold one. Walk it from each end, keeping every reachable pair (stars in the first line, stars
// in the second) as one bit of a word. A cell that lies on no complete walk is a dot; a position
// that no complete walk leaves empty holds a star. Both hold in every solution, since a solution
// is such a walk.
#pragma once
#include "../search.hpp"

namespace checkers {

// How many stars fit in these cells of a line.
INLINE int room(Line open) {
  constexpr uint64_t EVEN = 0x5555555555555555;
  uint64_t cells = open, starts = cells & ~(cells << 1);
  uint64_t from_even = cells & ~(cells + (starts & EVEN));  // the runs that start on an even cell
  return std::popcount((from_even & EVEN) | (cells & ~from_even & ~EVEN));
}

struct BandFacts {
  Line first = 0, second = 0;  // cells that can hold a star
  Line filled = 0;             // positions that must hold one
  bool possible = false;
};

// Needs are at most 7, so that a pair fits in a word: 8 * second + first.
INLINE BandFacts solve_band(Line first, Line second, int first_need, int second_need) {
  constexpr uint64_t NOT_LAST = 0x7f7f7f7f7f7f7f7f;
  Line either = first | second;
  int low = std::countr_zero(either), high = std::bit_width(either);
  uint64_t before[35] = {};  // before[i + 1]: pairs reachable with positions below i
  before[low] = before[low + 1] = 1;
  for (int i = low; i < high; i++) {
    uint64_t in_first = -uint64_t(first >> i & 1), in_second = -uint64_t(second >> i & 1);
    before[i + 2] = before[i + 1] | ((before[i] & NOT_LAST) << 1 & in_first) | (before[i] << 8 & in_second);
  }
  BandFacts facts;
  uint64_t goal = uint64_t{1} << (8 * second_need + first_need), next = goal, after_next = goal;
  facts.possible = before[high + 1] & goal;
  if (!facts.possible) return facts;
  for (int i = high - 1; i >= low; i--) {  // next: pairs from which positions above i reach the goal
    uint64_t by_first = after_next >> 1 & NOT_LAST & -uint64_t(first >> i & 1);
    uint64_t by_second = after_next >> 8 & -uint64_t(second >> i & 1);
    facts.first |= Line((before[i] & by_first) != 0) << i;
    facts.second |= Line((before[i] & by_second) != 0) << i;
    facts.filled |= Line(!(before[i + 1] & next)) << i;
    after_next = next;
    next |= by_first | by_second;
  }
  return facts;
}

}  // namespace checkers
