// Every way to put stars on a small grid that has no regions, with a bit for each in every cell.
//
// A region's stars are then counted for hundreds of placements at once. The side's worth of regions share the grid's
// stars, so if each has at least its share, each has exactly that.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "../search.hpp"
#include "puzzles/native/star_battle/rules.hpp"

namespace checkers::arrays {

using puzzles::StarBattle;

class PlacementTable {
 public:
  static constexpr int LARGEST_SIDE = 10;

  // For other shapes a search is quicker than going through all placements.
  static bool suits(int side, int stars) {
    return (stars == 1 && side >= 5 && side <= 8) || (stars == 2 && side >= 9 && side <= LARGEST_SIDE);
  }

  PlacementTable(int side, int stars) : side(side), stars(stars) {
    for (unsigned row = 0; row < 1u << side; row++) {
      if (std::popcount(row) == stars && !(row & row >> 1)) rows.push_back(row);
    }
    Placement placement{};
    place_rows(placement, 0, 0, 0);
    blocks.resize((placements.size() + BLOCK_BITS - 1) / BLOCK_BITS * side * side);
    for (size_t at = 0; at < placements.size(); at++) {
      for_each_star(placements[at], [&](int cell) {
        blocks[at / BLOCK_BITS * side * side + cell].words[at % BLOCK_BITS / 64] |= uint64_t(1) << at % 64;
      });
    }
  }

  size_t size() const { return placements.size(); }

  // The puzzle has letters for labels, no voids and no givens, and some board has regions.
  HOT void run(const StarBattle& puzzle, Search& search) const {
    Regions regions(puzzle);
    for (size_t first = 0; first < placements.size(); first += BLOCK_BITS) {
      const Block* of_cell = &blocks[first / BLOCK_BITS * side * side];
      Block left;
      if (!(stars == 1 ? fitting<1>(regions, of_cell, left) : fitting<2>(regions, of_cell, left))) continue;
      for (int word = 0; word < BLOCK_WORDS; word++) {
        for (uint64_t rest = left.words[word]; rest; rest &= rest - 1) {
          uint64_t cells[2] = {};
          for_each_star(placements[first + 64 * word + std::countr_zero(rest)],
                        [&](int cell) { cells[cell / 64] |= uint64_t(1) << cell % 64; });
          search.add_solution(cells, side * side);
          if (search.stopped()) return;
        }
      }
    }
  }

 private:
  static constexpr int BLOCK_WORDS = 16, BLOCK_BITS = 64 * BLOCK_WORDS;
  using Placement = std::array<uint16_t, LARGEST_SIDE>;  // each row's columns

#if defined(__GNUC__)
  typedef uint64_t Lane __attribute__((vector_size(32), may_alias));
#else
  using Lane = uint64_t;
#endif
  static constexpr int LANES = BLOCK_BITS / 8 / sizeof(Lane);

  struct alignas(64) Block {
    uint64_t words[BLOCK_WORDS];

    INLINE const Lane* lanes() const { return reinterpret_cast<const Lane*>(words); }
  };

  // Those of all boards, the smallest first, since those rule out the most.
  struct Regions {
    static constexpr int MOST = StarBattle::MAX_BOARDS * LARGEST_SIDE;
    int count = 0;
    uint64_t cells[MOST][2];

    INLINE explicit Regions(const StarBattle& puzzle) {
      uint64_t unsorted[MOST][2];
      uint16_t keys[MOST];  // a region's size, and in the low byte its number
      for (int board = 0; board < puzzle.board_count; board++) {
        if (puzzle.has_regions(board)) add_board(puzzle.boards[board], unsorted);
      }
      for (int at = 0; at < count; at++) {
        keys[at] = uint16_t((std::popcount(unsorted[at][0]) + std::popcount(unsorted[at][1])) << 8 | at);
      }
      for (int at = 0; at < count; at++) {  // for so few, counting beats a sort, which has to branch
        int rank = 0;
        for (int other = 0; other < count; other++) rank += keys[other] < keys[at];
        std::copy_n(unsorted[at], 2, cells[rank]);
      }
    }

