// The enumerator that learns a clause from each conflict (CDCL), and so writes a proof as it goes.
//
// It works from the verifier's reading of the rules, and shares nothing with the encoders or their solvers.
// The parts, in the order in which to read them:
//
//   assignment.hpp   values and reasons
//   propagator.hpp   what plugs in: counts, graphs and distinct_lines, and Star Battle's bands and regions
//   propagation.hpp  runs those, and clauses.hpp
//   analysis.hpp     the clause that a conflict teaches
//   usual_order.hpp  what to decide next; star_order.hpp is Star Battle's
//   journal.hpp      the proof
#pragma once
#include <bit>
#include <span>
#include <vector>

#include "analysis.hpp"
#include "counts.hpp"
#include "propagation.hpp"
#include "solutions.hpp"

namespace checkers::learning {

template <class Order, class... Propagators>
class Learner {
 public:
  // The search keeps the values of the first `kept` variables.
  Learner(const Rules& rules, int kept, Search& search, Journal& journal)
      : rules(rules),
        kept(kept),
        search(search),
        journal(journal),
        state(rules),
        analysis(rules.variables, state, journal) {}

  // Each conflict is a node. If the search ends as exhausted, the journal ends in a contradiction.
  void run(std::span<const int> assumed = {}) {
    Reason conflict = start(assumed);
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
  using State = Propagation<Counts</*leaves_clauses=*/true>, Propagators..., Order>;

  static constexpr int LEVELS_KEPT_FOR_GOOD = 3;
  static constexpr int LITERALS_PER_NODE = 1000;

  int now() const { return int(search.nodes); }

  Reason start(std::span<const int> assumed) {
    for (const Rules::Count& count : rules.counts) {
      if (Reason conflict = has_clause(count) ? state.add_rule(count.literals) : Reason{}) return conflict;
    }
    for (int number : assumed) {
      if (Reason conflict = state.add_rule({number})) return conflict;
    }
    return state.start();
  }

  // One step from an assignment without a conflict. Returns one if the step makes it.
  Reason go_on() {
    search.pass_time();
    std::vector<Lemma> lemmas = state.lemmas();
    if (!lemmas.empty()) return add_lemmas(lemmas);
    if (int(values.trail.size()) == rules.variables) return rule_out_solution();
    if (search.nodes >= next_restart) {
      restart();
    } else {
      state.decide(order.next_decision(values));
    }
    return {};
  }

  Reason add_lemmas(std::vector<Lemma>& lemmas) {
    for (Lemma& lemma : lemmas) {
      int level = values.level();
      Fact fact = journal.add(lemma.kind, lemma.step, {});
      if (Reason conflict = state.add_clause(lemma.clause, fact, /*is_permanent=*/false, now())) return conflict;
      if (values.level() < level) {  // it does a conflict's work, and the other lemmas are out of date
        search.spend_node();
        break;
      }
    }
    return {};
  }

  // The verifier's own "not this solution" is this clause or a part of it, so a proof needs no step for it.
  Reason rule_out_solution() {
    add_solution(rules, values, kept, search);
    // These clauses stay for good, so a long list of large solutions must use up the budget.
    for (int paid = LITERALS_PER_NODE; search.solution_count > 2 && paid <= rules.shown; paid += LITERALS_PER_NODE) {
      if (search.stopped() || !search.spend_node()) return {};
    }
    numbers.clear();
    for (int variable = 1; variable <= rules.shown; variable++) {
      numbers.push_back(values.is_true(positive(variable)) ? -variable : variable);
    }
    return state.add_rule(numbers);
  }

  Reason learn_from(Reason conflict) {
    if (!search.spend_node()) return {};
    analysis.learn(conflict, now());
    order.note_conflict(analysis.involved, values);
    const std::vector<Literal>& clause = analysis.clause;
    uint64_t levels = 0;  // a clause on few levels ties few decisions together, and stays useful
    numbers.clear();
    for (Literal literal : clause) {
      levels |= bit64(values.of(literal).level % 64);
      numbers.push_back(proof::number_of(literal));
    }
    bool is_permanent = std::popcount(levels) <= LEVELS_KEPT_FOR_GOOD;
    int added = state.clauses.add(clause, journal.add('l', numbers, analysis.rests_on), is_permanent, now());
    state.backtrack(clause.size() > 1 ? values.of(clause[1]).level : 0);
    state.assign(clause[0], {Reason::CLAUSE, added});
    return {};
  }

  void restart() {
    state.backtrack(0);
    next_restart = search.nodes + order.conflicts_until_restart();
    if (state.clauses.removable() < clause_limit) return;
    state.clauses.halve();
    clause_limit += Order::CLAUSE_LIMIT_STEP;
  }

  const Rules& rules;
  int kept;
  Search& search;
  Journal& journal;
  State state;
  const Assignment& values = state.values;
  Order& order = state.template the<Order>();
  Analysis<State> analysis;
  uint64_t next_restart = order.conflicts_until_restart();
  int clause_limit = Order::FIRST_CLAUSE_LIMIT;
  std::vector<int> numbers;
};

}  // namespace checkers::learning
