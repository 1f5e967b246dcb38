// Zip, by deciding the steps between cells. It is tested against the general enumerator.
//
// The steps that are taken form chains, and each end of a chain knows the other end and the nearest number along it. A
// step is ruled out if it would close a loop, or join two numbers that are not consecutive. Once every cell has all its
// steps and there is no loop, the chains are one path, with its numbers in order.
#pragma once
#include <array>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "../search.hpp"

namespace checkers::tuned {

struct Zip {
  int width, height;
  std::vector<int> numbers;  // cells, from 0
  std::vector<std::pair<int, int>> walls;
  std::vector<int> voids;
};

class ZipSearch {
 public:
  ZipSearch(const Zip& puzzle, Search& search)
      : search(search),
        offsets{1, puzzle.width, -1, -puzzle.width},
        area(puzzle.width * puzzle.height),
        last_number(int(puzzle.numbers.size())),
        path_length(area - int(puzzle.voids.size())),
        first_cell(puzzle.numbers[0]),
        number_at(area),
        variable_of(2 * area),
        levels(area) {
    cells = levels.data();
    for (int cell = 0; cell < area; cell++) cells[cell] = {0, 0, 2, 0, int16_t(cell), 1};
    for (int cell : puzzle.voids) cells[cell].lacking = 0;
    for (int cell = 0; cell < area; cell++) {
      if (cell % puzzle.width + 1 < puzzle.width) add_step(cell, RIGHT);
      if (cell + puzzle.width < area) add_step(cell, DOWN);
    }
    for (auto [a, b] : puzzle.walls) close(a, b == a + puzzle.width ? DOWN : RIGHT);
    for (int at = 0; at < last_number; at++) cells[puzzle.numbers[at]].nearest = number_at[puzzle.numbers[at]] = at + 1;
    cells[puzzle.numbers.front()].lacking = cells[puzzle.numbers.back()].lacking = 1;
  }

  void run() {
    for (int cell = 0; cell < area; cell++) {
      close_bad_steps(cell);
      changed.push_back(cell);
    }
    explore(0);
  }

 private:
  enum Direction { RIGHT, DOWN, LEFT, UP };
  static int back(int direction) { return direction ^ 2; }

  struct Cell {
    uint8_t open;     // a bit for each direction that is undecided
    uint8_t taken;    // likewise
    uint8_t lacking;  // how many more steps it needs
    // For the end of a chain, which may be one cell:
    uint8_t nearest;  // number along the chain, or 0
    int16_t other_end;
    int16_t length;
  };

  void add_step(int cell, int direction) {
    int other = cell + offsets[direction];
    if (!cells[cell].lacking || !cells[other].lacking) return;
    cells[cell].open |= 1 << direction;
    cells[other].open |= 1 << back(direction);
    variable_of[2 * cell + direction] = variables++;
  }

  INLINE void close(int cell, int direction) {
    int other = cell + offsets[direction];
    cells[cell].open &= ~(1 << direction);
    cells[other].open &= ~(1 << back(direction));
    changed.push_back(cell);
    changed.push_back(other);
  }

  INLINE bool may_join(int a, int b) const {
    const Cell &one = cells[a], &other = cells[b];
    if (one.other_end == b || !one.lacking || !other.lacking) return false;
    if (one.nearest && other.nearest && std::abs(one.nearest - other.nearest) != 1) return false;
    bool would_be_whole = is_finished_end(one.other_end, a) && is_finished_end(other.other_end, b);
    return !would_be_whole || one.length + other.length == path_length;
  }

  // Whether the far end of a chain takes no more steps, once its near end has one more.
  INLINE bool is_finished_end(int far, int near) const { return cells[far].lacking == (far == near); }

  INLINE void close_bad_steps(int cell) {
    for (unsigned open = cells[cell].open; open; open &= open - 1) {
      int direction = std::countr_zero(open);
      if (!may_join(cell, cell + offsets[direction])) close(cell, direction);
    }
  }

