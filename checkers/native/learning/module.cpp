// The learning enumerator as a Python module.
#include <nanobind/nanobind.h>

#include "../proof/from_python.hpp"
#include "../python_polling.hpp"
#include "learner.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

// `side` and `stars` are a Star Battle's, for its bands, or else 0. See `search` in learning.py.
nb::tuple search(nb::handle source, int side, int stars, uint64_t cap, uint64_t budget, bool with_proof) {
  proof::Rules rules = proof::load(source);
  if (rules.version != 1) throw nb::value_error("this enumerator knows only the counts of format 1");
  bool has_bands = side >= 2 && side <= MAX_SIDE && side * side == rules.variables && stars >= 1 && stars <= side &&
                   int(rules.counts.size()) >= side * side + 1;
  Poller poller(python_says_stop);
  Search search({.cap = cap, .keep = cap, .budget = budget, .patience = budget, .seed = 0, .poller = &poller});
  std::string proof;
  {
    nb::gil_scoped_release released;
    learning::Journal journal(with_proof);
    learning::Learner(rules, has_bands ? learning::StarGrid{side, stars} : learning::StarGrid{}, search, journal).run();
    if (with_proof && search.stop == EXHAUSTED) proof = journal.proof();
  }
  if (search.stop == INTERRUPTED) throw nb::python_error();
  nb::bytes packed(search.packed.data(), search.packed.size());
  nb::tuple found = nb::make_tuple(search.solution_count, search.nodes, int(search.stop), packed);
  return nb::make_tuple(found, nb::bytes(proof.data(), proof.size()));
}

}  // namespace

NB_MODULE(_learning, m) { m.def("search", search); }
