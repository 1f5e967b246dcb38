// One form for all the puzzles that differ only by a turn, a reflection, their labels or the order of their boards.
//
// Take each of the square's eight symmetries, name the regions in order of first appearance, and sort the boards.
// Equivalent puzzles give the same eight texts, so the least of them is the same too.
#pragma once
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules.hpp"

namespace puzzles::star_battle {

// One of the eight orders in which a square can be read.
class Symmetry {
 public:
  static constexpr int COUNT = 8;

  // The three bits of `number` are three independent choices.
  Symmetry(int number, int side) : row_step(side) {
    bool bottom_up = number & 1;
    bool right_to_left = number & 2;
    bool transposed = number & 4;
    if (bottom_up) {
      first_cell += (side - 1) * side;
      row_step = -side;
    }
    if (right_to_left) {
      first_cell += side - 1;
      column_step = -1;
    }
    if (transposed) std::swap(row_step, column_step);
  }

  // The cell of the original that the image has at this place.
  int source_of(int row, int column) const { return first_cell + row * row_step + column * column_step; }

 private:
  int first_cell = 0;
  int row_step;
  int column_step = 1;
};

inline void write_relabelled_image(std::string_view board, int side, Symmetry symmetry, char* out) {
  char new_labels[LABEL_CODES] = {};
  new_labels[label_code(StarBattle::VOID_LABEL)] = StarBattle::VOID_LABEL;
  int labels_used = 0;
  for (int row = 0; row < side; row++) {
    for (int column = 0; column < side; column++) {
      char& label = new_labels[label_code(board[symmetry.source_of(row, column)])];
      if (!label) label = LABELS[labels_used++];
      *out++ = label;
    }
  }
}

// Whether a board's image would come after `bound`, which nearly always shows within a few cells.
inline bool comes_after(std::string_view board, int side, Symmetry symmetry, const char* bound) {
  char new_labels[LABEL_CODES] = {};
  new_labels[label_code(StarBattle::VOID_LABEL)] = StarBattle::VOID_LABEL;
  int labels_used = 0;
  for (int row = 0; row < side; row++) {
    for (int column = 0; column < side; column++, bound++) {
      char& label = new_labels[label_code(board[symmetry.source_of(row, column)])];
      if (!label) label = LABELS[labels_used++];
      if (label != *bound) return label > *bound;
    }
  }
  return false;
}

inline void append_image(std::string_view givens, int side, Symmetry symmetry, std::string& out) {
  for (int row = 0; row < side; row++) {
    for (int column = 0; column < side; column++) out += givens[symmetry.source_of(row, column)];
  }
}

inline std::string canonical_form(const StarBattle& puzzle) {
  std::string least;
  std::string form;
  std::vector<std::string> images(puzzle.board_count, std::string(puzzle.cell_count(), ' '));
  for (int number = 0; number < Symmetry::COUNT; number++) {
    Symmetry symmetry(number, puzzle.size);
    auto is_later = [&](std::string_view board) { return comes_after(board, puzzle.size, symmetry, least.data()); };
    if (number > 0 && std::all_of(&puzzle.boards[0], &puzzle.boards[0] + puzzle.board_count, is_later)) continue;
    for (int board = 0; board < puzzle.board_count; board++) {
      write_relabelled_image(puzzle.boards[board], puzzle.size, symmetry, images[board].data());
    }
    std::sort(images.begin(), images.end());
    form.clear();
    for (const std::string& image : images) form += image;
    if (!puzzle.givens.empty()) append_image(puzzle.givens, puzzle.size, symmetry, form);
    if (number == 0 || form < least) least = form;
  }
  return least;
}

}  // namespace puzzles::star_battle
