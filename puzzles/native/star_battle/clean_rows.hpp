// Turns the clean rows of a CSV book straight into puzzles.
//
// This is a shortcut and nothing more. It stops at the first row that is in any way unusual, and
// csv_book.py, which defines the format and words every error, reads that one.
#pragma once
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "from_python.hpp"

namespace puzzles {

namespace nb = nanobind;

class CleanRows {
 public:
  // A column of -1 is absent.
  CleanRows(nb::object puzzle_type, nb::object source_type, nb::object file, nb::object extra_names, char delimiter,
            size_t width, int name, int size, int stars, int answer, std::vector<int> boards, std::vector<int> extras)
      : puzzle_type(puzzle_type),
        source_type(source_type),
        file(file),
        extra_names(extra_names),
        delimiter(delimiter),
        width(width),
        name(name),
        size(size),
        stars(stars),
        answer(answer),
        boards(boards),
        extras(extras) {
    auto outside = [&](int column) { return column < -1 || column >= int(width); };
    if (!PyType_Check(puzzle_type.ptr()) || !PyType_Check(source_type.ptr()) || boards.size() > MAX_BOARDS ||
        std::ranges::any_of(std::array{name, size, stars, answer}, outside) || std::ranges::any_of(boards, outside) ||
        std::ranges::any_of(extras, outside))
      throw nb::value_error("not the layout of a book");
  }

  // `told` overrides a row's star count; `listed` is the manifest's, 0 if it has none, -1 if not yet known.
  nb::list read(nb::list lines, size_t start, long line, long row, int told, int listed) {
    nb::list made;
    for (std::string_view text; start < lines.size() && view(lines[start], text) && split(text); start++) {
      StarBattle puzzle;
      if (!interpret(puzzle, told, listed)) break;
      made.append(build(puzzle, line++, ++row));
    }
    return made;
  }

 private:
  std::string_view field(int column) const { return column < 0 ? std::string_view("") : fields[column]; }

  bool split(std::string_view text) {
    uint8_t odd = text.empty() || text[0] == '#';
    for (uint8_t c : text) odd |= ((c < ' ') & (c != uint8_t(delimiter))) | (c > '~') | (c == '"') | (c == '\'');
    fields.clear();
    for (size_t at = 0; !odd && at <= text.size(); at += fields.back().size() + 1) {
      fields.push_back(text.substr(at, text.find(delimiter, at) - at));
      odd = fields.back().starts_with(' ') || fields.back().ends_with(' ');
    }
    return !odd && fields.size() == width;
  }

  static int number(std::string_view text) {  // 0 unless it is plain
    int value = 0;
    return std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size() ? value : 0;
  }

  bool interpret(StarBattle& puzzle, int told, int listed) const {
    for (int column : boards)
      if (!field(column).empty()) puzzle.boards[puzzle.board_count++] = field(column);
    puzzle.stars = 1;
    if (field(name).empty() || !validate(puzzle) || puzzle.size < 4) return false;
    int n = puzzle.size, placed = 0, dots = 0;
    if (std::ranges::any_of(extras, [&](int column) { return int(field(column).size()) == n * n; })) return false;
    for (char c : field(answer)) placed += c == 'x', dots += c == '.';
    if (!field(answer).empty() && (int(field(answer).size()) != n * n || placed + dots != n * n || placed % n))
      return false;
    if ((size >= 0 && number(field(size)) != n) || (!field(stars).empty() && number(field(stars)) < 1)) return false;
    puzzle.stars = told                    ? told
                   : !field(stars).empty() ? number(field(stars))
                   : placed                ? placed / n
                   : listed                ? listed
                                           : n <= 8;
    return puzzle.stars >= 1 && puzzle.stars <= MAX_STARS;
  }

  static nb::str text_of(std::string_view text) { return nb::str(text.data(), text.size()); }

  nb::object build(const StarBattle& puzzle, long line, long row) const {
    nb::object texts = checked(PyTuple_New(puzzle.board_count)), values = checked(PyTuple_New(extras.size()));
    for (int b = 0; b < puzzle.board_count; b++)
      PyTuple_SET_ITEM(texts.ptr(), b, text_of(puzzle.boards[b]).release().ptr());
    for (size_t i = 0; i < extras.size(); i++)
      PyTuple_SET_ITEM(values.ptr(), i, text_of(field(extras[i])).release().ptr());
    nb::tuple place = nb::make_tuple(nb::make_tuple(file, line, row, extra_names, values));
    nb::object source = checked(PyTuple_Type.tp_new((PyTypeObject*)source_type.ptr(), place.ptr(), nullptr));
    nb::object made = checked(PyType_GenericAlloc((PyTypeObject*)puzzle_type.ptr(), 0));
    nb::object stored = field(answer).empty() ? nb::none() : nb::object(text_of(field(answer)));
    const nb::object contents[] = {
        texts, nb::int_(puzzle.stars), nb::int_(puzzle.size), text_of(""), text_of(field(name)), stored, source};
    static const auto slots = [] {
      std::array<PyObject*, 7> names{};
      int at = 0;
      for (const char* slot : {"boards", "stars", "size", "givens", "name", "answer", "source"})
        names[at++] = PyUnicode_InternFromString(slot);
      return names;
    }();
    for (size_t i = 0; i < slots.size(); i++) nb::setattr(made, slots[i], contents[i]);
    return made;
  }

  static nb::object checked(PyObject* made) {
    if (!made) throw nb::python_error();
    return nb::steal(made);
  }

  nb::object puzzle_type, source_type, file, extra_names;
  char delimiter;
  size_t width;
  int name, size, stars, answer;
  std::vector<int> boards, extras;
  std::vector<std::string_view> fields;
};

}  // namespace puzzles
