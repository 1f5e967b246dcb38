// The Python module of the Star Battle functions that run once for each puzzle, and that a profile showed to matter.
//
// Their plain twins, which say what each one means, are in puzzles/starcert_puzzles/families/star_battle/rules.py.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <string>
#include <utility>
#include <vector>

#include "areas.hpp"
#include "canonical_form.hpp"
#include "clean_rows.hpp"
#include "from_python.hpp"
#include "walls.hpp"

namespace nb = nanobind;
namespace star_battle = puzzles::star_battle;
using puzzles::StarBattle;
using star_battle::CleanRows;

namespace {

// For the functions whose answer doesn't depend on the star count.
StarBattle load_without_stars(nb::handle boards, nb::handle givens) {
  return star_battle::load(boards, /*stars=*/nb::int_(1), givens);
}

int valid_size(nb::handle boards, nb::handle stars, nb::handle givens) {
  StarBattle puzzle;
  return star_battle::try_load(boards, stars, givens, puzzle) ? puzzle.size : 0;
}

bool are_solutions(nb::handle boards, nb::handle stars, nb::handle givens, nb::bytes packed) {
  return puzzles::are_solutions(star_battle::load(boards, stars, givens), {packed.c_str(), packed.size()});
}

bool has_split_region(nb::handle boards) {
  return star_battle::has_split_region(load_without_stars(boards, /*givens=*/nb::str("")));
}

nb::bytes canonical_form(nb::handle boards, nb::handle givens) {
  std::string form = star_battle::canonical_form(load_without_stars(boards, givens));
  return nb::bytes(form.data(), form.size());
}

// Python passes these by position. From here on they go by name.
void init_clean_rows(CleanRows* self, nb::object puzzle_type, nb::object source_type, nb::object file,
                     nb::object extra_names, char delimiter, nb::object is_harmless, size_t column_count, int name,
                     int size, int stars, int answer, std::vector<int> boards, std::vector<int> extras,
                     std::vector<int> doubtful) {
  CleanRows::Book book{
      .puzzle_type = puzzle_type,
      .source_type = source_type,
      .file = file,
      .extra_names = extra_names,
      .delimiter = delimiter,
      .is_harmless = is_harmless,
  };
  CleanRows::Columns columns{
      .count = column_count,
      .name = name,
      .size = size,
      .stars = stars,
      .answer = answer,
      .boards = std::move(boards),
      .extras = std::move(extras),
      .doubtful = std::move(doubtful),
  };
  new (self) CleanRows(std::move(book), std::move(columns));
}

}  // namespace

NB_MODULE(_star_battle, m) {
  m.def("valid_size", valid_size, nb::arg().none(), nb::arg().none(), nb::arg().none());
  m.def("fill", star_battle::fill, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
        nb::arg().none(), nb::arg().none());
  m.def("are_solutions", are_solutions);
  m.def("has_split_region", has_split_region);
  m.def("board_from_walls", star_battle::board_from_walls);
  m.def("canonical_form", canonical_form);
  nb::set_leak_warnings(false);  // a reader that is abandoned part-way may outlive the interpreter
  nb::class_<CleanRows>(m, "CleanRows").def("__init__", init_clean_rows).def("read", &CleanRows::read);
}
