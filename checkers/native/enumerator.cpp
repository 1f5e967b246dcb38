// The enumerators as a Python module. A whole batch is searched with the GIL released.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include <vector>

#include "puzzles/native/star_battle/from_python.hpp"
#include "star_battle/enumerate.hpp"
#include "takuzu/enumerate.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

bool interrupted() {
  nb::gil_scoped_acquire gil;
  return PyErr_CheckSignals() < 0;
}

// The attributes that a puzzle's views point into, held so that no other thread can free them.
using Held = std::vector<nb::object>;

nb::handle hold(Held& held, nb::handle puzzle, nb::handle name) {
  return held.emplace_back(nb::getattr(puzzle, name));
}

nb::handle interned(const char* name) { return PyUnicode_InternFromString(name); }

StarBattle load_star_battle(nb::handle puzzle, Held& held) {
  static nb::handle boards = interned("boards"), stars = interned("stars"), givens = interned("givens");
  return puzzles::require(hold(held, puzzle, boards), nb::getattr(puzzle, stars), hold(held, puzzle, givens));
}

puzzles::Takuzu load_takuzu(nb::handle source, Held& held) {
  static nb::handle givens = interned("givens");
  puzzles::Takuzu puzzle;
  std::tie(puzzle.width, puzzle.height) = nb::cast<std::pair<int, int>>(source.attr("shape"));
  puzzle.distinct_lines = nb::cast<bool>(source.attr("distinct_lines"));
  for (nb::handle link : nb::object(source.attr("links"))) {
    auto [first, second, same] = nb::cast<std::tuple<int, int, bool>>(link);
    puzzle.links.push_back({first, second, same});
  }
  if (!puzzles::view(hold(held, source, givens), puzzle.givens) || !validate(puzzle))
    throw nb::value_error("not a valid Takuzu");
  return puzzle;
}

// Returns (count, nodes, stop, packed solutions) for each puzzle.
template <auto load>
nb::list search_all(nb::list batch, uint64_t cap, uint64_t keep, uint64_t budget, uint64_t patience, uint64_t seed) {
  Held held;
  std::vector<decltype(load(batch, held))> loaded;
  held.reserve(2 * batch.size()), loaded.reserve(batch.size());
  for (nb::handle puzzle : batch) loaded.push_back(load(puzzle, held));
  Search limits;
  limits.cap = cap, limits.keep = keep, limits.budget = budget, limits.patience = patience;
  limits.seed = seed, limits.interrupted = interrupted;
  std::vector<Search> searches(loaded.size(), limits);
  bool stopped = false;
  {
    nb::gil_scoped_release released;
    for (size_t i = 0, unpolled = 0; i < loaded.size() && !stopped; i++) {
      enumerate(loaded[i], searches[i]);
      if (!are_solutions(loaded[i], searches[i].packed))
        throw std::runtime_error("the enumerator found a placement that breaks the rules");
      stopped = searches[i].stop == INTERRUPTED;
      if (!stopped && (unpolled += searches[i].nodes) > 30000) unpolled = 0, stopped = interrupted();
    }
  }
  if (stopped) throw nb::python_error();
  nb::list found;
  for (const Search& search : searches)
    found.append(nb::make_tuple(search.count, search.nodes, int(search.stop),
                                nb::bytes(search.packed.data(), search.packed.size())));
  return found;
}

}  // namespace

NB_MODULE(_enumerator, m) {
  m.def("star_battle", search_all<load_star_battle>);
  m.def("takuzu", search_all<load_takuzu>);
}
