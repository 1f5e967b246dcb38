// What counts and clauses force, and on request why. The backtracker and the learner both search with it.
//
// Each side of a count is a sum, which keeps its slack: its bound less the weights of its true literals. "At most one"
// needs no slack, since a true literal simply makes the others false.
#pragma once
#include <algorithm>
#include <numeric>
#include <vector>

#include "../learning/clauses.hpp"
#include "../proof/steps.hpp"
#include "lists.hpp"

namespace checkers::general {

using namespace learning;
using proof::Rules;

class Propagation {
 public:
  struct Term {
    Literal literal;
    int64_t weight;
  };
  struct Sum {
    std::vector<Term> terms;  // heaviest first
    int64_t bound;
    int64_t slack;
    // So many of the first terms have values, unless the search has gone back since. It keeps a long sum from being
    // scanned again for each of its literals.
    uint32_t settled = 0;
    uint64_t settled_in_descent = 0;
  };

  Assignment values;
  Clauses clauses;
  std::vector<Sum> sums;
  // The sums that limit the false literals of exact counts. Where one has slack, the search has a choice to make.
  std::vector<int> choices;
  uint64_t assignments = 0;  // ever made

  // Without `keeps_choices`, "at least one" is a clause, which is quicker but doesn't know how many literals it has
  // left.
  Propagation(const Rules& rules, bool keeps_choices)
      : values(rules.variables), clauses(rules.variables), rules(rules) {
    for (const Rules::Count& count : rules.counts) add_count(count, keeps_choices);
    groups_with = Lists<int>(2 * rules.variables + 2, [&](auto add) {
      for (size_t group = 0; group < groups.size(); group++) {
        for (Literal literal : groups[group]) add(literal, int(group));
      }
    });
    sums_with = Lists<Share>(2 * rules.variables + 2, [&](auto add) {
      for (size_t sum = 0; sum < sums.size(); sum++) {
        for (Term term : sums[sum].terms) add(term.literal, Share{int(sum), term.weight});
      }
    });
  }

  // Takes in the rules' clauses and what the sums force by themselves. Returns a conflict, if it meets one.
  Reason start() {
    std::vector<Literal> literals;
    auto add_rule = [&](const std::vector<int>& numbers) {
      literals.resize(numbers.size());
      std::ranges::transform(numbers, literals.begin(), literal_of);
      return add_clause(literals, NO_FACT, /*is_permanent=*/true, 0);
    };
    for (const std::vector<int>* clause : at_least_one) {
      if (Reason conflict = add_rule(*clause)) return conflict;
    }
    for (const std::vector<int>& clause : rules.clauses) {
      if (Reason conflict = add_rule(clause)) return conflict;
    }
    for (size_t sum = 0; sum < sums.size(); sum++) {
      if (Reason conflict = enforce(int(sum))) return conflict;
    }
    return {};
  }

  // Adds a clause at any point of the search, and goes back to where it would first have forced a literal or failed.
  Reason add_clause(std::vector<Literal>& literals, Fact fact, bool is_permanent, int now) {
    std::ranges::sort(literals);
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    auto lateness = [&](Literal literal) { return values.is_false(literal) ? values.of(literal).level : NEVER; };
    for (size_t watched = 0; watched < std::min<size_t>(2, literals.size()); watched++) {
      auto rest = literals.begin() + watched;
      std::iter_swap(rest, std::ranges::max_element(rest, literals.end(), {}, lateness));
    }
    Reason reason{Reason::CLAUSE, clauses.add(literals, fact, is_permanent, now)};
    int first = literals.empty() ? 0 : lateness(literals[0]);
    int second = literals.size() < 2 ? 0 : lateness(literals[1]);
    if (second == NEVER) return {};
    backtrack(second);
    if (first == second) return reason;
    if (values.is_open(literals[0])) assign(literals[0], reason);
    return {};
  }

  INLINE void assign(Literal literal, Reason reason) {
    values.push(literal, reason);
    for (Share share : sums_with[literal]) sums[share.sum].slack -= share.weight;
    assignments++;
  }

  INLINE void decide(Literal literal) {
    values.level_starts.push_back(int(values.trail.size()));
    assign(literal, {});
  }

  // Goes back to when there were so many decisions. The literals that this takes back are added to `undone`.
  INLINE void backtrack(int level) {
    if (level >= values.level()) return;
    descents++;
    propagated = values.level_starts[level];
    values.level_starts.resize(level);
    while (values.trail.size() > propagated) {
      Literal literal = values.pop();
      for (Share share : sums_with[literal]) sums[share.sum].slack += share.weight;
      if (undone) undone->push_back(literal);
    }
  }
  std::vector<Literal>* undone = nullptr;

