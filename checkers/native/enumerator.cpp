// The enumerators as a Python module. A whole batch is searched with the GIL released.
#include <nanobind/nanobind.h>

#include <vector>

#include "star_battle/enumerate.hpp"
#include "star_battle/from_python.hpp"
#include "takuzu/enumerate.hpp"
#include "takuzu/from_python.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

bool interrupted() {
  nb::gil_scoped_acquire gil;
  return PyErr_CheckSignals() < 0;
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
