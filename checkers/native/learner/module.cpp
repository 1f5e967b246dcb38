// The general enumerators as a Python module. starcert_checkers/general.py describes the calls.
#include <nanobind/nanobind.h>

#include "../proof/from_python.hpp"
#include "../python_search.hpp"
#include "backtracker.hpp"
#include "bands.hpp"
#include "distinct_lines.hpp"
#include "learner.hpp"
#include "regions.hpp"
#include "star_order.hpp"
#include "usual_order.hpp"

namespace nb = nanobind;
using namespace checkers;
using namespace checkers::learning;

namespace {

using UsualLearner = Learner<UsualOrder, Graphs, DistinctLines>;
using StarLearner = Learner<StarOrder, Bands, Regions>;

nb::tuple backtrack(const Rules& rules, uint64_t cap, uint64_t keep, uint64_t budget, uint64_t patience,
                    uint64_t seed) {
  return found_by({.cap = cap, .keep = keep, .budget = budget, .patience = patience, .seed = seed},
                  [&](Search& search) { Backtracker(rules, search).run(); });
}

nb::tuple learn(const Rules& rules, uint64_t cap, uint64_t keep, uint64_t budget, bool with_proof,
                bool is_star_battle) {
  std::string proof;
  nb::tuple found = found_by({.cap = cap, .keep = keep, .budget = budget, .patience = budget}, [&](Search& search) {
    Journal journal(with_proof);
    if (is_star_battle && StarGrid(rules).is_worth_it()) {
      StarLearner(rules, rules.shown, search, journal).run();
    } else {
      UsualLearner(rules, rules.shown, search, journal).run();
    }
    if (with_proof && search.stop == EXHAUSTED) proof = journal.proof();
  });
  return nb::make_tuple(found, nb::bytes(proof.data(), proof.size()));
}

nb::tuple complete(const Rules& rules, nb::bytes packed, uint64_t budget) {
  if (8 * packed.size() < size_t(rules.shown)) throw nb::value_error("this is no packed solution of these rules");
  std::vector<int> assumed;
  for (int at = 0; at < rules.shown; at++) {
    assumed.push_back(packed.c_str()[at / 8] >> at % 8 & 1 ? at + 1 : -at - 1);
  }
  return found_by({.cap = 1, .keep = 1, .budget = budget, .patience = budget}, [&](Search& search) {
    Journal journal(false);
    UsualLearner(rules, rules.variables, search, journal).run(assumed);
  });
}

}  // namespace

NB_MODULE(_general, m) {
  // Once loaded, rules never change, so any number of searches may share them.
  nb::class_<Rules>(m, "LoadedRules").def("backtrack", backtrack).def("learn", learn).def("complete", complete);
  m.def("load", proof::load);
}
