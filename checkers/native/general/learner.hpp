// The general enumerator with learning (CDCL). It writes a proof as it goes.
//
// It shares its clauses, its analysis of conflicts and its journal with ../learning/, which is tuned for small grids.
// This one is for any rules and any size: weights, graphs, helpers, and a heap of variables with saved values.
#pragma once
#include <bit>
#include <span>
#include <vector>

#include "../learning/analysis.hpp"
#include "activity.hpp"
#include "pieces.hpp"
#include "propagation.hpp"
#include "solutions.hpp"

namespace checkers::general {

class Learner {
 public:
  // The search keeps the values of the first `kept` variables.
  Learner(const Rules& rules, int kept, Search& search, Journal& journal)
      : rules(rules),
        kept(kept),
        search(search),
        journal(journal),
        state(rules, /*keeps_choices=*/false),
        graphs(rules),
        analysis(rules.variables, state, journal),
        activity(rules.variables),
        last_value(rules.variables + 1) {
    state.undone = &undone;
    for (int variable = 1; variable <= rules.variables; variable++) last_value[variable] = negative(variable);
    for (const Rules::Count& count : rules.counts) {
      if (!count.exact || count.most != 1) continue;
      for (int number : count.literals) last_value[std::abs(number)] = literal_of(number);  // it says far more
    }
  }

  // Each conflict is a node. If the search ends as exhausted, the journal ends in a contradiction.
  void run(std::span<const Literal> assumed = {}) {
    Reason conflict = state.start();
    for (size_t at = 0; !conflict && at < assumed.size(); at++) {
      std::vector<Literal> unit{assumed[at]};
      conflict = state.add_clause(unit, NO_FACT, /*is_permanent=*/true, 0);
    }
    while (!search.stopped()) {
      if (!conflict) conflict = state.propagate();
      if (values.level() == 0) analysis.note_fixed_literals();
      if (conflict && values.level() == 0) {
        analysis.note_at_root(conflict, NO_LITERAL);
        return;
      }
      conflict = conflict ? learn_from(conflict) : go_on();
    }
  }

 private:
  static constexpr int RESTART_UNIT = 100;  // conflicts
  static constexpr int FIRST_CLAUSE_LIMIT = 4000;
  static constexpr int CLAUSE_LIMIT_STEP = 300;
  static constexpr int LEVELS_KEPT_FOR_GOOD = 3;
  static constexpr int LITERALS_PER_NODE = 1000;

  int now() const { return int(search.nodes); }

  // One step from an assignment without a conflict. Returns one if the step makes it.
  Reason go_on() {
    search.pass_time();
    std::vector<Cut> cuts = graphs.cuts(values, state.assignments);
    if (!cuts.empty()) return add_cuts(cuts);
    if (int(values.trail.size()) == rules.variables) return rule_out_solution();
    if (search.nodes >= next_restart) {
      restart();
    } else {
      state.decide(last_value[most_active()]);
    }
    return {};
  }

  Reason add_cuts(std::vector<Cut>& cuts) {
    for (Cut& cut : cuts) {
      int level = values.level();
      Reason conflict = state.add_clause(cut.clause, journal.add('k', cut.step, {}), /*is_permanent=*/false, now());
      if (conflict) return conflict;
      if (values.level() < level) {  // it does a conflict's work, and the other cuts are out of date
        search.spend_node();
        break;
      }
    }
    return {};
  }

  // The clause is the verifier's own "not this solution", so a proof needs no step for it.
  Reason rule_out_solution() {
    add_solution(rules, values, kept, search);
    // These clauses stay for good, so a long list of large solutions must use up the budget.
    for (int paid = LITERALS_PER_NODE; search.solution_count > 2 && paid <= rules.shown; paid += LITERALS_PER_NODE) {
      if (search.stopped() || !search.spend_node()) return {};
    }
    std::vector<Literal> clause;
    for (int variable = 1; variable <= rules.shown; variable++) {
      clause.push_back(values.is_true(positive(variable)) ? negative(variable) : positive(variable));
    }
    return state.add_clause(clause, NO_FACT, /*is_permanent=*/true, now());
  }

  Reason learn_from(Reason conflict) {
    if (!search.spend_node()) return {};
    analysis.learn(conflict, now());
    for (int variable : analysis.involved) activity.bump(variable);
    activity.decay();
    const std::vector<Literal>& clause = analysis.clause;
    uint64_t levels = 0;  // a clause on few levels ties few decisions together, and stays useful
    numbers.clear();
    for (Literal literal : clause) {
      levels |= uint64_t(1) << values.of(literal).level % 64;
      numbers.push_back(proof::number_of(literal));
    }
    bool is_permanent = std::popcount(levels) <= LEVELS_KEPT_FOR_GOOD;
    int added = state.clauses.add(clause, journal.add('l', numbers, analysis.rests_on), is_permanent, now());
    state.backtrack(clause.size() > 1 ? values.of(clause[1]).level : 0);
    state.assign(clause[0], {Reason::CLAUSE, added});
    return {};
  }

  // Some variable must be open.
  int most_active() {
    for (Literal literal : undone) {
      last_value[variable_of(literal)] = literal;
      activity.put_back(variable_of(literal));
    }
    undone.clear();
    while (!values.is_open(positive(activity.best()))) activity.remove_best();
    return activity.best();
  }

  // The gaps between restarts follow Luby's sequence, 1 1 2 1 1 2 4 ..., by Knuth's "reluctant doubling".
  void restart() {
    state.backtrack(0);
    if ((luby_round & -luby_round) == luby_gap) {
      luby_round++;
      luby_gap = 1;
    } else {
      luby_gap *= 2;
    }
    next_restart = search.nodes + RESTART_UNIT * luby_gap;
    if (state.clauses.removable() < clause_limit) return;
    state.clauses.halve();
    clause_limit += CLAUSE_LIMIT_STEP;
  }

  const Rules& rules;
  int kept;
  Search& search;
  Journal& journal;
  Propagation state;
  const Assignment& values = state.values;
  Graphs graphs;
  Analysis<Propagation> analysis;
  Activity activity;
  std::vector<Literal> last_value;  // by variable
  std::vector<Literal> undone;      // since the last decision
  uint64_t luby_round = 1;
  uint64_t luby_gap = 1;
  uint64_t next_restart = RESTART_UNIT;
  int clause_limit = FIRST_CLAUSE_LIMIT;
  std::vector<int> numbers;
};

}  // namespace checkers::general
