// The enumerators as a Python module. A whole batch is searched with the GIL released.
//
// A family supplies `load`, which reads a Python puzzle, and `enumerate`, which searches it. Each solution that is
// handed back is first checked against the rules in puzzles/native/, which share no logic with the search.
// The plain twins are in checkers/starcert_checkers/plain/.
#include <nanobind/nanobind.h>

#include <stdexcept>
#include <vector>

#include "attributes.hpp"
#include "python_polling.hpp"
#include "search.hpp"
#include "star_battle/enumerate.hpp"
#include "star_battle/from_python.hpp"
#include "takuzu/enumerate.hpp"
#include "takuzu/from_python.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

// False if it was interrupted.
template <auto enumerate, class Puzzle>
bool search_without_gil(const std::vector<Puzzle>& batch, std::vector<Search>& searches, Poller& poller) {
  nb::gil_scoped_release released;
  for (size_t i = 0; i < batch.size(); i++) {
    Search& search = searches[i];
    enumerate(batch[i], search);
    if (!puzzles::are_solutions(batch[i], search.packed)) {
      throw std::runtime_error("the enumerator found a placement that breaks the rules");
    }
    if (search.stop == INTERRUPTED || poller.should_stop()) return false;
  }
  return true;
}

// Returns (count, nodes, stop, packed solutions) for each puzzle. This is `Enumerate` in enumerator.py.
template <class Puzzle, auto load, auto enumerate>
nb::list search_batch(nb::list batch, uint64_t cap, uint64_t keep, uint64_t budget, uint64_t patience, uint64_t seed) {
  HeldAttributes held(batch.size());
  std::vector<Puzzle> loaded;
  loaded.reserve(batch.size());
  for (nb::handle puzzle : batch) loaded.push_back(load(puzzle, held));

  Poller poller(python_says_stop);
  Limits limits{
      .cap = cap,
      .keep = keep,
      .budget = budget,
      .patience = patience,
      .seed = seed,
      .poller = &poller,
  };
  std::vector<Search> searches(loaded.size(), Search(limits));
  if (!search_without_gil<enumerate>(loaded, searches, poller)) throw nb::python_error();

  nb::list results;
  for (const Search& search : searches) {
    nb::bytes packed(search.packed.data(), search.packed.size());
    results.append(nb::make_tuple(search.solution_count, search.nodes, int(search.stop), std::move(packed)));
  }
  return results;
}

}  // namespace

NB_MODULE(_enumerator, m) {
  m.def("star_battle", search_batch<puzzles::StarBattle, star_battle::load, star_battle::enumerate>);
  m.def("takuzu", search_batch<puzzles::Takuzu, takuzu::load, takuzu::enumerate>);
}
