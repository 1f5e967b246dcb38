// From a conflict to a clause that would have prevented it: the first unique implication point, as in any CDCL solver.
//
// Every literal is only ever replaced by the literals that forced it. So denying the clause propagates to the same
// conflict, which is just what a proof checker asks of a lemma.
#pragma once
#include <algorithm>
#include <vector>

#include "../bits.hpp"
#include "assignment.hpp"
#include "journal.hpp"

namespace checkers::learning {

// A Propagation has `values` and `clauses`, and can `explain` a reason.
template <class Propagation>
class Analysis {
 public:
  // The clause that was learnt last. Its first literal is the one that it forces, and its second the latest other.
  std::vector<Literal> clause;
  std::vector<Fact> rests_on;
  std::vector<int> involved;  // the variables that took part in the conflict

  Analysis(int variables, Propagation& state, Journal& journal)
      : state(state), values(state.values), journal(journal), marks(variables + 1), fixed_by(variables + 1, NO_FACT) {}

  // The conflict must have come after a decision.
  HOT void learn(Reason conflict, int now) {
    clause.assign(1, NO_LITERAL);
    rests_on.clear();
    involved.clear();
    int waiting = 0;  // marked literals of the last level
    int position = int(values.trail.size());
    Literal last = NO_LITERAL;
    for (Reason reason = conflict;; reason = values.of(last).reason) {
      if (reason.kind == Reason::CLAUSE) state.clauses.note_use(reason.index, now);
      causes.clear();
      rests_on.push_back(state.explain(reason, last, causes, journal));
      for (Literal cause : causes) waiting += take_in(cause);
      do {
        last = values.trail[--position];
      } while (marks[variable_of(last)] != IMPLIED);
      if (--waiting == 0) break;
    }
    clause[0] = opposite(last);
    shorten();
    for (int variable : marked) marks[variable] = UNSEEN;
    marked.clear();
  }

  // With no decision made: notes why each new literal holds, while its reason is still there.
  void note_fixed_literals() {
    for (; fixed < values.trail.size(); fixed++) {
      Literal literal = values.trail[fixed];
      fixed_by[variable_of(literal)] = note_at_root(values.of(literal).reason, literal);
    }
  }

  // A literal or a conflict that follows from fixed literals alone.
  Fact note_at_root(Reason reason, Literal forced) {
    if (!journal.is_kept) return NO_FACT;
    causes.clear();
    rests_on.assign(1, state.explain(reason, forced, causes, journal));
    for (Literal cause : causes) rests_on.push_back(fixed_by[variable_of(cause)]);
    return journal.add(Journal::NO_STEP, {}, rests_on);
  }

 private:
  enum Mark : uint16_t { UNSEEN, IMPLIED, NOT_IMPLIED };  // by the literals of the clause, and the fixed ones
  static constexpr int DEEPEST = 30;

  INLINE void mark(int variable, Mark as) {
    marks[variable] = as;
    marked.push_back(variable);
  }

  // Whether it is a new literal of the last level, which has to be replaced in its turn.
  INLINE bool take_in(Literal cause) {
    int variable = variable_of(cause);
    if (marks[variable] != UNSEEN) return false;
    mark(variable, IMPLIED);
    int level = values.of(cause).level;
    if (level == 0) {
      rests_on.push_back(fixed_by[variable]);
      return false;
    }
    involved.push_back(variable);
    if (level < values.level()) clause.push_back(opposite(cause));
    return level == values.level();
  }

  // Leaves out each literal that the others force.
  INLINE void shorten() {
    levels_in_clause = 0;
    for (Literal literal : clause) levels_in_clause |= bit64(values.of(literal).level % 64);
    auto is_spare = [&](Literal literal) { return causes_are_implied(opposite(literal), 0); };
    clause.erase(std::remove_if(clause.begin() + 1, clause.end(), is_spare), clause.end());
    auto by_level = [&](Literal a, Literal b) { return values.of(a).level < values.of(b).level; };
    if (clause.size() > 2)
      std::iter_swap(clause.begin() + 1, std::max_element(clause.begin() + 1, clause.end(), by_level));
  }

  bool causes_are_implied(Literal literal, int depth) {
    Reason reason = values.of(literal).reason;
    if (!reason || depth == DEEPEST) return false;
    size_t first = causes.size();
    Fact fact = state.explain(reason, literal, causes, journal);
    bool all = true;
    for (size_t at = first; all && at < causes.size(); at++) all = is_implied(causes[at], depth);
    causes.resize(first);
    if (all) rests_on.push_back(fact);
    return all;
  }

  INLINE bool is_implied(Literal literal, int depth) {
    int variable = variable_of(literal);
    if (marks[variable] == UNSEEN) {
      int level = values.of(literal).level;
      if (level == 0) rests_on.push_back(fixed_by[variable]);
      bool implied = level == 0 || (has_bit(levels_in_clause, level % 64) && causes_are_implied(literal, depth + 1));
      mark(variable, implied ? IMPLIED : NOT_IMPLIED);
    }
    return marks[variable] == IMPLIED;
  }

  Propagation& state;
  const Assignment& values;
  Journal& journal;
  std::vector<Mark> marks;  // by variable
  std::vector<int> marked;
  std::vector<Literal> causes;
  uint64_t levels_in_clause = 0;
  std::vector<Fact> fixed_by;  // by variable
  size_t fixed = 0;            // how many of the fixed literals have been noted
};

}  // namespace checkers::learning
