// What plugs into the search. A propagator hides those of these functions that it has a use for.
//
// It may force literals, and then gives its reasons only when a conflict needs them. Or it may wait until nothing more
// is forced, and hand over clauses that the assignment breaks.
#pragma once
#include <vector>

#include "../proof/steps.hpp"
#include "assignment.hpp"
#include "journal.hpp"

namespace checkers::learning {

using proof::Rules;

// A clause, with the step of a proof that gives it.
struct Lemma {
  char kind;
  std::vector<int> step;
  std::vector<Literal> clause;
};

struct Propagator {
  INLINE void assigned(Literal) {}
  INLINE void unassigned(Literal) {}
  INLINE void went_back() {}

  // Each of these three calls its last argument with a literal that follows and its reason, and returns any conflict.
  Reason start(const Assignment&, auto) { return {}; }
  INLINE Reason follow(Literal, const Assignment&, auto) { return {}; }  // for each literal that becomes true
  INLINE Reason deduce(const Assignment&, auto) { return {}; }           // once all of those have been followed

  // For a reason that it gave: adds to `causes` the true literals that forced this one, or with NO_LITERAL that made
  // the conflict. Returns the fact that says so.
  static INLINE bool gave(Reason) { return false; }
  Fact explain(Reason, Literal, const Assignment&, std::vector<Literal>&, Journal&) { return NO_FACT; }

  // When nothing more is forced. If every variable has a value, it must object to any assignment that is no solution.
  void find_lemmas(const Assignment&, std::vector<Lemma>&) {}
};

}  // namespace checkers::learning
