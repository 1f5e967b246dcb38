// Deduction by counting: one board's regions against the rows, or against the columns.
//
// Each region must send the stars that it needs to the lines, each line must receive what it needs, and a region can
// send a line no more than fit in the cells that they share. A solution is such a transport. So if there is none, the
// position is impossible; and a pair that carries nothing in every transport has only dots. Search needs exponential
// time to see either.
#pragma once
#include "position.hpp"
#include "transport.hpp"

namespace checkers::star_battle {

// False if the position has no solution.
template <int N>
HOT bool deduce_from_counting(Marker<N>& marker, Position<N>& position, int partition, int axis) {
  const Layout<N>& layout = marker.layout;
  const auto& shared_cells = layout.crossings(partition).shared_cells[axis];
  const auto& lines_met = layout.crossings(partition).lines_met[axis];
  const int8_t* region_needs = &position.need[layout.unit_at(partition, 0)];
  const int8_t* line_needs = &position.need[layout.unit_at(axis, 0)];
  int side = layout.side;

  Transport transport(side, region_needs, line_needs);
  for (int region = 0; region < side; region++) {
    if (region_needs[region] == 0) continue;
    for (Line lines = lines_met[region]; lines;) {
      int line = pop_lowest(lines);
      transport.connect(region, line, line_capacity(shared_cells[region][line] & position.open_in_line[axis][line]));
    }
  }
  if (!transport.solve()) return false;

  Line unusable_lines[MAX_SIDE];
  transport.find_unusable(unusable_lines);
  for (int region = 0; region < side; region++) {
    for (Line lines = unusable_lines[region]; lines;) {
      int line = pop_lowest(lines);
      marker.dot_in_line(position, axis, line, shared_cells[region][line]);
    }
  }
  return true;
}

}  // namespace checkers::star_battle
