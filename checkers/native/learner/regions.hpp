// Star Battle's regions, rows and columns, with a reason for each deduction that a proof can state as a counting step.
//
// All three are called regions here. A 2x2 block holds at most one star. So if k - 1 blocks are laid over a region of k
// stars, its other cells hold a star. That says something when k blocks cover all that is not yet a dot: each then
// holds a star of the region. One that covers a single such cell forces it, and a cell that touches all that a block
// covers is a dot.
#pragma once
#include <array>
#include <bit>
#include <unordered_map>
#include <utility>
#include <vector>

#include "star_grid.hpp"

namespace checkers::learning {

class Regions : public Propagator, StarGrid {
 public:
  explicit Regions(const Rules& rules)
      : StarGrid(rules), memberships(rules.variables + 1), covers(rules.variables + 1), places(rules.variables + 1) {
    for (int rule = 0; stars <= MOST_STARS && rule < first_block; rule++) {
      if (rules.counts[rule].literals.size() <= MOST_CELLS) add_region(rule, rules.counts[rule].literals);
    }
  }

  // A cell has become a dot, or is one no longer.
  INLINE void assigned(Literal literal) {
    if (is_positive(literal)) return;
    for (Membership membership : memberships[variable_of(literal)]) {
      Region& region = regions[membership.region];
      region.possible ^= bit64(membership.position);
      if (!std::exchange(region.is_waiting, true)) waiting.push_back(membership.region);
    }
  }
  INLINE void unassigned(Literal literal) { assigned(literal); }

  INLINE void went_back() {
    for (int region : waiting) regions[region].is_waiting = false;
    waiting.clear();
  }

  // Looks at the regions that have changed until one forces something, for which it calls `force`.
  template <class Force>
  INLINE Reason deduce(const Assignment& values, Force force) {
    size_t assigned = values.trail.size();
    while (!waiting.empty() && values.trail.size() == assigned) {
      int index = waiting.back();
      waiting.pop_back();
      regions[index].is_waiting = false;
      if (Reason conflict = extend(index, regions[index].possible, 0, values, force)) return conflict;
    }
    return {};
  }

  static INLINE bool gave(Reason reason) { return reason.kind == Reason::REGION; }

  // The causes are all dots.
  Fact explain(Reason reason, Literal forced, const Assignment&, std::vector<Literal>& causes, Journal& journal) {
    const Cover& cover = covers[variable_of(forced)];
    const Region& region = regions[reason.index];
    size_t first_cause = causes.size();
    for (uint64_t dots = cover.dots; dots;) causes.push_back(negative(region.variables[pop_lowest(dots)]));
    if (!journal.is_kept) return NO_FACT;

    // The sum itself is slow to check again and again, so the proof takes one clause from it.
    auto [known, is_new] = facts.try_emplace({reason.index, forced, cover.dots});
    if (!is_new) return known->second;
    std::vector<int> blocks(cover.blocks.begin(), cover.blocks.begin() + cover.block_count);
    std::ranges::sort(blocks);
    std::vector<int> numbers{region.rule + 1, -1};
    for (int block : blocks) numbers.insert(numbers.end(), {first_block + block + 1, 1});
    Fact sum = journal.add('c', numbers, {});
    numbers.clear();
    if (forced != NO_LITERAL) numbers.push_back(proof::number_of(forced));
    for (size_t at = first_cause; at < causes.size(); at++) numbers.push_back(variable_of(causes[at]));
    return known->second = journal.add('l', numbers, {&sum, 1});
  }

 private:
  static constexpr size_t MOST_CELLS = 64;  // a region's cells are the bits of a word; a larger one is left alone
  static constexpr int MOST_STARS = 8;

  struct Block {
    int index;
    uint64_t cells;  // those of the region
  };
  struct Region {
    int rule;
    std::vector<int> variables;                      // in reading order
    std::vector<std::array<Block, 2>> blocks_below;  // for each cell: the two that have it in their top row
    uint64_t all;
    uint64_t possible;  // the cells that are not dots
    bool is_waiting;
  };
  struct Membership {
    int region;
    int position;
  };
  // Fewer blocks than stars, and those of the cells left over that are dots.
  struct Cover {
    std::array<int16_t, MOST_STARS> blocks;
    int block_count;
    uint64_t dots;
  };

  struct Deduction {
    int region;
    Literal forced;
    uint64_t dots;

    bool operator==(const Deduction&) const = default;
    struct Hash {
      size_t operator()(const Deduction& it) const { return (it.dots * 4099 + it.forced) * 521 + it.region; }
    };
  };

