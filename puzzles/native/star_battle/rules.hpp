// Star Battle's rules: is this a puzzle, and is that a solution?
//
// The plain twin, which also words the errors, is puzzles/starcert_puzzles/families/star_battle/rules.py.
#pragma once
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "../grid.hpp"

namespace puzzles {

struct StarBattle {
  static constexpr int MAX_BOARDS = 16;      // as in limits.py
  static constexpr int MAX_STARS = 1000000;  // as in limits.py
  static constexpr char VOID_LABEL = '*';
  static constexpr char GIVEN_STAR = 'x';
  static constexpr char GIVEN_DOT = '.';

  int size = 0;   // the side of the grid
  int stars = 0;  // in each row, column and region
  int board_count = 0;
  unsigned boards_with_regions = 0;     // a bit for each board that is not regionless
  std::string_view boards[MAX_BOARDS];  // a label for each cell
  std::string_view givens;              // empty, or one of x, . and ? for each cell

  int cell_count() const { return size * size; }
  bool has_regions(int board) const { return (boards_with_regions >> board) & 1; }
};

namespace star_battle {

// The labels that we give to regions, in order.
constexpr std::string_view LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// Valid labels are ASCII, so a table with this many entries has one for each.
constexpr int LABEL_CODES = 128;
constexpr int label_code(char label) { return label & (LABEL_CODES - 1); }

// For each character: a bit of its own for a letter or digit, none for a void, and NOT_A_LABEL for the rest.
// The union over a board then counts its regions and finds a bad label, in one pass with no branch.
constexpr uint64_t NOT_A_LABEL = uint64_t{1} << 63;
inline constexpr std::array<uint64_t, 256> LABEL_BITS = [] {
  std::array<uint64_t, 256> bits{};
  int next_bit = 0;
  for (int c = 0; c < 256; c++) {
    bool is_label = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    bits[c] = is_label ? uint64_t{1} << next_bit++ : NOT_A_LABEL;
  }
  bits[StarBattle::VOID_LABEL] = 0;
  return bits;
}();

// The number of different labels, or 0 if a character is neither a label nor a void.
inline size_t count_labels(std::string_view board) {
  uint64_t labels = 0;
  for (unsigned char label : board) labels |= LABEL_BITS[label];
  return (labels & NOT_A_LABEL) ? 0 : std::popcount(labels);
}

// The boards must be equal in size.
inline bool have_same_voids(std::string_view board, std::string_view other) {
  uint8_t differ = 0;  // a byte, and no early return, so that the loop is vectorised
  for (size_t cell = 0; cell < board.size(); cell++) {
    differ |= (board[cell] == StarBattle::VOID_LABEL) != (other[cell] == StarBattle::VOID_LABEL);
  }
  return !differ;
}

// Writes the starred cells in reading order, and returns their number.
inline int list_stars(const uint8_t* packed, int cell_count, uint16_t* stars) {
  uint64_t words[MAX_CELLS / 64];
  int last_word = (cell_count - 1) / 64;
  words[last_word] = 0;  // the copy may not fill it
  std::memcpy(words, packed, packed_size(cell_count));
  int count = 0;
  for (int word = 0; word <= last_word; word++) {
    for (uint64_t bits = words[word]; bits; bits &= bits - 1) {  // each step clears the lowest bit
      stars[count++] = word * 64 + std::countr_zero(bits);
    }
  }
  return count;
}

// Each row has its stars and no column has too many. No star is on a void or touches another.
inline bool stars_fit_grid(const StarBattle& puzzle, const uint16_t* stars) {
  int side = puzzle.size;
  int per_unit = puzzle.stars;
  uint8_t in_column[MAX_SIDE] = {};
  uint64_t row_above = 0;
  for (int row = 0; row < side; row++) {
    uint64_t this_row = 0;
    for (int i = row * per_unit; i < (row + 1) * per_unit; i++) {
      int column = stars[i] - row * side;
      if (column < 0 || column >= side) return false;  // it is in another row, so some row has too many
      in_column[column]++;
      if (in_column[column] > per_unit) return false;
      if (puzzle.boards[0][stars[i]] == StarBattle::VOID_LABEL) return false;
      this_row |= uint64_t{1} << column;
    }
    uint64_t touched = (this_row << 1) | row_above | (row_above << 1) | (row_above >> 1);
    if (this_row & touched) return false;
    row_above = this_row;
  }
  return true;
}

// No region of any board has too many stars.
inline bool stars_fit_regions(const StarBattle& puzzle, const uint16_t* stars, int star_count) {
  int per_unit = puzzle.stars;
  for (int board = 0; board < puzzle.board_count; board++) {
    if (!puzzle.has_regions(board)) continue;
    uint8_t in_region[LABEL_CODES] = {};
    for (int i = 0; i < star_count; i++) {
      int region = label_code(puzzle.boards[board][stars[i]]);
      in_region[region]++;
      if (in_region[region] > per_unit) return false;
    }
  }
  return true;
}

inline bool agrees_with_givens(const StarBattle& puzzle, const uint8_t* packed) {
  for (size_t cell = 0; cell < puzzle.givens.size(); cell++) {
    char opposite = is_on(packed, cell) ? StarBattle::GIVEN_DOT : StarBattle::GIVEN_STAR;
    if (puzzle.givens[cell] == opposite) return false;
  }
  return true;
}

}  // namespace star_battle

// Sets `size` and `boards_with_regions`. Everything else in C++ relies on this having returned true.
inline bool validate(StarBattle& puzzle) {
  if (puzzle.board_count < 1) return false;
  if (puzzle.stars < 1 || puzzle.stars > StarBattle::MAX_STARS) return false;
  size_t cell_count = puzzle.boards[0].size();
  size_t side = 1;
  while (side < MAX_SIDE && side * side < cell_count) side++;
  if (side * side != cell_count) return false;

  for (int board = 0; board < puzzle.board_count; board++) {
    std::string_view labels = puzzle.boards[board];
    if (labels.size() != cell_count) return false;
    if (board > 0 && !star_battle::have_same_voids(labels, puzzle.boards[0])) return false;
    size_t regions = star_battle::count_labels(labels);
    if (regions != 1 && regions != side) return false;
    if (regions > 1) puzzle.boards_with_regions |= 1u << board;
  }
  puzzle.size = int(side);

  if (puzzle.givens.empty()) return true;
  if (puzzle.givens.size() != cell_count) return false;
  return puzzle.givens.find_first_not_of("x.?") == std::string_view::npos;
}

inline bool is_solution(const StarBattle& puzzle, const uint8_t* packed) {
  if (puzzle.stars > puzzle.size) return false;
  uint16_t stars[MAX_CELLS];
  int star_count = star_battle::list_stars(packed, puzzle.cell_count(), stars);
  if (star_count != puzzle.size * puzzle.stars) return false;

  // The total is right, so if no column or region has too many stars, none has too few.
  if (!star_battle::stars_fit_grid(puzzle, stars)) return false;
  if (!star_battle::stars_fit_regions(puzzle, stars, star_count)) return false;
  return star_battle::agrees_with_givens(puzzle, packed);
}

}  // namespace puzzles
