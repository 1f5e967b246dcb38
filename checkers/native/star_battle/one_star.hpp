// One star on a grid up to 8 x 8, where a set of cells is one machine word.
//
// A star closes its neighbours and every unit (row, column or region) that holds it. Branch on the unit with the
// fewest open cells; nothing cleverer pays for itself at this size. Stars go only on open cells, so no unit gets two,
// and when every unit has one, that is a solution.
#pragma once
#include <array>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "../bits.hpp"
#include "../search.hpp"
#include "puzzles/native/star_battle/rules.hpp"

namespace checkers::star_battle {

using puzzles::StarBattle;

class OneStar {
 public:
  static constexpr int LARGEST_SIDE = 8;

  OneStar(const StarBattle& puzzle, Search& search) : search(search), cell_count(puzzle.cell_count()) {
    const EmptyGrid& grid = empty_grid(puzzle.size);
    std::memcpy(closed_by, grid.closed_by, sizeof closed_by);
    std::memcpy(units, grid.lines, sizeof grid.lines);
    unit_count = AXES * puzzle.size;
    open_at_start = ~CellSet{0} >> (MAX_CELLS - cell_count);
    for (int board = 0; board < puzzle.board_count; board++) add_board(puzzle.boards[board]);
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
      if (puzzle.givens[cell] == StarBattle::GIVEN_DOT) open_at_start &= ~bit64(cell);
      if (puzzle.givens[cell] == StarBattle::GIVEN_STAR) given_stars |= bit64(cell);
    }
  }

  void run() {
    CellSet open = open_at_start;
    if (close_around(given_stars, open)) explore(open, given_stars, units, unit_count);
  }

 private:
  using CellSet = uint64_t;
  static constexpr int MAX_CELLS = LARGEST_SIDE * LARGEST_SIDE;
  static constexpr int MAX_UNITS = (AXES + StarBattle::MAX_BOARDS) * LARGEST_SIDE;

  // The tables for a grid with no regions.
  struct EmptyGrid {
    CellSet closed_by[MAX_CELLS];
    CellSet lines[AXES * LARGEST_SIDE];  // the rows, and then the columns
  };

  static EmptyGrid make_empty_grid(int side) {
    EmptyGrid grid{};
    for (int star = 0; star < side * side; star++) {
      int row = star / side;
      int column = star % side;
      grid.lines[row] |= bit64(star);
      grid.lines[side + column] |= bit64(star);
      for (int cell = 0; cell < side * side; cell++) {
        int rows_apart = std::abs(cell / side - row);
        int columns_apart = std::abs(cell % side - column);
        bool shares_line = rows_apart == 0 || columns_apart == 0;
        bool touches_corner = rows_apart == 1 && columns_apart == 1;
        if (shares_line || touches_corner) grid.closed_by[star] |= bit64(cell);
      }
    }
    return grid;
  }

  static const EmptyGrid& empty_grid(int side) {
    static const auto by_side = [] {
      std::array<EmptyGrid, LARGEST_SIDE + 1> grids{};
      for (int each = 1; each <= LARGEST_SIDE; each++) grids[each] = make_empty_grid(each);
      return grids;
    }();
    return by_side[side];
  }

  void add_board(std::string_view labels) {
    using puzzles::star_battle::label_code;
    CellSet with_label[puzzles::star_battle::LABEL_CODES] = {};
    for (int cell = 0; cell < cell_count; cell++) with_label[label_code(labels[cell])] |= bit64(cell);
    CellSet& voids = with_label[label_code(StarBattle::VOID_LABEL)];
    open_at_start &= ~voids;
    voids = 0;  // they are no region

    int region_count = 0;
    for (CellSet unlisted = open_at_start; unlisted;) {
      CellSet region = with_label[label_code(labels[std::countr_zero(unlisted)])];
      units[unit_count + region_count] = region;
      region_count++;
      unlisted &= ~region;
    }
    if (region_count == 1) return;  // a single label adds no rule
    unit_count += region_count;
    for (int cell = 0; cell < cell_count; cell++) closed_by[cell] |= with_label[label_code(labels[cell])];
  }

  // Takes from `open` what these new stars close. False if one of them is not open when its turn comes.
  INLINE bool close_around(CellSet new_stars, CellSet& open) const {
    while (new_stars) {
      int cell = pop_lowest(new_stars);
      if (!has_bit(open, cell)) return false;
      open &= ~closed_by[cell];
    }
    return true;
  }

  // What one pass finds among the units that have no star yet.
  struct Survey {
    int starless_count = 0;
    int fewest_open = MAX_CELLS + 1;
    CellSet tightest = 0;  // the open cells of the first unit that has that few
    CellSet forced = 0;    // the cells that are the only open one in a unit
  };

  // Also copies the units with no star to `starless`, which may be the same array as `candidates`.
  // A branch here would often be mispredicted, so the loop has none.
  static INLINE Survey survey(CellSet open, CellSet stars, const CellSet* candidates, int count, CellSet* starless) {
    constexpr int NEVER_FEWEST = 2 * MAX_CELLS;
    Survey found;
    for (int i = 0; i < count; i++) {
      CellSet unit = candidates[i];
      CellSet cells = unit & open;
      bool has_star = (unit & stars) != 0;
      int choices = std::popcount(cells) + value_if(has_star, NEVER_FEWEST);
      starless[found.starless_count] = unit;  // the next unit overwrites it, unless it is counted
      found.starless_count += value_if(!has_star, 1);
      found.forced |= choices == 1 ? cells : 0;
      found.tightest = choices < found.fewest_open ? cells : found.tightest;
      found.fewest_open = choices < found.fewest_open ? choices : found.fewest_open;
    }
    return found;
  }

  // `candidates` includes every unit that has no star.
  HOT void explore(CellSet open, CellSet stars, const CellSet* candidates, int candidate_count) {
    CellSet starless[MAX_UNITS];
    while (true) {
      Survey found = survey(open, stars, candidates, candidate_count, starless);
      if (found.starless_count == 0) {
        search.add_solution(&stars, cell_count);
        return;
      }
      if (found.fewest_open == 0) return;  // a unit has no place for its star
      candidates = starless;
      candidate_count = found.starless_count;

      if (found.forced) {
        stars |= found.forced;
        if (!close_around(found.forced, open)) return;
        continue;
      }
      CellSet untried = found.tightest;
      for (int left = found.fewest_open; left > 1; left--) {
        if (!search.spend_node()) return;
        int cell = pop_lowest(untried);
        explore(open & ~closed_by[cell], stars | bit64(cell), candidates, candidate_count);
        if (search.stopped()) return;
      }
      // The last cell is no decision, and needs no recursion.
      stars |= untried;
      open &= ~closed_by[std::countr_zero(untried)];
    }
  }

  Search& search;
  int cell_count;
  int unit_count;
  CellSet open_at_start;
  CellSet given_stars = 0;
  CellSet closed_by[MAX_CELLS];  // what a star on each cell closes, itself included
  CellSet units[MAX_UNITS];
};

}  // namespace checkers::star_battle