  void add_region(int rule, const std::vector<int>& variables) {
    uint64_t all = variables.empty() ? 0 : ~uint64_t{0} >> (64 - variables.size());
    Region region{rule, variables, {}, all, all, true};
    std::vector<uint64_t> bit_of(side * side);
    for (size_t at = 0; at < variables.size(); at++) bit_of[variables[at] - 1] = bit64(at);
    auto block_at = [&](int row, int column) {  // moved inside the grid if it would stick out
      row = std::min(row, side - 2);
      column = std::clamp(column, 0, side - 2);
      const uint64_t* corner = &bit_of[row * side + column];
      return Block{row * (side - 1) + column, corner[0] | corner[1] | corner[side] | corner[side + 1]};
    };
    for (size_t at = 0; at < variables.size(); at++) {
      auto [row, column] = std::div(variables[at] - 1, side);
      places[variables[at]] = {row, column};
      region.blocks_below.push_back({block_at(row, column - 1), block_at(row, column)});
      memberships[variables[at]].push_back({int(regions.size()), int(at)});
    }
    waiting.push_back(int(regions.size()));
    regions.push_back(std::move(region));
  }

  // Goes through the ways to cover the cells that are `left`, after the first `used` of `chosen`.
  template <class Force>
  Reason extend(int index, uint64_t left, int used, const Assignment& values, Force force) {
    if (!left) return conclude(index, used, values, force);
    if (std::popcount(left) > 4 * (stars - used)) return {};
    auto [leftward, rightward] = regions[index].blocks_below[std::countr_zero(left)];
    uint64_t after_leftward = left & ~leftward.cells;
    uint64_t after_rightward = left & ~rightward.cells;
    bool leftward_covers_more = after_rightward & ~after_leftward;
    bool rightward_covers_more = after_leftward & ~after_rightward;
    if (leftward_covers_more) {
      chosen[used] = leftward;
      Reason conflict = extend(index, after_leftward, used + 1, values, force);
      if (conflict || !rightward_covers_more) return conflict;
    }
    chosen[used] = rightward;
    return extend(index, after_rightward, used + 1, values, force);
  }

  template <class Force>
  Reason conclude(int index, int used, const Assignment& values, Force force) {
    const Region& region = regions[index];
    Reason reason{Reason::REGION, index};
    if (used < stars) {
      covers[variable_of(NO_LITERAL)] = cover_without(region, used, -1);
      return reason;
    }
    for (int own = 0; own < used; own++) {
      uint64_t cells = chosen[own].cells & region.possible;
      for (int other = 0; other < used; other++) cells &= other == own ? cells : ~chosen[other].cells;
      auto force_if_open = [&](Literal literal) {
        if (!values.is_open(literal)) return;
        covers[variable_of(literal)] = cover_without(region, used, own);
        force(literal, reason);
      };
      if (std::has_single_bit(cells)) {
        force_if_open(positive(region.variables[std::countr_zero(cells)]));
      } else if (cells) {
        for_each_touching_all(region, cells, [&](int variable) { force_if_open(negative(variable)); });
      }
    }
    return {};
  }

  template <class Visit>
  INLINE void for_each_touching_all(const Region& region, uint64_t cells, Visit visit) const {
    int top = 0, bottom = side - 1, left = 0, right = side - 1;
    std::array<int, 4> own{};
    for (int count = 0; cells; count++) {
      own[count] = region.variables[pop_lowest(cells)];
      auto [row, column] = places[own[count]];
      top = std::max(top, row - 1);
      bottom = std::min(bottom, row + 1);
      left = std::max(left, column - 1);
      right = std::min(right, column + 1);
    }
    for (int row = top; row <= bottom; row++) {
      for (int variable = row * side + left + 1; variable <= row * side + right + 1; variable++) {
        if (std::ranges::find(own, variable) == own.end()) visit(variable);
      }
    }
  }

  Cover cover_without(const Region& region, int used, int left_out) const {
    Cover cover{{}, 0, region.all & ~region.possible};
    for (int at = 0; at < used; at++) {
      if (at == left_out) continue;
      cover.blocks[cover.block_count++] = int16_t(chosen[at].index);
      cover.dots &= ~chosen[at].cells;
    }
    return cover;
  }

  std::vector<Region> regions;
  std::vector<std::vector<Membership>> memberships;  // by variable
  std::vector<int> waiting;
  std::array<Block, MOST_STARS> chosen;
  std::vector<Cover> covers;                // by variable: the reason for its value
  std::vector<std::pair<int, int>> places;  // by variable: its row and column
  std::unordered_map<Deduction, Fact, Deduction::Hash> facts;
};

}  // namespace checkers::learning
