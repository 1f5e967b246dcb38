// Per-puzzle chores that a profile showed to matter. plain_chores.py says what each one means.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <vector>

#include "clean_rows.hpp"

namespace nb = nanobind;
using namespace puzzles;

namespace {

constexpr std::string_view LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// Connected areas, grown in reading order. An area is known by its first cell.
struct Areas {
  uint16_t parent[MAX_SIDE * MAX_SIDE];

  int first_of(int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
  }
  template <class Left, class Up>
  Areas(int n, Left joins_left, Up joins_up) {
    for (int row = 0, cell = 0; row < n; row++)
      for (int column = 0; column < n; column++, cell++) {
        int mine = column && joins_left(row, column) ? first_of(cell - 1) : cell;
        int above = row && joins_up(row, column) ? first_of(cell - n) : mine;
        parent[cell] = parent[std::max(mine, above)] = std::min(mine, above);
      }
  }
};

bool has_split_region(nb::handle boards) {
  StarBattle puzzle = require(boards, nb::int_(1), nb::str(""));
  int n = puzzle.size;
  for (int b = 0; b < puzzle.board_count; b++) {
    std::string_view board = puzzle.boards[b];
    Areas areas(n, [&](int r, int c) { return board[r * n + c] == board[r * n + c - 1]; },
                [&](int r, int c) { return board[r * n + c] == board[r * n + c - n]; });
    int pieces = 0;
    for (int cell = 0; cell < n * n; cell++) pieces += areas.parent[cell] == cell && board[cell] != '*';
    if (pieces > n && puzzle.with_regions >> b & 1) return true;
  }
  return false;
}

std::string board_from_walls(int n, std::string_view digits, std::string_view alphabet, int skip,
                             int down_from, bool down_by_column) {
  int per_digit = std::bit_width(alphabet.size()) - 1, each = n * (n - 1), total = 0;
  if (n < 1 || n > MAX_SIDE || per_digit < 1 || per_digit > 6 || digits.size() > 400 || skip < 0 || down_from < 0)
    throw nb::value_error("the walls do not fit the grid");
  uint8_t wall[2400];
  for (char digit : digits) {
    size_t value = alphabet.find(digit);
    if (value == alphabet.npos) throw nb::value_error("not a digit");
    for (int bit = per_digit; bit--;) wall[total++] = value >> bit & 1;
  }
  if (std::max(skip, down_from) > total - each) throw nb::value_error("the walls do not fit the grid");
  Areas areas(n, [&](int r, int c) { return !wall[skip + r * (n - 1) + c - 1]; },
              [&](int r, int c) { return !wall[down_from + (down_by_column ? c * (n - 1) + r - 1 : (r - 1) * n + c)]; });
  std::string board(n * n, ' ');
  size_t regions = 0;
  for (int cell = 0; cell < n * n; cell++) {
    if (areas.parent[cell] != cell) board[cell] = board[areas.parent[cell]];
    else if (regions < LABELS.size()) board[cell] = LABELS[regions++];
    else return "";
  }
  return board;
}

nb::bytes canonical_form(nb::handle boards, nb::handle givens) {
  StarBattle puzzle = require(boards, nb::int_(1), givens);
  int n = puzzle.size, cells = n * n, last = n - 1;
  std::string best, form;
  std::vector<std::string> turned(puzzle.board_count, std::string(cells, ' '));
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    int down = symmetry & 1 ? -n : n, across = symmetry & 2 ? -1 : 1;
    int corner = (symmetry & 1 ? last * n : 0) + (symmetry & 2 ? last : 0);
    if (symmetry & 4) std::swap(down, across);
    for (int b = 0; b < puzzle.board_count; b++) {
      char renamed[128] = {}, *out = turned[b].data();
      renamed['*'] = '*';
      for (int row = 0, regions = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
          char& label = renamed[puzzle.boards[b][corner + row * down + column * across] & 127];
          if (!label) label = LABELS[regions++];
          *out++ = label;
        }
    }
    std::sort(turned.begin(), turned.end());
    form.clear();
    for (const std::string& board : turned) form += board;
    for (size_t cell = 0; cell < puzzle.givens.size(); cell++)
      form += puzzle.givens[corner + int(cell) / n * down + int(cell) % n * across];
    if (!symmetry || form < best) best = form;
  }
  return nb::bytes(best.data(), best.size());
}

}  // namespace

NB_MODULE(_star_battle, m) {
  m.def("valid_size", [](nb::handle boards, nb::handle stars, nb::handle givens) {
    StarBattle puzzle;
    return load(boards, stars, givens, puzzle) ? puzzle.size : 0;
  }, nb::arg().none(), nb::arg().none(), nb::arg().none());
  m.def("are_solutions", [](nb::handle boards, nb::handle stars, nb::handle givens, nb::bytes packed) {
    return are_solutions(require(boards, stars, givens), {packed.c_str(), packed.size()});
  });
  m.def("has_split_region", has_split_region);
  m.def("board_from_walls", board_from_walls);
  m.def("canonical_form", canonical_form);
  nb::set_leak_warnings(false);  // a reader that is abandoned part-way may outlive the interpreter
  nb::class_<CleanRows>(m, "CleanRows")
      .def(nb::init<nb::object, nb::object, nb::object, nb::object, char, size_t, int, int, int, int, std::vector<int>,
                    std::vector<int>>())
      .def("read", &CleanRows::read);
}
