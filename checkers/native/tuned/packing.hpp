// Packing, by always covering the first empty cell. It is tested against the general enumerator.
//
// Cells are scanned along the page's short side. A *way* is one orientation of one kind of piece, anchored at its first
// cell. Which ways the cells ahead obstruct is looked up eight cells at a time, so no way is ever tried in vain.
#pragma once
#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "../search.hpp"
#include "cell_set.hpp"

namespace checkers::tuned {

struct Packing {
  using Places = std::vector<std::pair<int, int>>;  // rows and columns
  std::vector<std::string> page;
  std::vector<int> counts;                   // by kind
  std::vector<std::pair<int, Places>> ways;  // each with its kind
};

class PackingSearch {
 public:
  static constexpr size_t MOST_WAYS = 64;
  static constexpr int WINDOW = 64;  // cells from a way's first to its last

  PackingSearch(const Packing& puzzle, Search& search)
      : search(search),
        height(int(puzzle.page.size())),
        width(int(puzzle.page[0].size())),
        left(puzzle.counts),
        of_kind(left.size()) {
    is_usable = height * width <= CellSet::CAPACITY && puzzle.ways.size() <= MOST_WAYS;
    if (!is_usable) return;
    for (int row = 0; row < height; row++) {
      for (int column = 0; column < width; column++) {
        if (puzzle.page[row][column] == '.') page |= CellSet::of(cell_at(row, column));
      }
    }
    placements.resize(height * width * MOST_WAYS);
    for (const auto& [kind, places] : puzzle.ways) add_way(kind, places);
    number_placements();
  }

  bool is_usable;  // if not, the puzzle is too large for this search

  void run() {
    std::vector<int> sizes(left.size());
    for (const Way& way : ways) sizes[way.kind] = way.size;
    int area = 0;
    for (size_t kind = 0; kind < left.size(); kind++) area += left[kind] * sizes[kind];
    if (area == page.size()) explore(page, ~uint64_t(0));  // so a full page has used every piece
  }

 private:
  struct Way {
    int kind, size;
  };
  struct Placement {
    CellSet cells;
    int variable;
  };

  int cell_at(int row, int column) const { return width <= height ? row * width + column : column * height + row; }

  void add_way(int kind, const Packing::Places& places) {
    size_t way = ways.size();
    ways.push_back({kind, int(places.size())});
    of_kind[kind] |= uint64_t(1) << way;
    int rows = 0, columns = 0;
    for (auto [row, column] : places) {
      rows = std::max(rows, row + 1);
      columns = std::max(columns, column + 1);
    }
    CellSet example;
    for (int top = 0; top + rows <= height; top++) {
      for (int side = 0; side + columns <= width; side++) {
        CellSet cells;
        std::string reading_order;
        for (auto [row, column] : places) {
          cells |= CellSet::of(cell_at(top + row, side + column));
          reading_order.push_back(char((top + row) * width + side + column));
        }
        if (cells - page) continue;
        example = cells;
        fitting[cells.first()] |= uint64_t(1) << way;
        placements[cells.first() * MOST_WAYS + way].cells = cells;
        in_order.emplace_back(std::move(reading_order), cells.first() * MOST_WAYS + way);
      }
    }
    for (int anchor = example ? example.first() : 0; example;) note_obstacle(example.take_first() - anchor, way);
  }

  void note_obstacle(int offset, size_t way) {
    is_usable &= offset < WINDOW;
    if (!is_usable) return;
    if (obstructed.size() <= size_t(offset / 8)) obstructed.resize(offset / 8 + 1);
    for (int filled = 0; filled < 256; filled++)
      obstructed[offset / 8][filled] |= uint64_t(filled >> offset % 8 & 1) << way;
  }

  // Answer variables are the placements, sorted by their cells in reading order.
  void number_placements() {
    std::ranges::sort(in_order);
    for (size_t at = 0; at < in_order.size(); at++) placements[in_order[at].second].variable = int(at);
  }

  INLINE uint64_t ways_at(int cell, CellSet empty, uint64_t available) const {
    uint64_t possible = fitting[cell] & available;
    uint64_t filled = ~empty.from(cell);
    for (const std::array<uint64_t, 256>& table : obstructed) {
      possible &= ~table[filled & 255];
      filled >>= 8;
    }
    return possible;
  }

  // A decision is a node. The last way that is left at a cell is none.
  HOT void explore(CellSet empty, uint64_t available) {
    if (!empty) return add_solution();
    int cell = empty.first();
    for (uint64_t possible = ways_at(cell, empty, available); possible;) {
      int way = search.is_random() ? random_member(possible) : std::countr_zero(possible);
      possible &= ~(uint64_t(1) << way);
      if (possible && !search.spend_node()) return;
      int kind = ways[way].kind;
      const Placement& placement = placements[cell * MOST_WAYS + way];
      CellSet rest = empty - placement.cells;
      uint64_t still_available = left[kind] == 1 ? available & ~of_kind[kind] : available;
      if (rest && !ways_at(rest.first(), rest, still_available)) continue;
      left[kind]--;
      chosen.push_back(&placement);
      explore(rest, still_available);
      chosen.pop_back();
      left[kind]++;
      if (search.stopped()) return;
    }
  }

  int random_member(uint64_t set) {
    for (int skipped = search.random_below(std::popcount(set)); skipped; skipped--) set &= set - 1;
    return std::countr_zero(set);
  }

  void add_solution() {
    std::vector<uint64_t> words(in_order.size() / 64 + 1);
    CellSet covered;
    bool is_right = std::ranges::all_of(left, [](int count) { return count == 0; });
    for (const Placement* placement : chosen) {
      is_right &= !(covered & placement->cells);
      covered |= placement->cells;
      words[placement->variable / 64] |= uint64_t(1) << placement->variable % 64;
    }
    if (!is_right || covered != page) throw std::runtime_error("the enumerator found a packing that breaks the rules");
    search.add_solution(words.data(), int(in_order.size()));
  }

  Search& search;
  int height, width;
  CellSet page;
  std::vector<int> left;          // by kind
  std::vector<uint64_t> of_kind;  // its ways
  std::vector<Way> ways;
  std::array<uint64_t, CellSet::CAPACITY> fitting{};  // by cell: the ways that lie on the page from there
  std::vector<std::array<uint64_t, 256>> obstructed;  // for each eight cells ahead, by which are filled
  std::vector<Placement> placements;                  // by cell and way
  std::vector<std::pair<std::string, size_t>> in_order;
  std::vector<const Placement*> chosen;
};

}  // namespace checkers::tuned
