// Checks a proof step by step. The twin is verifier_parts/proof.py, and docs/certificate-format-1.md defines it.
//
// Every constraint held here is true in every solution that the proof has yet to rule out: the rules
// are, and each kind of step only adds what follows from those before it. So a contradiction by
// propagation shows that no such solution exists. Proofs are untrusted: every number is checked
// before use, and no sum may pass 10^18, which is well below 2^63.
#pragma once
#include <cstdlib>
#include <span>

#include "propagator.hpp"

namespace checkers::proof {

class ProofChecker {
 public:
  ProofChecker(const Rules& rules, Propagator::Limits limits) : rules(rules), state(rules.variables, limits) {
    for (const Rules::Count& count : rules.counts) {
      add_sum(count, 1);
      if (count.exact) add_sum(count, -1);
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
    } else if (step.kind == 'k') {
      cut(step.numbers);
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
      need(number != 0 && std::abs(number) <= rules.variables, "it names a variable that the puzzle lacks");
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
    size_t citable = rules.counts.size() + (rules.version == 1 ? 0 : rules.clauses.size());
    need(rises(cited, citable), "its rules must exist and come in rising order");

    std::vector<int64_t> coefficients(rules.variables + 1);
    int64_t bound = 0;
    int64_t room = LARGEST_SUM;
    Rules::Count of_clause;
    for (size_t i = 0; i < numbers.size(); i += 2) {
      size_t rule = numbers[i] - 1;
      if (rule >= rules.counts.size()) of_clause = as_count(rules.clauses[rule - rules.counts.size()]);
      const Rules::Count& count = rule < rules.counts.size() ? rules.counts[rule] : of_clause;
      int64_t multiplier = numbers[i + 1];
      need(count.exact || multiplier > 0, "it has a negative multiplier on a rule that is not exact");
      state.pay(count.literals.size());
      int64_t size = std::abs(count.most);
      for (size_t at = 0; at < count.literals.size(); at++) size += count.weight(at);
      need(size <= room / std::abs(multiplier), "its numbers are too large");
      room -= size * std::abs(multiplier);

      bound += multiplier * count.most;
      for (size_t at = 0; at < count.literals.size(); at++) {
        int literal = count.literals[at];
        int64_t weight = multiplier * count.weight(at);
        coefficients[std::abs(literal)] += literal > 0 ? weight : -weight;
        if (literal < 0) bound -= weight;  // w * (not x) = w - w * x
      }
    }
    state.pay(rules.variables);
    Rules::Count sum{{}, bound, false, {}};
    for (int variable = 1; variable <= rules.variables; variable++) {
      if (coefficients[variable] == 0) continue;
      sum.literals.push_back(variable);
      sum.weights.push_back(coefficients[variable]);
    }
    add_sum(sum, 1);
  }

  // Not all of a clause's literals are false.
  static Rules::Count as_count(std::vector<int> clause) {
    for (int& literal : clause) literal = -literal;
    int64_t most = int64_t(clause.size()) - 1;
    return {std::move(clause), most, false, {}};
  }

  // Two parallel lines do not both have their 1s at exactly these positions.
  void distinct_lines(std::span<const int> numbers) {
    int rows = rules.distinct_rows;
    bool are_lines = numbers.size() >= 2 && rises(numbers.first(2), rows + rules.distinct_columns);
    need(are_lines && (numbers[0] <= rows) == (numbers[1] <= rows), "it needs two parallel lines that must differ");
    const Rules::Count& first = rules.counts[numbers[0] - 1];
    const Rules::Count& second = rules.counts[numbers[1] - 1];
    std::span<const int> positions = numbers.subspan(2);
    bool is_half = positions.size() == size_t(first.most) && rises(positions, first.literals.size());
    need(is_half, "it needs half of a line's positions, in rising order");
    std::vector<Literal> clause;
    for (int position : positions) {
      clause.push_back(literal_of(-first.literals.at(position - 1)));
      clause.push_back(literal_of(-second.literals.at(position - 1)));
    }
    state.add_clause(std::move(clause));
  }

  // If a node inside a set and a node outside it are both on, some edge in use leaves the set.
  void cut(std::span<const int> numbers) {
    bool has_graph = numbers.size() >= 3 && numbers[0] >= 1 && size_t(numbers[0]) <= rules.graphs.size();
    need(has_graph, "it needs a graph and two nodes");
    const Rules::Graph& graph = rules.graphs[numbers[0] - 1];
    int inside = numbers[1];
    int outside = numbers[2];
    need(rises(numbers.subspan(3), graph.nodes.size()), "its nodes must exist and come in rising order");
    state.pay(graph.nodes.size() + graph.edges.size());
    std::vector<char> in_set(graph.nodes.size() + 1);
    for (int node : numbers.subspan(3)) in_set[node] = true;
    auto is_node = [&](int node) { return node >= 1 && size_t(node) <= graph.nodes.size(); };
    bool is_a_cut = is_node(inside) && is_node(outside) && in_set[inside] && !in_set[outside];
    need(is_a_cut, "it needs one node inside its set, and one outside");
    std::vector<Literal> clause{literal_of(-graph.nodes[inside - 1]), literal_of(-graph.nodes[outside - 1])};
    for (const Rules::Edge& edge : graph.edges) {
      if (in_set[edge.a] != in_set[edge.b]) clause.push_back(literal_of(edge.in_use));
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

  // A count times 1 or -1. Here its weights may be negative.
  void add_sum(const Rules::Count& count, int sign) {
    std::vector<Literal> literals;
    std::vector<int64_t> weights;
    literals.reserve(count.literals.size());
    weights.reserve(count.literals.size());
    int64_t bound = sign * count.most;
    for (size_t at = 0; at < count.literals.size(); at++) {
      int64_t weight = sign * count.weight(at);
      if (weight < 0) bound -= weight;  // -w * x = w * (not x) - w
      literals.push_back(literal_of(weight < 0 ? -count.literals[at] : count.literals[at]));
      weights.push_back(std::abs(weight));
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

  static constexpr int64_t LARGEST_SUM = 1'000'000'000'000'000'000;

  const Rules& rules;
  Propagator state;
  std::vector<int> constraint_of_step;  // step s is at s - 1
};

// Returns why the proof fails, or nothing.
inline std::string check_proof(const Rules& rules, std::string_view proof, int64_t work, Poller& poller) {
  int64_t memory = rules.version == 1 ? 400'000'000 : 1'000'000'000;  // the rules of a large model take their share
  int number = 0;
  try {
    ProofChecker checker(rules, {work, memory, poller});
    Step step;
    for (std::string_view rest = proof, line; take_line(rest, line);) {
      number++;
      parse_step(line, rules.version, step);
      checker.take(step, [](int) {});
    }
  } catch (const Refusal& refusal) {
    return "step " + std::to_string(number) + ": " + refusal.reason;
  }
  // The empty lemma follows only from a contradiction.
  return proof == "l\n" || proof.ends_with("\nl\n") ? "" : "the proof does not end in a contradiction";
}

}  // namespace checkers::proof
