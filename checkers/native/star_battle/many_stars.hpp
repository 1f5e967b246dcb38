// The general Star Battle enumerator.
//
// After every decision, three kinds of deduction run until nothing changes: the placements of one
// unit (here), two adjacent lines (bands.hpp), and regions against lines (transport.hpp). Each only
// removes what no solution below this node can have. The search then branches, star or dot, in the
// unit with the fewest placements for the number of times that it has failed.
#pragma once
#include <array>
#include <memory>
#include <vector>

#include "bands.hpp"
#include "cells.hpp"
#include "puzzles/native/star_battle/rules.hpp"
#include "sweep.hpp"
#include "transport.hpp"

namespace checkers {

using puzzles::StarBattle;

// W words hold the grid, whose side is at most N.
template <int W, int N>
class ManyStars {
  using Set = Cells<W>;
  static constexpr int KINDS = 18;  // rows, columns, then each board's regions
  static constexpr int UNITS = KINDS * N;
  static constexpr int MOST_LISTED = 400;   // a unit with more placements is left alone
  static constexpr int LONGEST_REST = 8;    // counting rests longer each time that it finds nothing
  static constexpr float RECENCY = 1.002f;  // later failures weigh more

  struct Position {
    Set open, stars;
    Line lines[2][N];  // the open cells again, by row and by column
    int8_t need[UNITS];
    uint16_t ways[UNITS];
  };

 public:
  void run(const StarBattle& puzzle, Search& limits) {
    if (puzzle.stars > (puzzle.size + 1) / 2) return;  // they don't fit in a row
    search = &limits, per_unit = puzzle.stars;
    if (puzzle.size != n) lay_out(puzzle.size);
    if (path.size() < size_t(n * puzzle.stars + 2)) path.resize(n * puzzle.stars + 2);
    kinds = 2;
    for (int b = 0; b < puzzle.board_count; b++) add_board(puzzle.boards[b]);
    Position& root = path[0];
    root = whole;
    std::fill_n(root.need, kinds * N, puzzle.stars);
    std::fill_n(failures, kinds * N, 1.0f);
    std::fill_n(changed, kinds, whole.lines[0][0]);
    changed_bands[0] = changed_bands[1] = whole.lines[0][0];
    counting_wait = 0, counting_gap = 0, bump = 1;
    Set dots;
    for (int cell = 0; cell < n * n; cell++)
      if (puzzle.boards[0][cell] == '*' || (puzzle.givens.size() && puzzle.givens[cell] == '.')) dots.add(cell);
    dot(root, dots);
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
      if (puzzle.givens[cell] == 'x' && !star(root, cell)) return;
    explore(0);
  }

 private:
  void lay_out(int size) {
    n = size;
    whole = Position{};
    std::fill_n(units, 2 * N, Set{});
    for (int row = 0; row < n; row++)
      for (int column = 0; column < n; column++) {
        int cell = row * n + column;
        whole.open.add(cell);
        whole.lines[0][row] |= Line{1} << column, whole.lines[1][column] |= Line{1} << row;
        units[row].add(cell), units[N + column].add(cell);
        home[cell][0] = row, home[cell][1] = column;
        neighbors[cell] = only[cell] = Set{};
        only[cell].add(cell);
        for (int r = std::max(row - 1, 0); r <= std::min(row + 1, n - 1); r++)
          for (int c = std::max(column - 1, 0); c <= std::min(column + 1, n - 1); c++)
            if (r != row || c != column) neighbors[cell].add(r * n + c);
      }
  }