  // Returns a conflict, if it meets one.
  Reason propagate() {
    while (propagated < values.trail.size()) {
      if (Reason conflict = follow(values.trail[propagated++])) return conflict;
    }
    return {};
  }

  // Adds to `causes` the true literals that forced this one, or with NO_LITERAL that made the conflict.
  INLINE Fact explain(Reason reason, Literal forced, std::vector<Literal>& causes, Journal&) {
    if (reason.kind == Reason::CLAUSE) {
      for (Literal literal : clauses.literals(reason.index)) {
        if (literal != forced) causes.push_back(opposite(literal));
      }
      return clauses.fact(reason.index);
    }
    if (reason.kind == Reason::EXCLUDED) {
      causes.push_back(reason.index);
      if (forced == NO_LITERAL) causes.push_back(Literal(reason.detail));
    } else {
      explain_sum(reason, forced, causes);
    }
    return NO_FACT;
  }

 private:
  struct Share {
    int sum;
    int64_t weight;
  };
  static constexpr int NEVER = 1 << 30;

  void add_count(const Rules::Count& count, bool keeps_choices) {
    bool is_one = count.most == 1 && count.weights.empty();
    if (is_one) {
      groups.emplace_back(count.literals.size());
      std::ranges::transform(count.literals, groups.back().begin(), literal_of);
    } else {
      add_sum(count, 1);
    }
    if (!count.exact) return;
    if (is_one && !keeps_choices) return at_least_one.push_back(&count.literals);
    choices.push_back(int(sums.size()));
    add_sum(count, -1);
  }

  // The count itself, or with -1 its other side, which limits the false literals.
  void add_sum(const Rules::Count& count, int side) {
    Sum sum{{}, side * count.most, 0};
    sum.terms.reserve(count.literals.size());
    for (size_t at = 0; at < count.literals.size(); at++) {
      sum.terms.push_back({literal_of(side * count.literals[at]), count.weight(at)});
      if (side < 0) sum.bound += count.weight(at);
    }
    if (!count.weights.empty()) std::ranges::stable_sort(sum.terms, std::greater{}, &Term::weight);
    sum.slack = sum.bound;
    sums.push_back(std::move(sum));
  }

  INLINE Reason follow(Literal literal) {
    for (int group : groups_with[literal]) {
      for (Literal other : groups[group]) {
        if (values.is_false(other) || other == literal) continue;
        if (values.is_true(other)) return {Reason::EXCLUDED, literal, uint32_t(other)};
        assign(opposite(other), {Reason::EXCLUDED, literal});
      }
    }
    for (Share share : sums_with[literal]) {
      if (Reason conflict = enforce(share.sum)) return conflict;
    }
    return clauses.visit(opposite(literal), values, [&](Literal forced, Reason reason) { assign(forced, reason); });
  }

  // Makes each literal false that is heavier than the slack. The reason's detail is its place in the sum.
  INLINE Reason enforce(int index) {
    Sum& sum = sums[index];
    if (sum.slack < 0) return {Reason::FULL, index};
    uint32_t at = sum.settled_in_descent == descents ? sum.settled : 0;
    for (; at < sum.terms.size() && sum.terms[at].weight > sum.slack; at++) {
      Literal literal = sum.terms[at].literal;
      if (values.is_open(literal)) assign(opposite(literal), {Reason::FULL, index, at});
    }
    sum.settled = at;
    sum.settled_in_descent = descents;
    return {};
  }

  // Takes the heaviest literals that were true at the time, until they are too heavy.
  void explain_sum(Reason reason, Literal forced, std::vector<Literal>& causes) const {
    const Sum& sum = sums[reason.index];
    bool is_conflict = forced == NO_LITERAL;
    int before = is_conflict ? int(values.trail.size()) : values.of(forced).position;
    int64_t room = sum.bound - (is_conflict ? 0 : sum.terms[reason.detail].weight);
    for (Term term : sum.terms) {
      if (room < 0) return;
      if (!values.is_true(term.literal) || values.of(term.literal).position >= before) continue;
      causes.push_back(term.literal);
      room -= term.weight;
    }
  }

  const Rules& rules;
  std::vector<std::vector<Literal>> groups;  // at most one of each is true
  std::vector<const std::vector<int>*> at_least_one;
  Lists<int> groups_with;  // by literal
  Lists<Share> sums_with;  // by literal
  size_t propagated = 0;   // how much of the trail has had its effects
  uint64_t descents = 0;   // how often the search has gone back
};

}  // namespace checkers::general
