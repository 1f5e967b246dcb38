// Star Battle's bands, with a reason for each deduction that a proof can state as a counting step.
//
// Two adjacent lines hold 2k stars, at offsets of which no two are adjacent. A 2x2 block covers two offsets, and
// holds at most one star. So if the offsets that can still hold a star have room for just 2k, each run of odd length
// has its stars at its first, third, fifth... offsets. The reason is a cover by blocks: subtracting the two lines
// from those blocks leaves the uncovered cells, which are all dots but for the one that is forced.
#pragma once
#include <unordered_map>
#include <utility>
#include <vector>

#include "../star_battle/cells.hpp"
#include "star_grid.hpp"

namespace checkers::learning {

class Bands : public Propagator, StarGrid {
 public:
  explicit Bands(const Rules& rules) : StarGrid(rules), places(side * side + 1) {
    for (int cell = 0; cell < side * side; cell++) places[cell + 1] = {uint8_t(cell / side), uint8_t(cell % side)};
    for (int axis = 0; axis < AXES; axis++) std::fill_n(possible[axis], side, first_bits(side));
  }

  // A cell has become a dot, or is one no longer.
  INLINE void assigned(Literal literal) {
    if (is_positive(literal)) return;
    auto [row, column] = places[variable_of(literal)];
    possible[ROWS][row] ^= bit(column);
    possible[COLUMNS][column] ^= bit(row);
    changed[ROWS] |= bit(row);
    changed[COLUMNS] |= bit(column);
  }
  INLINE void unassigned(Literal literal) { assigned(literal); }

  INLINE void went_back() { changed[ROWS] = changed[COLUMNS] = 0; }

  // Looks at each band that has changed, and calls `force` for each literal that follows and is not yet true.
  template <class Force>
  INLINE Reason deduce(const Assignment& values, Force force) {
    for (int axis = 0; axis < AXES; axis++) {
      Line lines = std::exchange(changed[axis], 0);
      for (Line waiting = (lines | (lines >> 1)) & first_bits(side - 1); waiting;) {
        if (Reason conflict = deduce_from_band(axis, pop_lowest(waiting), values, force)) return conflict;
      }
    }
    return {};
  }

  static INLINE bool gave(Reason reason) { return reason.kind == Reason::BAND; }

  // The causes are all dots.
  Fact explain(Reason reason, Literal forced, const Assignment&, std::vector<Literal>& causes, Journal& journal) {
    int axis = reason.index / MAX_SIDE;
    int line = reason.index % MAX_SIDE;
    Line blocks = cover(reason.detail, forced, axis);
    Line uncovered = first_bits(side) & ~blocks & ~(blocks << 1);
    size_t first_cause = causes.size();
    while (uncovered) {
      int offset = pop_lowest(uncovered);
      for (int variable : {variable_at(axis, line, offset), variable_at(axis, line + 1, offset)}) {
        if (variable != variable_of(forced)) causes.push_back(negative(variable));
      }
    }
    if (!journal.is_kept) return NO_FACT;
    // The sum for a dot is slow to check again and again, so the proof takes one clause from it for each cell.
    bool is_dot = forced != NO_LITERAL && !is_positive(forced);
    uint64_t key = uint64_t(is_dot ? variable_of(forced) : 0) << 40 | uint64_t(reason.index) << 32 | blocks;
    auto [known, is_new] = facts.try_emplace(key);
    if (!is_new) return known->second;
    known->second = journal.add('c', counting_step(axis, line, blocks), {});
    if (is_dot) {
      std::vector<int> clause{proof::number_of(forced)};
      for (size_t at = first_cause; at < causes.size(); at++) clause.push_back(variable_of(causes[at]));
      known->second = journal.add('l', clause, {&known->second, 1});
    }
    return known->second;
  }

 private:
  struct Place {
    uint8_t row, column;
  };

  INLINE int variable_at(int axis, int line, int offset) const {
    return 1 + (axis == ROWS ? line * side + offset : offset * side + line);
  }

  // Every other offset of each run, from its first.
  static INLINE Line alternate_from_start(Line offsets) {
    constexpr uint64_t EVEN = 0x5555555555555555;
    uint64_t all = offsets;
    uint64_t even_runs = all & ~(all + (all & ~(all << 1) & EVEN));  // see line_capacity()
    return Line((even_runs & EVEN) | (all & ~even_runs & ~EVEN));
  }

  template <class Force>
  INLINE Reason deduce_from_band(int axis, int line, const Assignment& values, Force force) {
    Line first = possible[axis][line];
    Line second = possible[axis][line + 1];
    Line offsets = first | second;
    Line packed = alternate_from_start(offsets);
    int room = std::popcount(packed);
    if (room > 2 * stars) return {};
    Reason reason{Reason::BAND, axis * MAX_SIDE + line, offsets};
    if (room < 2 * stars) return reason;

    // A run is odd if it ends on one of the packed offsets. From there, walk back along it.
    Line starred = 0;
    for (Line next = packed & ~(offsets >> 1); next; next = ((next >> 1) & offsets) >> 1) starred |= next;
    for (Line alone = starred & (first ^ second); alone;) {
      int offset = pop_lowest(alone);
      Literal star = positive(variable_at(axis, has_bit(first, offset) ? line : line + 1, offset));
      if (values.is_open(star)) force(star, reason);
    }
    for (Line between = (starred >> 1) & offsets; between;) {
      int offset = pop_lowest(between);
      for (int either : {line, line + 1}) {
        Literal dot = negative(variable_at(axis, either, offset));
        if (values.is_open(dot)) force(dot, reason);
      }
    }
    return {};
  }

  // The first offsets of the blocks of a reason. A forced star is left uncovered, and a forced dot is covered twice.
  Line cover(Line offsets, Literal forced, int axis) const {
    Line blocks = 0;
    if (forced != NO_LITERAL) {
      Place place = places[variable_of(forced)];
      Line at = bit(axis == ROWS ? place.column : place.row);
      if (!is_positive(forced)) blocks = at | (at >> 1);
      offsets &= ~(at | blocks | (blocks << 1));
    }
    blocks |= alternate_from_start(offsets);
    if (has_bit(blocks, side - 1)) blocks = (blocks ^ bit(side - 1)) | bit(side - 2);  // it would stick out
    return blocks;
  }

  std::vector<int> counting_step(int axis, int line, Line blocks) const {
    int first_line = axis * side + line + 1;
    std::vector<int> numbers{first_line, -1, first_line + 1, -1};
    while (blocks) {
      int offset = pop_lowest(blocks);
      int block = axis == ROWS ? line * (side - 1) + offset : offset * (side - 1) + line;
      numbers.insert(numbers.end(), {first_block + block + 1, 1});
    }
    return numbers;
  }

  std::vector<Place> places;      // by variable
  Line possible[AXES][MAX_SIDE];  // the cells of each line that are not dots
  Line changed[AXES] = {~Line{0}, ~Line{0}};
  std::unordered_map<uint64_t, Fact> facts;
};

}  // namespace checkers::learning
