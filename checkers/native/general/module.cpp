// The general enumerators as a Python module. starcert_checkers/general.py describes the calls.
#include <nanobind/nanobind.h>

#include "../proof/from_python.hpp"
#include "../python_search.hpp"
#include "backtracker.hpp"
#include "learner.hpp"

namespace nb = nanobind;
using namespace checkers;
using namespace checkers::general;

namespace {

nb::tuple backtrack(const Rules& rules, uint64_t cap, uint64_t keep, uint64_t budget, uint64_t patience,
                    uint64_t seed) {
  return found_by({.cap = cap, .keep = keep, .budget = budget, .patience = patience, .seed = seed},
                  [&](Search& search) { Backtracker(rules, search).run(); });
}

nb::tuple learn(const Rules& rules, uint64_t cap, uint64_t keep, uint64_t budget, bool with_proof) {
  std::string proof;
  nb::tuple found = found_by({.cap = cap, .keep = keep, .budget = budget, .patience = budget}, [&](Search& search) {
    Journal journal(with_proof);
    Learner(rules, rules.shown, search, journal).run();
    if (with_proof && search.stop == EXHAUSTED) proof = journal.proof();
  });
  return nb::make_tuple(found, nb::bytes(proof.data(), proof.size()));
}

nb::tuple complete(const Rules& rules, nb::bytes packed, uint64_t budget) {
  if (8 * packed.size() < size_t(rules.shown)) throw nb::value_error("this is no packed solution of these rules");
  std::vector<Literal> assumed;
  for (int at = 0; at < rules.shown; at++) {
    assumed.push_back(packed.c_str()[at / 8] >> at % 8 & 1 ? positive(at + 1) : negative(at + 1));
  }
  return found_by({.cap = 1, .keep = 1, .budget = budget, .patience = budget}, [&](Search& search) {
    Journal journal(false);
    Learner(rules, rules.variables, search, journal).run(assumed);
  });
}

}  // namespace

NB_MODULE(_general, m) {
  // Once loaded, rules never change, so any number of searches may share them.
  nb::class_<Rules>(m, "LoadedRules").def("backtrack", backtrack).def("learn", learn).def("complete", complete);
  m.def("load", proof::load);
}
