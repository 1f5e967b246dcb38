// What Star Battle's propagators know beyond the rules: that the variables are the cells of a square, and that the
// counts are its rows, its columns, any regions and then its 2x2 blocks, as docs/certificate-format-1.md lays down.
#pragma once
#include <cmath>

#include "../bits.hpp"
#include "propagator.hpp"

namespace checkers::learning {

struct StarGrid {
  explicit StarGrid(const Rules& rules)
      : side(int(std::lround(std::sqrt(rules.variables)))),
        stars(rules.counts.empty() ? 0 : int(rules.counts[0].most)),
        first_block(int(rules.counts.size()) - (side - 1) * (side - 1)) {}

  // With one star, bands and covers say little that the counts don't.
  bool is_worth_it() const { return side >= 2 && side <= MAX_SIDE && stars >= 2 && stars <= side; }

  int side;
  int stars;
  int first_block;  // its index among the rules
};

}  // namespace checkers::learning
