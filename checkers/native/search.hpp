// What every enumerator is given and hands back.
#pragma once
#include <bit>
#include <cstdint>
#include <string>

#include "bits.hpp"

namespace checkers {

enum Stop { EXHAUSTED, CAP, BUDGET, INTERRUPTED };

struct Search {
  uint64_t cap = 2;             // stop at this many solutions
  uint64_t budget = 1000000;    // branching decisions in all
  uint64_t patience = 1000000;  // branching decisions since the last solution
  uint64_t keep = 2;            // how many of the solutions to hand back
  uint64_t seed = 0;            // not 0: branch at random
  bool (*interrupted)() = nullptr;

  uint64_t count = 0, nodes = 0, last_found = 0;
  Stop stop = EXHAUSTED;
  std::string packed;  // a bit for each cell, low bit first, whole bytes for each solution

  INLINE bool stopped() const { return stop != EXHAUSTED; }

  // Pays for one branching decision.
  INLINE bool spend() {
    if (nodes >= budget || nodes - last_found >= patience)
      stop = BUDGET;
    else if ((++nodes & 8191) == 0 && interrupted && interrupted())
      stop = INTERRUPTED;
    return !stopped();
  }

  INLINE void found(const uint64_t* words, int cells) {
    static_assert(std::endian::native == std::endian::little);
    if (count < keep) packed.append(reinterpret_cast<const char*>(words), (cells + 7) / 8);
    last_found = nodes;
    if (++count >= cap) stop = CAP;
  }

  uint32_t random(uint32_t below) {  // splitmix64: the same on every platform
    uint64_t z = seed + 0x9e3779b97f4a7c15 * ++draws;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return uint32_t(((z ^ z >> 31) >> 32) * below >> 32);
  }
  uint64_t draws = 0;
};

}  // namespace checkers