  // Every open step may be taken, since the ends of a chain are looked at whenever it grows.
  INLINE void take(int a, int direction) {
    int b = a + offsets[direction];
    Cell one = cells[a], other = cells[b];
    close(a, direction);
    cells[a].taken |= 1 << direction;
    cells[b].taken |= 1 << back(direction);
    cells[a].lacking--;
    cells[b].lacking--;
    for (auto [near, far] : {std::pair{one, other}, {other, one}}) {
      Cell& end = cells[near.other_end];
      end.other_end = far.other_end;
      end.length = int16_t(near.length + far.length);
      if (!near.nearest) end.nearest = far.nearest;
    }
    for (int cell : {a, b, int(one.other_end), int(other.other_end)}) close_bad_steps(cell);
  }

  // Whether every cell can still get its steps.
  INLINE bool propagate() {
    while (!changed.empty()) {
      int cell = changed.back();
      changed.pop_back();
      int spare = std::popcount(cells[cell].open) - cells[cell].lacking;
      if (spare < 0) {
        changed.clear();
        return false;
      }
      if (spare == 0 && cells[cell].open) take(cell, std::countr_zero(cells[cell].open));
    }
    return true;
  }

  // The end of a long chain with a number and little choice, since there a wrong step soon shows. -1 if all is decided.
  INLINE int best_cell() const {
    int best = -1, best_score = 1 << 30;
    for (int cell = 0; cell < area; cell++) {
      const Cell& here = cells[cell];
      if (!here.open) continue;
      int score =
          8 * std::popcount(here.open) + 16 * here.lacking - 12 * (here.nearest != 0) - std::min<int>(here.length, 12);
      if (score < best_score) {
        best = cell;
        best_score = score;
      }
    }
    return best;
  }

  // The position is the one at this depth in `levels`.
  HOT void explore(size_t depth) {
    while (propagate()) {
      int cell = best_cell();
      if (cell < 0) return add_solution();
      if (!search.spend_node()) return;
      unsigned open = cells[cell].open;
      for (int skipped = search.is_random() ? search.random_below(std::popcount(open)) : 0; skipped; skipped--) {
        open &= open - 1;
      }
      if (levels.size() < (depth + 2) * area) levels.resize(2 * (depth + 2) * area);
      cells = &levels[(depth + 1) * area];
      std::copy(cells - area, cells, cells);
      take(cell, std::countr_zero(open));
      explore(depth + 1);
      if (search.stopped()) return;
      cells = &levels[depth * area];
      close(cell, std::countr_zero(open));
    }
  }

  // It walks the path once more, as a test that shares nothing with the chains.
  void add_solution() {
    std::vector<uint64_t> words(variables / 64 + 1);
    int cell = first_cell, met = 1, length = 1;
    for (unsigned onward = cells[cell].taken; onward && length <= path_length; length++) {
      int direction = std::countr_zero(onward), next = cell + offsets[direction];
      int variable = direction < LEFT ? variable_of[2 * cell + direction] : variable_of[2 * next + back(direction)];
      words[variable / 64] |= uint64_t(1) << variable % 64;
      cell = next;
      met += number_at[cell] == met + 1;
      onward = cells[cell].taken & ~(1u << back(direction));
    }
    if (length != path_length || met != last_number || number_at[cell] != last_number) {
      throw std::runtime_error("the enumerator found a path that breaks the rules");
    }
    search.add_solution(words.data(), variables);
  }

  Search& search;
  std::array<int, 4> offsets;  // by direction
  int area, last_number, path_length, first_cell;
  std::vector<uint8_t> number_at;
  std::vector<int> variable_of;  // by cell, to the right and then down
  int variables = 0;
  std::vector<Cell> levels;  // a position for each decision
  Cell* cells;
  std::vector<int> changed;
};

}  // namespace checkers::tuned
