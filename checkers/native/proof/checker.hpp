// Checks a proof step by step. The twin is verifier_parts/proof.py, and docs/certificates.md is the definition.
//
// Every constraint held here is true in every solution that the proof has yet to rule out: the rules
// are, and each kind of step only adds what follows from those before it. So a contradiction by
// propagation shows that no such solution exists. Proofs are untrusted: every number is checked
// before use, and with multipliers under 10^9 no sum comes near 2^63.
#pragma once
#include <cstdlib>
#include <span>

#include "propagator.hpp"

namespace checkers::proof {

class ProofChecker {
 public:
  ProofChecker(const Rules& rules, Propagator::Limits limits) : rules(rules), state(rules.variables, limits) {
    for (const Rules::Count& count : rules.counts) {
      add_sum(count.variables, [](int) { return 1; }, count.most);
      if (count.exact) add_sum(count.variables, [](int) { return -1; }, -count.most);
    }
    for (const std::vector<int>& clause : rules.clauses) state.add_clause(literals_of(clause));
  }

  // Adds the step's constraint, or throws Refusal. `on_conflict` may look at the conflict that shows a lemma.
  template <class Observer>
  void take(const Step& step, Observer on_conflict) {
    constexpr int STEP_COST = 1000;
    state.pay(STEP_COST + 8 * step.numbers.size());
    int next_constraint = state.constraint_count();
    if (step.kind == 'l') {
      lemma(literals_of(step.numbers), on_conflict);
    } else if (step.kind == 'c') {
      counting_step(step.numbers);
    } else if (step.kind == 'd') {
      distinct_lines(step.numbers);
    } else {
      need(step.kind == 'f', "it is of no known kind");
      forget(step.numbers);
    }
    constraint_of_step.push_back(state.constraint_count() > next_constraint ? next_constraint : NO_CONSTRAINT);
  }

  const Propagator& propagator() const { return state; }

 private:
  std::vector<Literal> literals_of(const std::vector<int>& numbers) const {
    std::vector<Literal> literals;
    literals.reserve(numbers.size());
    for (int number : numbers) {
      need(number != 0 && std::abs(number) <= rules.variables, "it names a cell that is not in the grid");
      literals.push_back(literal_of(number));
    }
    return literals;
  }

  // A clause whose denial propagates to a conflict: reverse unit propagation, or RUP.
  template <class Observer>
  void lemma(std::vector<Literal> literals, Observer on_conflict) {
    if (state.contradicted()) return;
    size_t fixed = state.true_literals().size();
    for (Literal literal : literals) {
      if (state.is_true(literal)) return state.undo(fixed);  // true already, so it adds nothing
      if (!state.is_false(literal)) state.assume(opposite(literal));
    }
    int conflict = state.propagate();
    need(conflict != NO_CONSTRAINT, "the lemma does not follow");
    on_conflict(conflict);
    state.undo(fixed);
    state.add_clause(std::move(literals));
  }

  // A sum of multiples of the counts. Only an exact one may be subtracted.
  void counting_step(const std::vector<int>& numbers) {
    need(!numbers.empty() && numbers.size() % 2 == 0, "it needs pairs of a rule and a multiplier");
    std::vector<int> cited;
    for (size_t i = 0; i < numbers.size(); i += 2) cited.push_back(numbers[i]);
    need(rises(cited, rules.counts.size()), "its rules must exist and come in rising order");

    std::vector<int64_t> coefficients(rules.variables + 1);
    int64_t bound = 0;
    for (size_t i = 0; i < numbers.size(); i += 2) {
      const Rules::Count& count = rules.counts[numbers[i] - 1];
      int64_t multiplier = numbers[i + 1];
      need(count.exact || multiplier > 0, "it has a negative multiplier on a block");
      state.pay(count.variables.size());
      for (int variable : count.variables) coefficients[variable] += multiplier;
      bound += multiplier * count.most;
    }
    state.pay(rules.variables);
    std::vector<int> variables;
    for (int variable = 1; variable <= rules.variables; variable++) {
      if (coefficients[variable] != 0) variables.push_back(variable);
    }
    add_sum(variables, [&](int variable) { return coefficients[variable]; }, bound);
  }

  // Two parallel lines do not both have their 1s at exactly these positions.
  void distinct_lines(std::span<const int> numbers) {
    int rows = rules.distinct_rows;
    bool are_lines = numbers.size() >= 2 && rises(numbers.first(2), rows + rules.distinct_columns);
    need(are_lines && (numbers[0] <= rows) == (numbers[1] <= rows), "it needs two parallel lines that must differ");
    const Rules::Count& first = rules.counts[numbers[0] - 1];
    const Rules::Count& second = rules.counts[numbers[1] - 1];
    std::span<const int> positions = numbers.subspan(2);
    bool is_half = positions.size() == size_t(first.most) && rises(positions, first.variables.size());
    need(is_half, "it needs half of a line's positions, in rising order");
    std::vector<Literal> clause;
    for (int position : positions) {
      clause.push_back(literal_of(-first.variables.at(position - 1)));
      clause.push_back(literal_of(-second.variables.at(position - 1)));
    }
    state.add_clause(std::move(clause));
  }

  // The constraints of these steps take no further part.
  void forget(const std::vector<int>& steps) {
    for (int step : steps) {
      need(step >= 1 && size_t(step) <= constraint_of_step.size(), "it forgets a step that does not come before it");
      if (constraint_of_step[step - 1] != NO_CONSTRAINT) state.forget(constraint_of_step[step - 1]);
    }
  }

  // The coefficients of the true variables add up to at most the bound.
  template <class Coefficients>
  void add_sum(const std::vector<int>& variables, Coefficients coefficient_of, int64_t bound) {
    std::vector<Literal> literals;
    std::vector<int64_t> weights;
    literals.reserve(variables.size());
    weights.reserve(variables.size());
    for (int variable : variables) {
      int64_t coefficient = coefficient_of(variable);
      if (coefficient < 0) bound -= coefficient;  // -w * x = w * (not x) - w
      literals.push_back(literal_of(coefficient < 0 ? -variable : variable));
      weights.push_back(std::abs(coefficient));
    }
    state.add_sum(std::move(literals), std::move(weights), bound);
  }

  // Whether the numbers are from 1 to `highest`, each above the one before.
  static bool rises(std::span<const int> numbers, size_t highest) {
    int previous = 0;
    for (int number : numbers) {
      if (number <= previous) return false;
      previous = number;
    }
    return size_t(previous) <= highest;
  }

  const Rules& rules;
  Propagator state;
  std::vector<int> constraint_of_step;  // step s is at s - 1
};

// Returns why the proof fails, or nothing.
inline std::string check_proof(const Rules& rules, std::string_view proof, int64_t work, Poller& poller) {
  constexpr int64_t MEMORY_LIMIT = 400'000'000;
  int number = 0;
  try {
    ProofChecker checker(rules, {work, MEMORY_LIMIT, poller});
    Step step;
    for (std::string_view rest = proof, line; take_line(rest, line);) {
      number++;
      parse_step(line, step);
      checker.take(step, [](int) {});
    }
  } catch (const Refusal& refusal) {
    return "step " + std::to_string(number) + ": " + refusal.reason;
  }
  // The empty lemma follows only from a contradiction.
  return proof == "l\n" || proof.ends_with("\nl\n") ? "" : "the proof does not end in a contradiction";
}

}  // namespace checkers::proof
