// One row or column of a Takuzu, solved exactly as a puzzle of its own.
//
// Walk the line from each end. A walk can end in four ways (0, 00, 1, 11), and for each we keep the numbers of 1s that
// it can have so far. A value that lies on no complete walk is impossible, since a solution's line is such a walk.
#pragma once
#include <cstdint>

#include "../bits.hpp"

namespace checkers::takuzu {

constexpr int VALUES = 2;
INLINE int other_value(int value) { return 1 - value; }

struct LineValues {
  Line can_be[VALUES] = {};  // the cells that can have each value

  INLINE bool is_impossible() const { return (can_be[0] | can_be[1]) == 0; }
};

// The cells of a line that have a sign between them and the cell before.
struct LineSigns {
  Line same = 0;
  Line different = 0;
};

// A set of counts of 1s: bit k stands for k of them. So `counts << value` adds a cell that has that value.
using Counts = uint64_t;

// The walks that end in a cell with a certain value.
struct Walks {
  Counts single;   // the cell before has the other value, or there is none
  Counts doubled;  // the cell before has the same value
};

// Sets reached[i][value] to the walks from the start of the line whose cell i has that value.
INLINE void walk_forward(int length, LineValues cells, LineSigns signs, Walks (*reached)[VALUES]) {
  for (int value = 0; value < VALUES; value++) {
    reached[0][value] = {.single = bit64(value) & mask_if_set(cells.can_be[value], 0), .doubled = 0};
  }
  for (int i = 1; i < length; i++) {
    Counts may_change = mask_if_set(~signs.same, i);
    Counts may_repeat = mask_if_set(~signs.different, i);
    for (int value = 0; value < VALUES; value++) {
      Counts allowed = mask_if_set(cells.can_be[value], i);
      Walks ending_other = reached[i - 1][other_value(value)];
      Walks ending_same = reached[i - 1][value];
      reached[i][value].single = ((ending_other.single | ending_other.doubled) << value) & may_change & allowed;
      reached[i][value].doubled = (ending_same.single << value) & may_repeat & allowed;
    }
  }
}

// The values that lie on a complete walk. If there is no such walk, no cell has any.
INLINE LineValues solve_line(int length, LineValues cells, LineSigns signs) {
  Walks reached[MAX_SIDE][VALUES];
  walk_forward(length, cells, signs, reached);

  Counts goal = bit64(length / 2);
  Walks can_finish[VALUES] = {{goal, goal}, {goal, goal}};  // at cell i: the walks that can go on to the goal
  LineValues possible;
  for (int i = length - 1; i >= 0; i--) {
    Counts before_change[VALUES];  // the counts before cell i, on complete walks that change to this value there
    Counts before_repeat[VALUES];  // and on those that repeat it
    for (int value = 0; value < VALUES; value++) {
      Counts single = reached[i][value].single & can_finish[value].single;
      Counts doubled = reached[i][value].doubled & can_finish[value].doubled;
      possible.can_be[value] |= bit_if((single | doubled) != 0, i);
      before_change[value] = (single >> value) & mask_if_set(~signs.same, i);
      before_repeat[value] = doubled >> value;
    }
    for (int value = 0; value < VALUES; value++) {
      can_finish[value].single = before_change[other_value(value)] | before_repeat[value];
      can_finish[value].doubled = before_change[other_value(value)];  // a third is not allowed
    }
  }
  return possible;
}

}  // namespace checkers::takuzu
