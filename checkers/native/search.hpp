// One search of one puzzle: the limits that an enumerator is given, and the results that it hands back.
//
// An enumerator calls spend_node() before each branching decision and add_solution() for each solution, and returns
// once stopped() is true. So a search that ends as EXHAUSTED has counted every solution.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>

#include "compiler.hpp"
#include "polling.hpp"
#include "puzzles/native/grid.hpp"

namespace checkers {

// Why a search ended. searching.py has the same numbers.
enum Stop { EXHAUSTED, CAP, BUDGET, INTERRUPTED };

struct Limits {
  uint64_t cap;       // stop at this many solutions
  uint64_t keep;      // how many of the solutions to hand back
  uint64_t budget;    // branching decisions in all
  uint64_t patience;  // branching decisions since the last solution
  uint64_t seed;      // not 0: branch at random
  Poller* poller;
};

class Search {
 public:
  explicit Search(const Limits& limits) : limits(limits) {}

  uint64_t solution_count = 0;
  uint64_t nodes = 0;
  Stop stop = EXHAUSTED;
  std::string packed;  // the solutions that are kept, in the form of grid.hpp

  INLINE bool stopped() const { return stop != EXHAUSTED; }
  INLINE bool is_random() const { return limits.seed != 0; }

  // For the next puzzle. It keeps the memory of `packed`.
  void restart() {
    solution_count = nodes = nodes_at_last_solution = random_draws = 0;
    next_poll = FEWEST_NODES_PER_POLL;
    stop = EXHAUSTED;
    packed.clear();
  }

  // Pays for one branching decision. False if the search must stop.
  INLINE bool spend_node() {
    if (nodes >= limits.budget || nodes - nodes_at_last_solution >= limits.patience) {
      stop = BUDGET;
      return false;
    }
    nodes++;
    if (nodes == next_poll) poll();
    return !stopped();
  }

  // For work that is no node, but may go on for long.
  INLINE void pass_time() {
    if (++ticks % MOST_NODES_PER_POLL == 0 && limits.poller->should_stop()) stop = INTERRUPTED;
  }

  // `words` has a bit for each cell, in reading order.
  INLINE void add_solution(const uint64_t* words, int cell_count) {
    static_assert(std::endian::native == std::endian::little);  // so the words' bytes are the packed form
    if (solution_count < limits.keep) {
      packed.append(reinterpret_cast<const char*>(words), puzzles::packed_size(cell_count));
    }
    nodes_at_last_solution = nodes;
    solution_count++;
    if (solution_count >= limits.cap) stop = CAP;
  }

  // This is splitmix64, with its published constants. Unlike <random>'s distributions, it is the same everywhere.
  uint32_t random_below(uint32_t bound) {
    random_draws++;
    uint64_t mixed = limits.seed + 0x9e3779b97f4a7c15 * random_draws;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    mixed ^= mixed >> 31;
    return uint32_t(((mixed >> 32) * bound) >> 32);  // scales the high half to the bound, with no division
  }

 private:
  // A node takes from 20 ns to 1 ms. So the clock is read often at first, and then ever less often.
  static constexpr uint64_t FEWEST_NODES_PER_POLL = 16;
  static constexpr uint64_t MOST_NODES_PER_POLL = 256;

  void poll() {
    next_poll += std::clamp(nodes / 4, FEWEST_NODES_PER_POLL, MOST_NODES_PER_POLL);
    if (limits.poller->should_stop()) stop = INTERRUPTED;
  }

  Limits limits;
  uint64_t next_poll = FEWEST_NODES_PER_POLL;
  uint64_t nodes_at_last_solution = 0;
  uint64_t random_draws = 0;
  uint32_t ticks = 0;
};

}  // namespace checkers
