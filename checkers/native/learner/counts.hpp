// The propagator of counts.
//
// Each side of a count is a sum, which keeps its slack: its bound less the weights of its true literals. "At most one"
// needs no slack, since a true literal simply makes the others false.
#pragma once
#include <algorithm>
#include <vector>

#include "lists.hpp"
#include "propagator.hpp"

namespace checkers::learning {

// "At least one of these", which is quicker as a clause, but then doesn't know how many literals it has left.
inline bool has_clause(const Rules::Count& count) { return count.exact && count.most == 1 && count.weights.empty(); }

// With `leaves_clauses`, whoever uses it must add the clause of each count that has one.
template <bool leaves_clauses>
class Counts : public Propagator {
 public:
  struct Term {
    Literal literal;
    int64_t weight;
  };
  struct Sum {
    int64_t slack;
    int64_t heaviest;
    int64_t bound;
    std::vector<Term> terms;  // heaviest first
    // So many of the first terms have values, unless the search has gone back since. It keeps a long sum from being
    // scanned again for each of its literals.
    uint32_t settled = 0;
    uint64_t settled_in_descent = 0;
  };

  std::vector<Sum> sums;
  // The sums that limit the false literals of exact counts. Where one has slack, the search has a choice to make.
  std::vector<int> choices;

  explicit Counts(const Rules& rules) {
    size_t literals = 2 * rules.variables + 2;
    std::vector<const std::vector<int>*> small_groups;
    for (const Rules::Count& count : rules.counts) add_count(count, small_groups);
    excluded_by = Lists<Literal>(literals, [&](auto add) {
      for (const std::vector<int>* group : small_groups) {
        for (int one : *group) {
          for (int other : *group) {
            if (one != other) add(literal_of(one), literal_of(other));
          }
        }
      }
    });
    excluded_by.drop_repeats();
    groups_with = Lists<int>(literals, [&](auto add) {
      for (size_t group = 0; group < groups.size(); group++) {
        for (Literal literal : groups[group]) add(literal, int(group));
      }
    });
    sums_with = Lists<Share>(literals, [&](auto add) {
      for (size_t sum = 0; sum < sums.size(); sum++) {
        for (Term term : sums[sum].terms) add(term.literal, Share{int(sum), term.weight});
      }
    });
  }

  INLINE void assigned(Literal literal) {
    for (Share share : sums_with[literal]) sums[share.sum].slack -= share.weight;
  }

  INLINE void unassigned(Literal literal) {
    for (Share share : sums_with[literal]) sums[share.sum].slack += share.weight;
  }

  INLINE void went_back() { descents++; }

  Reason start(const Assignment& values, auto force) {
    for (size_t sum = 0; sum < sums.size(); sum++) {
      if (Reason conflict = enforce(int(sum), values, force)) return conflict;
    }
    return {};
  }

  INLINE Reason follow(Literal literal, const Assignment& values, auto force) {
    if (Reason conflict = exclude(literal, excluded_by[literal], values, force)) return conflict;
    for (int group : groups_with[literal]) {
      if (Reason conflict = exclude(literal, groups[group], values, force)) return conflict;
    }
    for (Share share : sums_with[literal]) {
      if (Reason conflict = enforce(share.sum, values, force)) return conflict;
    }
    return {};
  }

  static INLINE bool gave(Reason reason) { return reason.kind == Reason::EXCLUDED || reason.kind == Reason::FULL; }

  INLINE Fact explain(Reason reason, Literal forced, const Assignment& values, std::vector<Literal>& causes, Journal&) {
    if (reason.kind == Reason::FULL) {
      explain_sum(reason, forced, values, causes);
      return NO_FACT;
    }
    causes.push_back(reason.index);
    if (forced == NO_LITERAL) causes.push_back(Literal(reason.detail));
    return NO_FACT;
  }

 private:
  struct Share {
    int sum;
    int64_t weight;
  };
  static constexpr size_t SMALL_GROUP = 4;  // is kept as its pairs, which neighbouring groups often share

  void add_count(const Rules::Count& count, std::vector<const std::vector<int>*>& small_groups) {
    if (count.most != 1 || !count.weights.empty()) {
      add_sum(count, 1);
    } else if (count.literals.size() <= SMALL_GROUP) {
      small_groups.push_back(&count.literals);
    } else {
      groups.emplace_back(count.literals.size());
      std::ranges::transform(count.literals, groups.back().begin(), literal_of);
    }
    if (!count.exact || (leaves_clauses && has_clause(count))) return;
    choices.push_back(int(sums.size()));
    add_sum(count, -1);
  }

  // The count itself, or with -1 its other side, which limits the false literals.
  void add_sum(const Rules::Count& count, int side) {
    Sum sum{.bound = side * count.most};
    sum.terms.reserve(count.literals.size());
    for (size_t at = 0; at < count.literals.size(); at++) {
      sum.terms.push_back({literal_of(side * count.literals[at]), count.weight(at)});
      if (side < 0) sum.bound += count.weight(at);
    }
    if (!count.weights.empty()) std::ranges::stable_sort(sum.terms, std::greater{}, &Term::weight);
    sum.slack = sum.bound;
    sum.heaviest = sum.terms.empty() ? 0 : sum.terms[0].weight;
    sums.push_back(std::move(sum));
  }

  static INLINE Reason exclude(Literal literal, std::span<const Literal> group, const Assignment& values, auto force) {
    for (Literal other : group) {
      if (values.is_false(other) || other == literal) continue;
      if (values.is_true(other)) return {Reason::EXCLUDED, literal, uint32_t(other)};
      force(opposite(other), {Reason::EXCLUDED, literal});
    }
    return {};
  }

  // Makes each literal false that is heavier than the slack. The reason's detail is its place in the sum.
  INLINE Reason enforce(int index, const Assignment& values, auto force) {
    Sum& sum = sums[index];
    if (sum.slack >= sum.heaviest) return {};
    if (sum.slack < 0) return {Reason::FULL, index};
    uint32_t at = sum.settled_in_descent == descents ? sum.settled : 0;
    for (; at < sum.terms.size() && sum.terms[at].weight > sum.slack; at++) {
      Literal literal = sum.terms[at].literal;
      if (values.is_open(literal)) force(opposite(literal), {Reason::FULL, index, at});
    }
    sum.settled = at;
    sum.settled_in_descent = descents;
    return {};
  }

  // Takes the heaviest literals that were true at the time, until they are too heavy.
  INLINE void explain_sum(Reason reason, Literal forced, const Assignment& values, std::vector<Literal>& causes) const {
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

  std::vector<std::vector<Literal>> groups;  // at most one of each is true
  Lists<Literal> excluded_by;                // by literal: the others of its small groups
  Lists<int> groups_with;                    // by literal
  Lists<Share> sums_with;                    // by literal
  uint64_t descents = 0;                     // how often the search has gone back
};

}  // namespace checkers::learning
