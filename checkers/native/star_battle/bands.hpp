// Deduction from a band: two adjacent lines, solved exactly as a puzzle of their own.
//
// Each offset along the band holds no star or one, in either line, and no two adjacent offsets both hold one. Walk the
// band from each end, keeping every reachable pair (stars in the first line, stars in the second) as one bit of a word.
// A cell that lies on no complete walk is a dot; an offset that no complete walk leaves empty holds a star. Both hold
// in every solution, since a solution is such a walk.
#pragma once
#include <cstdint>

#include "position.hpp"

namespace checkers::star_battle {

// A set of pairs of star counts, each from 0 to 7: bit 8 * second + first. A count that leaves that range is dropped.
using CountPairs = uint64_t;
constexpr int MAX_BAND_NEED = 7;
constexpr CountPairs FIRST_BELOW_MAX = 0x7f7f7f7f7f7f7f7f;

INLINE CountPairs count_pair(int first, int second) { return bit64(8 * second + first); }
INLINE CountPairs one_more_in_first(CountPairs pairs) { return (pairs & FIRST_BELOW_MAX) << 1; }
INLINE CountPairs one_less_in_first(CountPairs pairs) { return (pairs >> 1) & FIRST_BELOW_MAX; }
INLINE CountPairs one_more_in_second(CountPairs pairs) { return pairs << 8; }
INLINE CountPairs one_less_in_second(CountPairs pairs) { return pairs >> 8; }

struct BandFacts {
  bool possible = false;
  Line first = 0;    // the cells of the first line that can hold a star
  Line second = 0;   // and those of the second
  Line starred = 0;  // the offsets that must hold one
};

// `first` and `second` are the lines' open cells, of which there must be some. `goal` is the pair of their needs.
INLINE BandFacts solve_band(Line first, Line second, CountPairs goal) {
  int begin = std::countr_zero(first | second);
  int end = std::bit_width(first | second);

  // reached[i + 2] has the pairs that the offsets up to i can make. A star at i leaves i - 1 empty, so it builds on
  // reached[i].
  CountPairs reached[MAX_SIDE + 2] = {};
  reached[begin] = count_pair(0, 0);
  reached[begin + 1] = count_pair(0, 0);
  for (int i = begin; i < end; i++) {
    CountPairs star_in_first = one_more_in_first(reached[i]) & mask_if_set(first, i);
    CountPairs star_in_second = one_more_in_second(reached[i]) & mask_if_set(second, i);
    reached[i + 2] = reached[i + 1] | star_in_first | star_in_second;
  }
  BandFacts facts;
  facts.possible = (reached[end + 1] & goal) != 0;
  if (!facts.possible) return facts;

  CountPairs finish_from_next = goal;        // the pairs from which offsets i + 1 and up can reach the goal
  CountPairs finish_from_after_next = goal;  // the same for i + 2 and up
  for (int i = end - 1; i >= begin; i--) {
    CountPairs finish_by_first = one_less_in_first(finish_from_after_next) & mask_if_set(first, i);
    CountPairs finish_by_second = one_less_in_second(finish_from_after_next) & mask_if_set(second, i);
    bool can_be_empty = (reached[i + 1] & finish_from_next) != 0;
    facts.first |= bit_if((reached[i] & finish_by_first) != 0, i);
    facts.second |= bit_if((reached[i] & finish_by_second) != 0, i);
    facts.starred |= bit_if(!can_be_empty, i);
    finish_from_after_next = finish_from_next;
    finish_from_next |= finish_by_first | finish_by_second;
  }
  return facts;
}

// The band is `line` and the next. False if the position has no solution.
template <int N>
INLINE bool deduce_from_band(Marker<N>& marker, Position<N>& position, int axis, int line) {
  int first_need = position.need[Layout<N>::unit_at(axis, line)];
  int second_need = position.need[Layout<N>::unit_at(axis, line + 1)];
  if (first_need == 0 || second_need == 0) return true;  // one line alone is left to placements.hpp
  if (first_need > MAX_BAND_NEED || second_need > MAX_BAND_NEED) return true;
  Line first = position.open_in_line[axis][line];
  Line second = position.open_in_line[axis][line + 1];
  if (line_capacity(first | second) < first_need + second_need) return false;

  BandFacts facts = solve_band(first, second, count_pair(first_need, second_need));
  if (!facts.possible) return false;
  marker.dot_in_line(position, axis, line, ~facts.first);
  marker.dot_in_line(position, axis, line + 1, ~facts.second);
  Line in_one_line_only = facts.first ^ facts.second;
  for (Line forced = facts.starred & in_one_line_only; forced;) {
    int offset = pop_lowest(forced);
    int starred_line = has_bit(facts.second, offset) ? line + 1 : line;
    if (!marker.place_star(position, marker.layout.cell_at(axis, starred_line, offset))) return false;
  }
  return true;
}

}  // namespace checkers::star_battle
