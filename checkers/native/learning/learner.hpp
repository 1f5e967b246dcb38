// The learning enumerator: a search that learns a clause from each conflict, and so writes a proof as it goes.
//
// It works from the verifier's reading of the rules, and shares nothing with the encoders or their solvers.
// The parts, in the order in which to read them:
//
//   assignment.hpp   values and reasons
//   propagation.hpp  deduction, by counts, clauses.hpp, bands.hpp and regions.hpp
//   analysis.hpp     the clause that a conflict teaches
//   journal.hpp      the proof
#pragma once
#include <map>
#include <vector>

#include "../search.hpp"
#include "analysis.hpp"
#include "propagation.hpp"

namespace checkers::learning {

class Learner {
 public:
  Learner(const Rules& rules, StarGrid grid, Search& search, Journal& journal)
      : rules(rules),
        search(search),
        journal(journal),
        state(rules, grid),
        analysis(rules.variables, state, journal),
        activity(rules.variables + 1) {
    // Until there are conflicts to go by, start in the smallest units.
    for (const Rules::Count& count : rules.counts) {
      for (int variable : count.literals) activity[variable] += count.exact ? 1.0 / count.literals.size() : 0;
    }
  }

  // Each conflict is a node. If the search ends as exhausted, the journal ends in a contradiction.
  void run() {
    Reason conflict = state.enforce_every_count();
    for (size_t i = 0; !conflict && i < rules.clauses.size(); i++) conflict = add_at_root(rules.clauses[i], NO_FACT);
    while (!search.stopped()) {
      if (!conflict) conflict = state.propagate();
      if (values.level() == 0) analysis.note_fixed_literals();
      if (conflict && values.level() == 0) {
        analysis.note_at_root(conflict, NO_LITERAL);
        return;
      }
      if (conflict) {
        if (search.spend_node()) learn_from(conflict);
        conflict = {};
      } else if (search.nodes >= next_restart) {
        restart();
      } else if (!decide()) {
        conflict = take_full_assignment();
      }
    }
  }

 private:
  static constexpr double DECAY = 0.95;
  static constexpr double BUMP_FOR_TRUE = 0.2;  // a cell that was a star in a conflict is less worth trying as one
  static constexpr int RESTART_EVERY = 200;
  static constexpr int FIRST_CLAUSE_LIMIT = 2000;
  static constexpr int CLAUSE_LIMIT_STEP = 100;
  static constexpr int LEVELS_KEPT_FOR_GOOD = 3;

  // Returns a conflict if every literal is false.
  Reason add_at_root(const std::vector<int>& numbers, Fact fact) {
    std::vector<Literal> literals;
    for (int number : numbers) literals.push_back(literal_of(number));
    std::ranges::sort(literals);
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    auto is_possible = [&](Literal literal) { return !values.is_false(literal); };
    auto possible = std::stable_partition(literals.begin(), literals.end(), is_possible) - literals.begin();
    Reason reason{Reason::CLAUSE, state.clauses.add(literals, fact, /*is_permanent=*/true, 0)};
    if (possible == 0) return reason;
    if (possible == 1 && values.is_open(literals[0])) state.assign(literals[0], reason);
    return {};
  }

  void learn_from(Reason conflict) {
    int now = int(search.nodes);
    analysis.learn(conflict, now);
    const std::vector<Literal>& clause = analysis.clause;
    for (int variable : analysis.involved)
      activity[variable] += values.is_true(positive(variable)) ? bump * BUMP_FOR_TRUE : bump;
    bump /= DECAY;
    if (bump > 1e100) {
      for (double& each : activity) each /= bump;
      bump = 1;
    }
    uint64_t levels = 0;  // a clause on few levels ties few decisions together, and stays useful
    numbers.clear();
    for (Literal literal : clause) {
      levels |= bit64(values.of(literal).level % 64);
      numbers.push_back(proof::number_of(literal));
    }
    bool is_permanent = std::popcount(levels) <= LEVELS_KEPT_FOR_GOOD;
    int added = state.clauses.add(clause, journal.add('l', numbers, analysis.rests_on), is_permanent, now);
    state.backtrack(clause.size() > 1 ? values.of(clause[1]).level : 0);
    state.assign(clause[0], {Reason::CLAUSE, added});
  }

  void restart() {
    state.backtrack(0);
    next_restart = search.nodes + RESTART_EVERY;
    if (state.clauses.removable() < clause_limit) return;
    state.clauses.halve();
    clause_limit += CLAUSE_LIMIT_STEP;
  }

  // Makes the most active open variable true, since a star says far more than a dot. False if none is open.
  bool decide() {
    int best = 0;
    double best_activity = -1;
    for (int variable = 1; variable <= rules.variables; variable++) {
      if (activity[variable] > best_activity && values.is_open(positive(variable))) {
        best = variable;
        best_activity = activity[variable];
      }
    }
    if (best == 0) return false;
    values.level_starts.push_back(int(values.trail.size()));
    state.assign(positive(best), {});
    return true;
  }

  // It is a solution, unless it has two equal lines. Either way it is then ruled out.
  Reason take_full_assignment() {
    std::vector<int> clause;
    std::vector<int> step = equal_lines(clause);
    if (step.empty()) {
      add_solution(clause);
    } else {
      search.spend_node();
    }
    state.backtrack(0);
    return add_at_root(clause, step.empty() ? NO_FACT : journal.add('d', step, {}));
  }

  // Also gives the clause against it. The rules must have equally many true variables in every solution.
  void add_solution(std::vector<int>& clause) {
    std::vector<uint64_t> words((rules.variables + 63) / 64);
    for (int variable = 1; variable <= rules.variables; variable++) {
      if (!values.is_true(positive(variable))) continue;
      words[(variable - 1) / 64] |= bit64((variable - 1) % 64);
      clause.push_back(-variable);
    }
    search.add_solution(words.data(), rules.variables);
  }

  // The numbers of the step that forbids the first two lines that are alike, if any are. Also gives its clause.
  std::vector<int> equal_lines(std::vector<int>& clause) const {
    std::map<std::pair<bool, std::vector<int>>, int> line_with;  // by whether it is a row, and its true positions
    for (int line = 0; line < rules.distinct_rows + rules.distinct_columns; line++) {
      const std::vector<int>& variables = rules.counts[line].literals;
      std::vector<int> positions;
      for (size_t at = 0; at < variables.size(); at++) {
        if (values.is_true(positive(variables[at]))) positions.push_back(int(at) + 1);
      }
      int first = line_with.try_emplace({line < rules.distinct_rows, positions}, line).first->second;
      if (first == line) continue;
      for (int position : positions) {
        clause.insert(clause.end(), {-rules.counts[first].literals[position - 1], -variables[position - 1]});
      }
      positions.insert(positions.begin(), {first + 1, line + 1});
      return positions;
    }
    return {};
  }

  const Rules& rules;
  Search& search;
  Journal& journal;
  Propagation state;
  Assignment& values = state.values;
  Analysis<Propagation> analysis;
  std::vector<double> activity;  // by variable: how often, and how lately, it has been in a conflict
  double bump = 1;
  uint64_t next_restart = RESTART_EVERY;
  int clause_limit = FIRST_CLAUSE_LIMIT;
  std::vector<int> numbers;
};

}  // namespace checkers::learning