  void add_board(std::string_view board) {
    int8_t number[128];
    std::fill_n(number, 128, -1);
    std::fill_n(units + kinds * N, N, Set{});
    std::memset(slices[kinds - 2], 0, sizeof slices[0]);
    std::memset(spans[kinds - 2], 0, sizeof spans[0]);
    int regions = 0;
    for (int cell = 0; cell < n * n; cell++) {
      home[cell][kinds] = 0;
      if (board[cell] == '*') continue;
      int8_t& region = number[board[cell] & 127];
      if (region < 0) region = regions++;
      home[cell][kinds] = region;
      units[kinds * N + region].add(cell);
      for (int axis = 0; axis < 2; axis++) {
        slices[kinds - 2][axis][region][home[cell][axis]] |= Line{1} << home[cell][1 - axis];
        spans[kinds - 2][axis][region] |= Line{1} << home[cell][axis];
      }
    }
    if (regions > 1) kinds++;  // a single label adds no rule
  }

  INLINE void close(Position& at, int cell) {
    const uint8_t* in = home[cell];
    Line row = Line{1} << in[0], column = Line{1} << in[1];
    at.lines[0][in[0]] &= ~column, at.lines[1][in[1]] &= ~row;
    changed[0] |= row, changed[1] |= column;
    for (int kind = 2; kind < kinds; kind++) changed[kind] |= Line{1} << in[kind];
  }

  INLINE void dot(Position& at, const Set& cells) {
    for (int i = 0; i < W; i++) {
      uint64_t fresh = cells.word[i] & at.open.word[i];
      at.open.word[i] ^= fresh;
      while (fresh) close(at, i * 64 + pop_lowest(fresh));
    }
  }

  // The cells that a star here would close, and maybe the cell itself.
  INLINE Set shadow(const Position& at, int cell) const {
    Set closed = neighbors[cell];
    for (int kind = 0; kind < kinds; kind++) {
      int unit = kind * N + home[cell][kind];
      closed |= units[at.need[unit] == 1 ? unit : UNITS];
    }
    return closed;
  }

  HOT bool star(Position& at, int cell) {
    if (!at.open.has(cell)) return false;
    Set closed = shadow(at, cell) | only[cell];
    at.stars |= only[cell];
    for (int kind = 0; kind < kinds; kind++) at.need[kind * N + home[cell][kind]]--;
    dot(at, closed);
    return true;
  }

  // The ways to place one unit's stars; bit i stands for its open cell i.
  struct Placements {
    Set shadows[32], always_closed;
    Line later[32];  // cells after i that can be starred along with it
    Line used = 0, always_used = ~Line{0};
    int ways = 0;
    bool closing = true;

    INLINE void finish(Line chosen, Line last, const Set& closed) {
      if (!last) return;
      ways += std::popcount(last);
      used |= chosen | last;
      always_used &= chosen | (last & (last - 1) ? 0 : last);
      while (last && closing) closing = (always_closed &= closed | shadows[pop_lowest(last)]).any();
    }
    HOT void list(int need, Line chosen, Line free, const Set& closed) {
      while (free) {
        int i = pop_lowest(free);
        Line now = chosen | Line{1} << i, rest = free & later[i];
        if (need == 2)
          finish(now, rest, closed | shadows[i]);
        else if (std::popcount(rest) >= need - 1)
          list(need - 1, now, rest, closed | shadows[i]);
      }
    }
  };

  INLINE bool place(Position& at, int kind, int index) {
    int unit = kind * N + index, need = at.need[unit];
    if (!need) return true;
    Set open = at.open & units[unit];
    int size = open.count(), cells[32];
    if (size < need) return false;
    at.ways[unit] = estimate(size, need);
    if (size > 32 || (need > 1 && at.ways[unit] > MOST_LISTED)) return true;
    if (need > 1 && kind < 2 && room(at.lines[kind][index]) > need + 1) return true;  // too roomy to be worth it
    open.list(cells);
    if (need == 1) {
      if (size == 1) return star(at, cells[0]);
      Set closed = at.open;
      for (int i = 0; i < size; i++) {
        int cell = cells[i & 1 ? size - 1 - i / 2 : i / 2];  // far apart first, to give up early
        closed &= shadow(at, cell).without(only[cell]);
        if (!closed.any()) return true;
      }
      dot(at, closed);
      return true;
    }
    Placements& all = placements;
    all.used = 0, all.always_used = ~Line{0}, all.ways = 0, all.closing = true;
    all.always_closed = at.open;
    for (int i = 0; i < size; i++) {
      all.shadows[i] = shadow(at, cells[i]).without(only[cells[i]]);
      Line later = 0;
      for (int j = i + 1; j < size; j++) later |= Line(!all.shadows[i].has(cells[j])) << j;
      all.later[i] = later;
    }
    Line every = ~Line{0} >> (32 - size);
    all.list(need, 0, every, Set{});
    if (!all.ways) return false;
    at.ways[unit] = all.ways;
    for (Line unused = every & ~all.used; unused;) all.always_closed |= only[cells[pop_lowest(unused)]];
    dot(at, all.always_closed);
    changed[kind] &= ~(Line{1} << index);  // its own dots remove none of its placements
    for (Line forced = all.always_used; forced;)
      if (!star(at, cells[pop_lowest(forced)])) return false;
    return true;
  }

