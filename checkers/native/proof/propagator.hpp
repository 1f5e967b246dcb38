// Clauses and sums, and the literals that they force.
//
// A clause watches two of its literals, and forces nothing while neither is false. A sum keeps its
// slack: its bound less the weights of its true literals. A literal that is heavier than the slack
// must be false. All work is counted, so that no proof can keep a checker busy for ever.
#pragma once
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "../polling.hpp"
#include "literals.hpp"
#include "steps.hpp"

namespace checkers::proof {

constexpr int NO_CONSTRAINT = -1;

struct Constraint {
  std::vector<Literal> literals;
  std::vector<int64_t> weights;  // of a sum, all positive; a clause has none
  int64_t slack = 0;
  int64_t heaviest = 0;
  bool forgotten = false;

  bool is_clause() const { return weights.empty(); }
};

class Propagator {
 public:
  struct Limits {
    int64_t work;    // roughly in literals looked at
    int64_t memory;  // roughly in bytes
    Poller& poller;
  };

  Propagator(int variables, Limits limits)
      : left(limits),
        watches(2 * variables + 2),
        sums_with(watches.size()),
        truth(watches.size()),
        reasons(variables + 1) {
    if (variables > 1024) return;  // on a small grid, nearly every literal is in a few sums
    for (std::vector<Term>& terms : sums_with) terms.reserve(8);
  }

  void pay(int64_t work) {
    left.work -= work;
    need(left.work >= 0 && left.memory >= 0, "checking it exceeds the work limit");
    if (left.work < next_poll) {
      next_poll = left.work - WORK_PER_POLL;
      if (left.poller.should_stop()) throw Interrupted{};
    }
  }

  bool is_true(Literal literal) const { return truth[literal]; }
  bool is_false(Literal literal) const { return truth[opposite(literal)]; }
  const std::vector<Literal>& true_literals() const { return trail; }  // in the order in which they became so
  int reason_for(Literal literal) const { return reasons[variable_of(literal)]; }
  const Constraint& constraint(int id) const { return constraints[id]; }
  int constraint_count() const { return int(constraints.size()); }

  // The constraint that can't hold whatever is assumed, once there is one.
  int contradiction() const { return contradicted_by; }
  bool contradicted() const { return contradicted_by != NO_CONSTRAINT; }

  void forget(int id) {
    Constraint& constraint = constraints[id];
    if (std::exchange(constraint.forgotten, true) || constraint.is_clause()) return;  // a clause's watches go when met
    for (Literal literal : constraint.literals) {
      pay(sums_with[literal].size());
      std::erase_if(sums_with[literal], [&](Term term) { return term.sum == id; });
    }
  }

  // Adds "one of these is true", and propagates for good.
  void add_clause(std::vector<Literal> literals) {
    if (contradicted()) return;
    std::sort(literals.begin(), literals.end());
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    auto first_false = std::partition(literals.begin(), literals.end(), [&](Literal l) { return !is_false(l); });
    size_t not_false = first_false - literals.begin();
    int id = keep({std::move(literals), {}});
    const std::vector<Literal>& clause = constraints[id].literals;
    if (not_false == 0) {
      contradicted_by = id;
    } else if (not_false > 1) {
      watches[clause[0]].push_back({id, clause[1]});
      watches[clause[1]].push_back({id, clause[0]});
    } else if (!is_true(clause[0])) {
      make_true(clause[0], id);
      contradicted_by = propagate();
    }
  }

  // Adds "the weights of the true literals add up to at most the bound", and propagates for good.
  void add_sum(std::vector<Literal> literals, std::vector<int64_t> weights, int64_t bound) {
    if (contradicted()) return;
    int64_t heaviest = weights.empty() ? 0 : *std::max_element(weights.begin(), weights.end());
    if (heaviest == 1 && bound == int64_t(literals.size()) - 1) {  // "not all of them" is quicker as a clause
      for (Literal& literal : literals) literal = opposite(literal);
      return add_clause(std::move(literals));
    }
    int id = keep({std::move(literals), std::move(weights), bound, heaviest});
    Constraint& sum = constraints[id];
    for (size_t i = 0; i < sum.literals.size(); i++) {
      sums_with[sum.literals[i]].push_back({id, sum.weights[i]});
      if (is_true(sum.literals[i])) sum.slack -= sum.weights[i];
    }
    contradicted_by = enforce_sum(id) ? propagate() : id;
  }

