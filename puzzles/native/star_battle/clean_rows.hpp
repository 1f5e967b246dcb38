// Turns the clean rows of a CSV book straight into puzzles.
//
// This is a shortcut and nothing more. It stops at the first row that is in any way unusual, and leaves that one to
// puzzles/starcert_puzzles/formats/table.py, which defines the format and words every error.
#pragma once
#include <nanobind/nanobind.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>
#include <utility>
#include <vector>

#include "../python_text.hpp"
#include "from_python.hpp"

namespace puzzles::star_battle {

namespace nb = nanobind;

class CleanRows {
 public:
  // What is the same for every row.
  struct Book {
    nb::object puzzle_type;  // the Python class StarBattle
    nb::object source_type;  // the named tuple Source
    nb::object file;
    nb::object extra_names;
    char delimiter;
    nb::object is_harmless;  // given a column and its field, whether that is no rule
  };

  // Where each field is in a row.
  struct Columns {
    static constexpr int ABSENT = -1;

    size_t count;
    int name;
    int size;
    int stars;
    int answer;
    std::vector<int> boards;
    std::vector<int> extras;
    std::vector<int> doubtful;  // those of the extras in which even a short field may be a rule

    bool are_valid() const {
      auto in_range = [&](int column) { return column >= ABSENT && column < int(count); };
      if (boards.size() > StarBattle::MAX_BOARDS) return false;
      if (!std::ranges::all_of(std::array{name, size, stars, answer}, in_range)) return false;
      return std::ranges::all_of(boards, in_range) && std::ranges::all_of(extras, in_range);
    }
  };

  CleanRows(Book of_book, Columns its_columns) : book(std::move(of_book)), columns(std::move(its_columns)) {
    bool are_types = PyType_Check(book.puzzle_type.ptr()) && PyType_Check(book.source_type.ptr());
    if (!are_types || !columns.are_valid()) throw nb::value_error("not the layout of a book");
  }

  // The puzzles of the clean rows from `lines[start]` on, which is line `line_number` of the file.
  // `forced_stars`, unless it is 0, overrides a row's star count.
  // `manifest_stars` is 0 if the manifest gives no count.
  nb::list read(nb::list lines, size_t start, long line_number, long rows_before, int forced_stars,
                int manifest_stars) {
    nb::list puzzles;
    long row_number = rows_before + 1;
    for (size_t i = start; i < lines.size(); i++) {
      std::string_view line;
      if (!borrow_text(lines[i], line) || !is_plain(line)) break;
      if (!split_into_fields(line)) break;
      StarBattle puzzle;
      if (!read_puzzle(puzzle, forced_stars, manifest_stars)) break;
      puzzles.append(make_puzzle(puzzle, make_source(line_number, row_number)));
      line_number++;
      row_number++;
    }
    return puzzles;
  }

 private:
  static constexpr int MIN_SIDE = 4;  // a smaller board could be taken for a word
  static constexpr int MIN_SIDE_FOR_TWO_STARS = 8;
  static constexpr size_t MIN_GRID_LENGTH = 16;
  static constexpr int UNUSUAL = -1;

  // From a line to its fields.

  // Printable ASCII with no quotes, and not a comment.
  bool is_plain(std::string_view line) const {
    if (line.empty() || line[0] == '#') return false;
    uint8_t unusual = 0;  // bytes, and no branch in the loop, so that it is vectorised
    for (uint8_t c : line) {
      uint8_t is_control = (c < ' ') & (c != uint8_t(book.delimiter));
      uint8_t is_quote = (c == '"') | (c == '\'');
      uint8_t is_beyond_ascii = c > '~';
      unusual |= is_control | is_quote | is_beyond_ascii;
    }
    return !unusual;
  }

  // False if a field is padded with spaces, or there are too few or too many.
  bool split_into_fields(std::string_view line) {
    fields.clear();
    size_t start = 0;
    while (start <= line.size()) {
      std::string_view text = line.substr(start, line.find(book.delimiter, start) - start);
      if (text.starts_with(' ') || text.ends_with(' ')) return false;
      fields.push_back(text);
      start += text.size() + 1;
    }
    return fields.size() == columns.count;
  }

  std::string_view field(int column) const { return column == Columns::ABSENT ? std::string_view("") : fields[column]; }

  // 0 unless the whole field is a number.
  int number_in(int column) const {
    std::string_view text = field(column);
    const char* end = text.data() + text.size();
    int value = 0;
    return std::from_chars(text.data(), end, value).ptr == end ? value : 0;
  }

  // From the fields to a puzzle.

  // False if the row is unusual.
  bool read_puzzle(StarBattle& puzzle, int forced_stars, int manifest_stars) const {
    if (field(columns.name).empty()) return false;
    for (int column : columns.boards) {
      if (!field(column).empty()) puzzle.boards[puzzle.board_count++] = field(column);
    }
    puzzle.stars = 1;  // any valid count will do until the size is known
    if (!validate(puzzle) || puzzle.size < MIN_SIDE) return false;
    if (columns.size != Columns::ABSENT && number_in(columns.size) != puzzle.size) return false;
    for (int column : columns.extras) {
      if (!is_harmless(column)) return false;
    }

    int row_stars = stars_in_row(puzzle.size);
    if (row_stars == UNUSUAL) return false;
    if (forced_stars != 0) {
      puzzle.stars = forced_stars;
    } else if (row_stars != 0) {
      puzzle.stars = row_stars;
    } else if (manifest_stars != 0) {
      puzzle.stars = manifest_stars;
    } else if (could_have_more_stars(puzzle)) {
      return false;
    }
    return puzzle.stars >= 1 && puzzle.stars <= StarBattle::MAX_STARS;
  }