  static INLINE int estimate(int size, int need) {  // size choose need, capped
    static const auto table = [] {
      std::array<std::array<uint16_t, 17>, 65> made{};
      for (int s = 0; s <= 64; s++) {
        made[s][0] = 1;
        for (int k = 1; s && k <= 16; k++) made[s][k] = std::min(60000, made[s - 1][k] + made[s - 1][k - 1]);
      }
      return made;
    }();
    return table[std::min(size, 64)][need];
  }

  INLINE int cell_at(int axis, int line, int along) const { return axis ? along * n + line : line * n + along; }

  INLINE void dot_line(Position& at, int axis, int line, Line cells) {
    if (line < 0 || line >= n) return;
    for (cells &= at.lines[axis][line]; cells;) {
      int cell = cell_at(axis, line, pop_lowest(cells));
      at.open.remove(cell);
      close(at, cell);
    }
  }

  INLINE bool band(Position& at, int axis, int line) {
    int first_need = at.need[axis * N + line], second_need = at.need[axis * N + line + 1];
    if (!first_need || !second_need || first_need > 7 || second_need > 7) return true;
    Line first = at.lines[axis][line], second = at.lines[axis][line + 1];
    if (room(first | second) < first_need + second_need) return false;
    BandFacts facts = solve_band(first, second, first_need, second_need);
    if (!facts.possible) return false;
    dot_line(at, axis, line, ~facts.first);
    dot_line(at, axis, line + 1, ~facts.second);
    for (Line alone = facts.filled & (facts.first ^ facts.second); alone;) {
      int along = pop_lowest(alone);
      if (!star(at, cell_at(axis, line + (facts.second >> along & 1), along))) return false;
    }
    return true;
  }

  HOT bool count(Position& at, int kind, int axis) {
    Transport transport(n);
    for (int i = 0; i < n; i++)
      transport.supply[i] = at.need[kind * N + i], transport.demand[i] = at.need[axis * N + i];
    auto& slice = slices[kind - 2][axis];
    for (int region = 0; region < n; region++)
      if (at.need[kind * N + region])
        for (Line lines = spans[kind - 2][axis][region]; lines;) {
          int line = pop_lowest(lines);
          transport.connect(region, line, room(slice[region][line] & at.lines[axis][line]));
        }
    if (!transport.solve()) return false;
    Line idle[32];
    transport.find_idle(idle);
    for (int region = 0; region < n; region++)
      while (idle[region]) {
        int line = pop_lowest(idle[region]);
        dot_line(at, axis, line, slice[region][line]);
      }
    return true;
  }

  INLINE bool fail(int unit) {
    failures[unit] += bump;
    bump *= RECENCY;
    if (bump > 1e20f) {
      for (int i = 0; i < kinds * N; i++) failures[i] = failures[i] / bump + 1e-6f;
      bump = 1;
    }
    return false;
  }

