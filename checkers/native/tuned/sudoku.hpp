// Sudoku up to 9x9, with any units, as a set of possible cells for each symbol. It is tested against the general
// enumerator.
//
// It places a cell's only symbol and a unit's only place for a symbol. Where a symbol's places in one unit all lie in a
// second, the rest of the second loses it. Then it branches on a cell with two symbols, or else with the fewest.
#pragma once
#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "../search.hpp"
#include "cell_set.hpp"

namespace checkers::tuned {

constexpr int MOST_SYMBOLS = 9;

struct SudokuUnits {
  int side;
  std::vector<CellSet> units;
  std::vector<CellSet> peers;  // by cell: the others in its units
  CellSet all;

  SudokuUnits(int side, const std::vector<std::vector<int>>& cells_of_units) : side(side), peers(side * side) {
    for (const std::vector<int>& cells : cells_of_units) {
      CellSet unit;
      for (int cell : cells) unit |= CellSet::of(cell - 1);
      for (int cell : cells) peers.at(cell - 1) |= unit - CellSet::of(cell - 1);
      units.push_back(unit);
      all |= unit;
    }
  }
};

class SudokuSearch {
 public:
  SudokuSearch(const SudokuUnits& grid, std::string_view givens, Search& search)
      : grid(grid), givens(givens), search(search) {}

  void run() {
    Position position{.open = grid.all};
    for (int symbol = 0; symbol < grid.side; symbol++) position.places[symbol] = grid.all;
    for (int cell = 0; cell < int(givens.size()); cell++) {
      if (givens[cell] != '.' && !place(position, cell, givens[cell] - '1')) return;
    }
    explore(position);
  }

 private:
  struct Position {
    CellSet open;
    std::array<CellSet, MOST_SYMBOLS> places;   // by symbol. A cell that is filled stays among its symbol's
    std::array<CellSet, MOST_SYMBOLS> studied;  // what `places` were when their units were last looked at
  };

  INLINE bool place(Position& position, int cell, int symbol) const {
    if (!position.places[symbol].has(cell)) return false;
    CellSet alone = CellSet::of(cell);
    for (CellSet& places : position.places) places -= alone;
    position.places[symbol] = (position.places[symbol] | alone) - grid.peers[cell];
    position.open -= alone;
    return true;
  }

  // Places each cell's only symbol until there is none. Also gives the cells that have just two.
  INLINE bool fill_cells(Position& position, CellSet& pairs) const {
    while (true) {
      CellSet one, two, three;  // the cells with at least so many symbols
      for (CellSet places : position.places) {
        three |= two & places;
        two |= one & places;
        one |= places;
      }
      if (position.open - one) return false;
      CellSet singles = position.open - two;
      pairs = two - three;
      if (!singles) return true;
      position.open -= singles;
      for (CellSet& places : position.places) {
        CellSet own = places & singles, seen;
        for (CellSet rest = own; rest;) seen |= grid.peers[rest.take_first()];
        if (own & seen) return false;
        places -= seen;
      }
    }
  }

  // Looks at the units of one symbol in which something has changed.
  INLINE bool study(Position& position, int symbol) const {
    CellSet& places = position.places[symbol];
    CellSet lost = position.studied[symbol] ? position.studied[symbol] - places : grid.all;
    position.studied[symbol] = places;
    for (CellSet unit : grid.units) {
      CellSet here = places & unit;
      if (!here) return false;
      if (!(here & position.open) || !(lost & unit) || here.size() > 3) continue;
      int first = here.take_first();
      if (!here) {
        place(position, first, symbol);
        continue;
      }
      CellSet seen_by_all = grid.peers[first];
      while (here) seen_by_all = seen_by_all & grid.peers[here.take_first()];
      places -= seen_by_all;
    }
    return true;
  }

  INLINE bool propagate(Position& position, CellSet& pairs) const {
    for (bool has_changed = true; has_changed;) {
      if (!fill_cells(position, pairs)) return false;
      if (!position.open) return true;
      has_changed = false;
      for (int symbol = 0; symbol < grid.side; symbol++) {
        if (position.places[symbol] == position.studied[symbol]) continue;
        CellSet open = position.open;
        if (!study(position, symbol)) return false;
        has_changed |= open != position.open || position.places[symbol] != position.studied[symbol];
      }
    }
    return true;
  }

  INLINE unsigned symbols_at(const Position& position, int cell) const {
    unsigned symbols = 0;
    for (int symbol = 0; symbol < MOST_SYMBOLS; symbol++) symbols |= position.places[symbol].has(cell) << symbol;
    return symbols;
  }

  // Of those with the fewest symbols, the cell whose symbols have the most other places in its units.
  INLINE int best_cell(const Position& position, CellSet pairs) const {
    int best = 0, best_score = -(1 << 30);
    for (CellSet rest = pairs ? pairs : position.open; rest;) {
      int cell = rest.take_first(), score = 0;
      for (CellSet places : position.places) {
        if (places.has(cell)) score += (places & grid.peers[cell]).size() - 100;
      }
      if (score > best_score) {
        best = cell;
        best_score = score;
      }
    }
    return best;
  }

  HOT void explore(Position position) {
    for (CellSet pairs; !search.stopped() && propagate(position, pairs);) {
      if (!position.open) return add_solution(position);
      if (!search.spend_node()) return;
      int cell = best_cell(position, pairs);
      unsigned symbols = symbols_at(position, cell);
      for (int skipped = search.is_random() ? search.random_below(std::popcount(symbols)) : 0; skipped; skipped--) {
        symbols &= symbols - 1;
      }
      Position tried = position;
      place(tried, cell, std::countr_zero(symbols));
      explore(tried);
      position.places[std::countr_zero(symbols)] -= CellSet::of(cell);
    }
  }

  // It tests every rule first, in a way that shares nothing with the search.
  void add_solution(const Position& position) {
    std::array<uint64_t, 12> words{};
    CellSet filled;
    bool is_right = true;
    for (int symbol = 0; symbol < grid.side; symbol++) {
      CellSet places = position.places[symbol];
      for (CellSet unit : grid.units) is_right &= bool(places & unit);
      is_right &= !(filled & places) && places.size() == grid.side;
      filled |= places;
      while (places) {
        int cell = places.take_first(), variable = cell * grid.side + symbol;
        is_right &= givens[cell] == '.' || givens[cell] == '1' + symbol;
        words[variable / 64] |= uint64_t(1) << variable % 64;
      }
    }
    if (!is_right) throw std::runtime_error("the enumerator found a grid that breaks the rules");
    search.add_solution(words.data(), grid.side * grid.side * grid.side);
  }

  const SudokuUnits& grid;
  std::string_view givens;
  Search& search;
};

}  // namespace checkers::tuned