  // Makes an undecided literal true, until `undo`.
  void assume(Literal literal) { make_true(literal, NO_CONSTRAINT); }

  // Returns a constraint that can't hold, or NO_CONSTRAINT.
  int propagate() {
    while (propagated < trail.size()) {
      Literal made_true = trail[propagated++];
      for (Term term : sums_with[made_true]) {
        if (!enforce_sum(term.sum)) return term.sum;
      }
      int broken = visit_watches(opposite(made_true));
      if (broken != NO_CONSTRAINT) return broken;
    }
    return NO_CONSTRAINT;
  }

  // Goes back to when so many literals were true.
  void undo(size_t count) {
    while (trail.size() > count) {
      truth[trail.back()] = false;
      for (Term term : sums_with[trail.back()]) constraints[term.sum].slack += term.weight;
      trail.pop_back();
    }
    propagated = count;
  }

 private:
  struct Watch {
    int clause;
    Literal other;  // of the clause; while it is true, the clause need not be looked at
  };
  struct Term {
    int sum;
    int64_t weight;
  };

  int keep(Constraint&& constraint) {
    left.memory -= 200 + 4 * constraint.literals.size() + 40 * constraint.weights.size();
    pay(64 * constraint.literals.size());
    constraints.push_back(std::move(constraint));
    return constraint_count() - 1;
  }

  void make_true(Literal literal, int reason) {
    truth[literal] = true;
    reasons[variable_of(literal)] = reason;
    trail.push_back(literal);
    for (Term term : sums_with[literal]) constraints[term.sum].slack -= term.weight;
    left.work -= 1 + 3 * sums_with[literal].size();
  }

  // Makes every literal false that is too heavy. Returns whether the sum can hold.
  bool enforce_sum(int id) {
    const Constraint& sum = constraints[id];
    if (sum.slack >= sum.heaviest) return true;
    if (sum.slack < 0) return false;
    left.work -= sum.literals.size();
    for (size_t i = 0; i < sum.literals.size(); i++) {
      Literal literal = sum.literals[i];
      if (sum.weights[i] > sum.slack && !is_true(literal) && !is_false(literal)) make_true(opposite(literal), id);
    }
    return true;
  }

  // Visits the clauses that watch a literal which has become false. Returns one that is broken, or NO_CONSTRAINT.
  int visit_watches(Literal falsified) {
    std::vector<Watch>& watching = watches[falsified];
    pay(watching.size());
    int broken = NO_CONSTRAINT;
    size_t kept = 0;
    for (Watch watch : watching) {
      if (broken == NO_CONSTRAINT && !is_true(watch.other)) {
        if (constraints[watch.clause].forgotten || watch_another(watch, falsified)) continue;
        if (is_false(watch.other)) {
          broken = watch.clause;
        } else if (!is_true(watch.other)) {
          make_true(watch.other, watch.clause);
        }
      }
      watching[kept++] = watch;
    }
    watching.resize(kept);
    return broken;
  }

  // Whether the watch has moved to another literal. If not, `watch.other` is the only one that can still be true.
  bool watch_another(Watch& watch, Literal falsified) {
    std::vector<Literal>& literals = constraints[watch.clause].literals;
    if (literals[0] == falsified) std::swap(literals[0], literals[1]);
    watch.other = literals[0];
    if (is_true(watch.other)) return false;
    size_t at = 2;
    while (at < literals.size() && is_false(literals[at])) at++;
    left.work -= at;
    if (at == literals.size()) return false;
    std::swap(literals[1], literals[at]);
    watches[literals[1]].push_back(watch);
    return true;
  }

  static constexpr int64_t WORK_PER_POLL = 100'000;

  Limits left;
  int64_t next_poll = left.work - WORK_PER_POLL;
  std::vector<Constraint> constraints;
  std::vector<std::vector<Watch>> watches;   // by literal
  std::vector<std::vector<Term>> sums_with;  // by literal
  std::vector<char> truth;                   // by literal
  std::vector<int> reasons;                  // by variable: the constraint that forced it
  std::vector<Literal> trail;
  size_t propagated = 0;  // how much of the trail has had its effects
  int contradicted_by = NO_CONSTRAINT;
};

}  // namespace checkers::proof
