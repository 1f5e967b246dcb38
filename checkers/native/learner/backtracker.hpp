// The general enumerator: plain backtracking over any puzzle's rules, as the verifier reads them.
// Its twin is starcert_checkers/plain/general.py.
//
// Each decision tries a literal, and then its opposite. The shown variables are decided first. Below the last of them,
// one way to complete the helpers is enough, so no solution is counted twice.
#pragma once
#include <vector>

#include "counts.hpp"
#include "graphs.hpp"
#include "propagation.hpp"
#include "solutions.hpp"

namespace checkers::learning {

class Backtracker {
 public:
  Backtracker(const Rules& rules, Search& search) : rules(rules), search(search), state(rules) {
    auto is_shown = [&](Choices::Term term) { return variable_of(term.literal) <= rules.shown; };
    for (int choice : counts.choices) {
      if (std::ranges::all_of(counts.sums[choice].terms, is_shown)) shown_choices.push_back(choice);
    }
  }

  // Each decision is a node.
  void run() {
    bool is_possible = !state.start();
    while (!search.stopped()) {
      if (is_possible && deduce()) {
        if (Literal literal = next_decision()) {
          if (!search.spend_node()) return;
          state.decide(literal);
          continue;
        }
        add_solution(rules, values, rules.shown, search);
        while (values.level() > 0 && variable_of(last_decision()) > rules.shown) state.backtrack(values.level() - 1);
      }
      if (values.level() == 0) return;
      Literal tried = last_decision();
      state.backtrack(values.level() - 1);
      state.assign(opposite(tried), {});
      first_open = 1;
      is_possible = true;
    }
  }

 private:
  using Choices = Counts</*leaves_clauses=*/false>;

  Literal last_decision() const { return values.trail[values.level_starts.back()]; }

  // Whether a solution may be left.
  bool deduce() {
    while (!state.propagate()) {
      std::vector<Lemma> cuts = state.lemmas();
      if (cuts.empty()) return true;
      for (const Lemma& cut : cuts) {
        Literal inside_is_off = cut.clause[0];  // the rest are false
        if (values.is_false(inside_is_off)) return false;
        if (values.is_open(inside_is_off)) state.assign(inside_is_off, {});
      }
    }
    return false;
  }

  // A literal of the count with the fewest to spare, or else the first open variable. NO_LITERAL if none is open.
  Literal next_decision() {
    if (Literal literal = from_tightest(shown_choices)) return literal;
    while (first_open <= rules.variables && !values.is_open(positive(first_open))) first_open++;
    if (first_open > rules.variables) return NO_LITERAL;
    if (first_open > rules.shown) {
      if (Literal literal = from_tightest(counts.choices)) return literal;
    }
    return search.is_random() && search.random_below(2) ? negative(first_open) : positive(first_open);
  }

  Literal from_tightest(const std::vector<int>& choices) {
    const Choices::Sum* tightest = nullptr;
    for (int choice : choices) {
      const Choices::Sum& sum = counts.sums[choice];
      if (sum.slack > 0 && (!tightest || sum.slack < tightest->slack)) tightest = &sum;
      if (sum.slack == 1) break;
    }
    if (!tightest) return NO_LITERAL;
    size_t size = tightest->terms.size();
    size_t start = search.is_random() ? search.random_below(uint32_t(size)) : 0;
    for (size_t at = start; at < start + size; at++) {
      Literal is_false = tightest->terms[at < size ? at : at - size].literal;
      if (values.is_open(is_false)) return opposite(is_false);
    }
    return NO_LITERAL;
  }

  const Rules& rules;
  Search& search;
  Propagation<Choices, Graphs> state;
  const Assignment& values = state.values;
  const Choices& counts = state.the<Choices>();
  std::vector<int> shown_choices;
  int first_open = 1;  // no variable before it is open
};

}  // namespace checkers::learning
