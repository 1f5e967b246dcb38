// What the clauses and the propagators force, and on request why. The backtracker and the learner both search with it.
#pragma once
#include <algorithm>
#include <tuple>
#include <vector>

#include "clauses.hpp"
#include "propagator.hpp"

namespace checkers::learning {

// The propagators deduce in this order, so the cheaper ones come first.
template <class... Propagators>
class Propagation {
 public:
  Assignment values;
  Clauses clauses;

  explicit Propagation(const Rules& rules)
      : values(rules.variables), clauses(rules.variables), rules(rules), propagators(Propagators(rules)...) {}

  template <class Kind>
  INLINE Kind& the() {
    return std::get<Kind>(propagators);
  }

  // Takes in the rules' clauses, and what the propagators force by themselves. Returns a conflict, if it meets one.
  Reason start() {
    for (const std::vector<int>& clause : rules.clauses) {
      if (Reason conflict = add_rule(clause)) return conflict;
    }
    Reason conflict;
    (void)((conflict = the<Propagators>().start(values, Force{*this})) || ...);
    return conflict;
  }

  // A clause that holds for good, as the rules write it.
  Reason add_rule(const std::vector<int>& numbers) {
    scratch.resize(numbers.size());
    std::ranges::transform(numbers, scratch.begin(), literal_of);
    return add_clause(scratch, NO_FACT, /*is_permanent=*/true, 0);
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
    (the<Propagators>().assigned(literal), ...);
  }

  INLINE void decide(Literal literal) {
    values.level_starts.push_back(int(values.trail.size()));
    assign(literal, {});
  }

  // Goes back to when there were so many decisions.
  INLINE void backtrack(int level) {
    if (level >= values.level()) return;
    propagated = values.level_starts[level];
    values.level_starts.resize(level);
    while (values.trail.size() > propagated) {
      Literal literal = values.pop();
      (the<Propagators>().unassigned(literal), ...);
    }
    (the<Propagators>().went_back(), ...);
  }

  // Returns a conflict, if it meets one.
  HOT Reason propagate() {
    Force force{*this};
    Reason conflict;
    auto has_news = [&] { return propagated < values.trail.size(); };
    do {
      while (has_news()) {
        Literal literal = values.trail[propagated++];
        if (((conflict = the<Propagators>().follow(literal, values, force)) || ...)) return conflict;
        if ((conflict = clauses.visit(opposite(literal), values, force))) return conflict;
      }
      (void)(((conflict = the<Propagators>().deduce(values, force)) || has_news()) || ...);
    } while (!conflict && has_news());
    return conflict;
  }

  // Propagation must have run to its end.
  std::vector<Lemma> lemmas() {
    std::vector<Lemma> found;
    (the<Propagators>().find_lemmas(values, found), ...);
    return found;
  }

  // Adds to `causes` the true literals that forced this one, or with NO_LITERAL that made the conflict.
  INLINE Fact explain(Reason reason, Literal forced, std::vector<Literal>& causes, Journal& journal) {
    if (reason.kind == Reason::CLAUSE) {
      for (Literal literal : clauses.literals(reason.index)) {
        if (literal != forced) causes.push_back(opposite(literal));
      }
      return clauses.fact(reason.index);
    }
    Fact fact = NO_FACT;
    ((fact = Propagators::gave(reason) ? the<Propagators>().explain(reason, forced, values, causes, journal) : fact),
     ...);
    return fact;
  }

 private:
  static constexpr int NEVER = 1 << 30;

  struct Force {
    Propagation& state;
    INLINE void operator()(Literal literal, Reason reason) const { state.assign(literal, reason); }
  };

  const Rules& rules;
  std::tuple<Propagators...> propagators;
  size_t propagated = 0;  // how much of the trail has had its effects
  std::vector<Literal> scratch;
};

}  // namespace checkers::learning