  bool is_harmless(int column) const {
    std::string_view text = field(column);
    bool may_have_a_sign = std::ranges::any_of(text, [](char c) { return c == '=' || c == '|' || c == '<' || c == '>'; });
    for (size_t i = 1; i < text.size(); i++) may_have_a_sign |= text[i] == 'x' && text[i - 1] <= '9';
    bool is_json = text.starts_with('[') || text.starts_with('{');
    bool is_short_text = text.size() < MIN_GRID_LENGTH && !may_have_a_sign && !is_json;
    if (is_short_text && std::ranges::count(columns.doubtful, column) == 0) return true;
    return book.is_harmless(column, to_python(text)).is(Py_True);
  }

  // An 8x8 grid has room for two stars a line in just two ways, which are mirror images.
  static bool could_have_more_stars(const StarBattle& puzzle) {
    if (puzzle.size != MIN_SIDE_FOR_TWO_STARS) return puzzle.size > MIN_SIDE_FOR_TWO_STARS;
    static constexpr std::array FIRST_COLUMNS{1, 5, 1, 5, 0, 4, 0, 4};  // each row's second star is two further on
    for (bool is_mirrored : {false, true}) {
      std::array<int, 128> stars_in_region{};
      for (int row = 0; row < 8; row++) {
        for (int column : {FIRST_COLUMNS[row], FIRST_COLUMNS[row] + 2}) {
          stars_in_region[puzzle.boards[0][row * 8 + (is_mirrored ? 7 - column : column)]]++;
        }
      }
      if (std::ranges::all_of(stars_in_region, [](int stars) { return stars % 2 == 0; })) return true;
    }
    return false;
  }

  // The star count that the row states, or else the one that its answer shows, or else 0. Or UNUSUAL.
  int stars_in_row(int side) const {
    int shown = stars_in_answer(side);
    if (shown == UNUSUAL || field(columns.stars).empty()) return shown;
    int stated = number_in(columns.stars);
    return stated >= 1 ? stated : UNUSUAL;
  }

  // The answer's stars for each row of the grid, or 0 if there is no answer. Or UNUSUAL.
  int stars_in_answer(int side) const {
    std::string_view answer = field(columns.answer);
    if (answer.empty()) return 0;
    if (int(answer.size()) != side * side) return UNUSUAL;
    int stars = 0;
    int dots = 0;
    for (char mark : answer) {
      stars += mark == 'x' ? 1 : 0;
      dots += mark == '.' ? 1 : 0;
    }
    if (stars + dots != side * side || stars % side != 0) return UNUSUAL;
    return stars / side;
  }

  // From a puzzle to Python objects. Their constructors are skipped, since they would only validate again.

  static nb::str to_python(std::string_view text) { return nb::str(text.data(), text.size()); }

  // Takes the result of a call to Python's C API, which is null after an error.
  static nb::object own_or_throw(PyObject* result) {
    if (!result) throw nb::python_error();
    return nb::steal(result);
  }

  template <class TextAt>
  static nb::object tuple_of_texts(size_t count, TextAt text_at) {
    nb::object tuple = own_or_throw(PyTuple_New(count));
    for (size_t i = 0; i < count; i++) PyTuple_SET_ITEM(tuple.ptr(), i, to_python(text_at(i)).release().ptr());
    return tuple;
  }

  // As tuple.__new__(Source, (file, line, row, extra_names, extra_values)).
  nb::object make_source(long line_number, long row_number) const {
    nb::object extra_values = tuple_of_texts(columns.extras.size(), [&](size_t i) { return field(columns.extras[i]); });
    nb::tuple items = nb::make_tuple(book.file, line_number, row_number, book.extra_names, extra_values);
    nb::tuple arguments = nb::make_tuple(std::move(items));
    auto* type = reinterpret_cast<PyTypeObject*>(book.source_type.ptr());
    return own_or_throw(PyTuple_Type.tp_new(type, arguments.ptr(), nullptr));
  }

  nb::object make_puzzle(const StarBattle& puzzle, nb::handle source) const {
    nb::object boards = tuple_of_texts(puzzle.board_count, [&](size_t i) { return puzzle.boards[i]; });
    nb::object answer = field(columns.answer).empty() ? nb::none() : nb::object(to_python(field(columns.answer)));

    auto* type = reinterpret_cast<PyTypeObject*>(book.puzzle_type.ptr());
    nb::object made = own_or_throw(PyType_GenericAlloc(type, 0));
    fill(made, boards, nb::int_(puzzle.stars), nb::int_(puzzle.size), to_python(""), to_python(field(columns.name)),
         answer, source);
    return made;
  }

  Book book;
  Columns columns;
  std::vector<std::string_view> fields;  // of the current row
};

}  // namespace puzzles::star_battle