    // A region is the cells that agree with its first one in every bit of their labels.
    INLINE void add_board(std::string_view labels, uint64_t (*regions)[2]) {
      constexpr int LABEL_BITS = 7;
      constexpr uint64_t LOW_BITS = 0x0101010101010101, GATHER = 0x0102040810204080;
      uint64_t eights[16] = {}, with_bit[LABEL_BITS][2] = {};
      std::memcpy(eights, labels.data(), labels.size());
      for (size_t at = 0; 8 * at < labels.size(); at++) {
        for (int bit = 0; bit < LABEL_BITS; bit++) {
          with_bit[bit][at / 8] |= (eights[at] >> bit & LOW_BITS) * GATHER >> 56 << at % 8 * 8;
        }
      }
      for (uint64_t left[2] = {with_bit[6][0], with_bit[6][1]}; left[0] | left[1]; count++) {  // letters have bit 6
        char label = labels[left[0] ? std::countr_zero(left[0]) : 64 + std::countr_zero(left[1])];
        for (int half = 0; half < 2; half++) {
          uint64_t region = left[half];
          for (int bit = 0; bit < LABEL_BITS; bit++) region &= with_bit[bit][half] ^ (uint64_t(label >> bit & 1) - 1);
          left[half] ^= regions[count][half] = region;
        }
      }
    }
  };

  // Leaves the block's placements that give every region its stars. False if there is none.
  template <int STARS>
  static INLINE bool fitting(const Regions& regions, const Block* of_cell, Block& fit) {
    Lane left[LANES];
    for (Lane& lane : left) lane = ~Lane{};
    for (int at = 0; at < regions.count; at++) {
      Lane one[LANES] = {}, two[LANES] = {};      // the placements with at least so many stars in the region
      for (int half = 0; half < STARS; half++) {  // only the grids for two stars have over 64 cells
        for (uint64_t rest = regions.cells[at][half]; rest; rest &= rest - 1) {
          const Lane* starred = of_cell[64 * half + std::countr_zero(rest)].lanes();
          for (int lane = 0; lane < LANES; lane++) {
            if (STARS == 2) two[lane] |= one[lane] & starred[lane];
            one[lane] |= starred[lane];
          }
        }
      }
      Lane any{};
      for (int lane = 0; lane < LANES; lane++) any |= left[lane] &= STARS == 2 ? two[lane] : one[lane];
      uint64_t words[sizeof any / 8], in_all = 0;
      std::memcpy(words, &any, sizeof any);
      for (uint64_t word : words) in_all |= word;
      if (!in_all) return false;
    }
    std::memcpy(fit.words, left, sizeof left);
    return true;
  }

  template <class Visit>
  INLINE void for_each_star(const Placement& placement, Visit visit) const {
    for (int row = 0; row < side; row++) {
      for (unsigned rest = placement[row]; rest; rest &= rest - 1) visit(row * side + std::countr_zero(rest));
    }
  }

  // `once` and `twice` are the columns that have at least so many stars.
  void place_rows(Placement& placement, int row, unsigned once, unsigned twice) {
    if (row == side) return placements.push_back(placement);
    if (stars == 2 && row >= side - 2 && once != (1u << side) - 1) return;  // a column's two stars would touch
    unsigned above = row ? placement[row - 1] : 0;
    unsigned closed = (stars == 1 ? once : twice) | above | above << 1 | above >> 1;
    for (unsigned columns : rows) {
      if (columns & closed) continue;
      placement[row] = uint16_t(columns);
      place_rows(placement, row + 1, once | columns, twice | (once & columns));
    }
  }

  int side, stars;
  std::vector<unsigned> rows;  // the ways to fill one
  std::vector<Placement> placements;
  std::vector<Block> blocks;  // by block, and then by cell
};

}  // namespace checkers::arrays
