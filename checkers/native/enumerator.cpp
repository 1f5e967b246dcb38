// The enumerators as a Python module. A whole batch is searched with the GIL released.
//
// A family supplies `load`, which reads a Python puzzle, and `enumerate`, which searches it. Each solution that is
// handed back is first checked against the rules in puzzles/native/, which share no logic with the search.
// The plain twins are in checkers/starcert_checkers/plain/.
#include <nanobind/nanobind.h>

#include <stdexcept>
#include <vector>

#include "attributes.hpp"
#include "python_search.hpp"
#include "star_battle/enumerate.hpp"
#include "star_battle/from_python.hpp"
#include "takuzu/enumerate.hpp"
#include "takuzu/from_python.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

// Returns (count, nodes, stop, packed solutions) for each puzzle. This is `Enumerate` in enumerator.py.
template <class Puzzle, auto load, auto enumerate>
nb::list search_batch(nb::list batch, uint64_t cap, uint64_t keep, uint64_t budget, uint64_t patience, uint64_t seed) {
  HeldAttributes held(batch.size());
  std::vector<Puzzle> loaded;
  loaded.reserve(batch.size());
  for (nb::handle puzzle : batch) loaded.push_back(load(puzzle, held));

  Limits limits{.cap = cap, .keep = keep, .budget = budget, .patience = patience, .seed = seed};
  return found_by_each(limits, loaded.size(), [&](size_t at, Search& search) {
    enumerate(loaded[at], search);
    if (!puzzles::are_solutions(loaded[at], search.packed)) {
      throw std::runtime_error("the enumerator found a placement that breaks the rules");
    }
  });
}

}  // namespace

NB_MODULE(_enumerator, m) {
  m.def("star_battle", search_batch<puzzles::StarBattle, star_battle::load, star_battle::enumerate>);
  m.def("takuzu", search_batch<puzzles::Takuzu, takuzu::load, takuzu::enumerate>);
}