  HOT bool propagate(Position& at) {
    for (;;) {
      bool busy = false;
      for (int kind = kinds - 1; kind >= 0; kind--)
        for (Line waiting = changed[kind]; waiting; busy = true) {
          int index = pop_lowest(waiting);
          changed[kind] &= ~(Line{1} << index);
          if (kind < 2) changed_bands[kind] |= Line{1} << index;
          if (!place(at, kind, index)) return fail(kind * N + index);
        }
      if (busy) continue;
      for (int axis = 0; axis < 2; axis++) {
        Line waiting = (changed_bands[axis] | changed_bands[axis] >> 1) & whole.lines[0][0] >> 1;
        for (changed_bands[axis] = 0; waiting;) {
          int line = pop_lowest(waiting);
          if (!band(at, axis, line)) return fail(axis * N + line) || fail(axis * N + line + 1);
        }
      }
      if (changed[0]) continue;
      if (counting_wait-- > 0) return true;
      for (int kind = 2; kind < kinds; kind++)
        for (int axis = 0; axis < 2; axis++)
          if (!count(at, kind, axis)) return counting_wait = counting_gap = 0, false;
      counting_wait = counting_gap = changed[0] ? 0 : std::min(counting_gap + 1, LONGEST_REST);
      if (!changed[0]) return true;
    }
  }

  // The next cell to decide, or -1 when every unit is full.
  INLINE int choose(const Position& at) {
    int best = -1, cells[N * N];
    float best_score = 0;
    for (int kind = kinds - 1; kind >= 0; kind--)
      for (int unit = kind * N; unit < kind * N + n; unit++) {
        if (!at.need[unit]) continue;
        float score = failures[unit] / at.ways[unit];
        if (search->seed) score *= 1 + search->random(1024) / 1024.0f;
        if (score > best_score) best = unit, best_score = score;
      }
    if (best < 0) return -1;
    int size = (at.open & units[best]).list(cells);
    if (search->seed) return cells[search->random(size)];
    int chosen = 0;  // the cell whose other units are tightest too
    best_score = 0;
    for (int i = 0; i < size; i++) {
      float score = 0;
      for (int kind = 0; kind < kinds; kind++) {
        int unit = kind * N + home[cells[i]][kind];
        score += failures[unit] / at.ways[unit];
      }
      if (score > best_score) chosen = i, best_score = score;
    }
    return cells[chosen];
  }

  // Where nearly every decision has led to a solution, deduction costs more than it saves.
  INLINE bool is_crowded(const Position& at) const {
    int most_stars = kinds > 2 ? 8 : 14;  // a sweep looks ahead in columns, but not in regions
    return search->count >= 100 && search->nodes < 6 * search->count && n * per_unit - at.stars.count() <= most_stars;
  }

  HOT void explore(int depth) {
    Position& at = path[depth];
    while (propagate(at)) {
      int cell = choose(at);
      if (cell < 0) return search->found(at.stars.word, n * n);
      if (is_crowded(at))
        if (Sweep<W, N, KINDS> sweep(n, kinds, at.lines[0], at.need, home, *search); sweep.fits())
          return sweep.run(at.stars);
      if (!search->spend()) return;
      star(path[depth + 1] = at, cell);
      explore(depth + 1);
      if (search->stopped()) return;
      std::fill_n(changed, kinds, 0);
      changed_bands[0] = changed_bands[1] = 0;
      at.open.remove(cell);
      close(at, cell);
    }
  }

  Search* search = nullptr;
  int n = 0, per_unit = 0, kinds = 0, counting_wait = 0, counting_gap = 0;
  Position whole;
  std::vector<Position> path;
  Set units[UNITS + 1], neighbors[N * N], only[N * N];  // the last unit stays empty
  uint8_t home[N * N][KINDS];                           // which unit of each kind holds the cell
  Line slices[16][2][N][N], spans[16][2][N];            // a region's cells in each line; the lines that it meets
  Line changed[KINDS], changed_bands[2];
  float failures[UNITS], bump = 1;
  Placements placements;
};

}  // namespace checkers
