// Cuts a draft proof down to the steps that its contradiction rests on.
//
// It runs the checker over the draft and looks on, noting what each lemma and each fixed literal
// rests on. Nothing depends on this being right: what comes out is checked like any other proof.
#pragma once
#include <limits>

#include "checker.hpp"
#include "writing.hpp"

namespace checkers::proof {

// What each step rests on.
class Trace {
 public:
  explicit Trace(const Propagator& state, int variables)
      : state(state), fact_of_constraint(state.constraint_count(), NO_FACT), assigned(variables + 1) {
    note_fixed_literals();
  }

  void begin_step() {
    fact_of_step.push_back(int(facts.size()));
    facts.push_back({steps(), {}});
  }

  // The step that has begun rests on this conflict.
  void note_conflict(int conflict) {
    note_positions();
    facts[fact_of_step.back()].rests_on = causes(conflict, state.true_literals().size());
  }

  void end_step() {
    fact_of_constraint.resize(state.constraint_count(), fact_of_step.back());
    note_fixed_literals();
  }

  // For each step, the last step that needs it on the way to the final one, or UNUSED.
  std::vector<int> last_uses() const {
    std::vector<int> of_fact(facts.size(), UNUSED);
    of_fact[fact_of_step.back()] = steps();
    for (size_t fact = facts.size(); fact-- > 0;) {
      if (of_fact[fact] == UNUSED) continue;
      for (int used : facts[fact].rests_on) of_fact[used] = std::max(of_fact[used], facts[fact].step);
    }
    std::vector<int> of_step;
    for (int fact : fact_of_step) of_step.push_back(of_fact[fact]);
    return of_step;
  }

 private:
  static constexpr int NO_FACT = -1;  // for the rules, which are always there

  // A step's constraint, or a literal that was fixed for good after that step.
  struct Fact {
    int step;
    std::vector<int> rests_on;
  };
  struct Assigned {
    size_t position = 0;  // among the true literals
    int fact = NO_FACT;   // if it is fixed for good
    int visit = 0;
  };

  int steps() const { return int(fact_of_step.size()); }

  void note_positions() {
    const std::vector<Literal>& literals = state.true_literals();
    for (size_t at = fixed; at < literals.size(); at++) assigned[variable_of(literals[at])].position = at;
  }

  void note_fixed_literals() {
    note_positions();
    for (const std::vector<Literal>& literals = state.true_literals(); fixed < literals.size(); fixed++) {
      facts.push_back({steps(), causes(state.reason_for(literals[fixed]), fixed)});
      assigned[variable_of(literals[fixed])].fact = int(facts.size()) - 1;
    }
  }

  // The facts that made a constraint act, when only the first `position` literals were true.
  std::vector<int> causes(int id, size_t position) {
    std::vector<int> found;
    visit++;
    waiting.assign(1, {id, position});
    while (!waiting.empty()) {
      auto [reason, acted_at] = waiting.back();
      waiting.pop_back();
      if (fact_of_constraint[reason] != NO_FACT) found.push_back(fact_of_constraint[reason]);
      const Constraint& constraint = state.constraint(reason);
      for (Literal literal : constraint.literals) {
        Literal cause = constraint.is_clause() ? opposite(literal) : literal;
        Assigned& variable = assigned[variable_of(cause)];
        if (!state.is_true(cause) || variable.position >= acted_at || variable.visit == visit) continue;
        variable.visit = visit;
        if (variable.position < fixed) {
          found.push_back(variable.fact);
        } else if (state.reason_for(cause) != NO_CONSTRAINT) {
          waiting.push_back({state.reason_for(cause), variable.position});
        }
      }
    }
    return found;
  }

  const Propagator& state;
  std::vector<Fact> facts;
  std::vector<int> fact_of_step;  // step s is at s - 1
  std::vector<int> fact_of_constraint;
  std::vector<Assigned> assigned;  // by variable
  std::vector<std::pair<int, size_t>> waiting;
  size_t fixed = 0;  // how many of the true literals are so for good, and have their facts
  int visit = 0;
};

inline std::string trim_proof(const Rules& rules, std::string_view draft, int64_t work, Poller& poller) {
  std::vector<std::string_view> lines;
  try {
    ProofChecker checker(rules, {work, std::numeric_limits<int64_t>::max(), poller});  // a draft is our own
    const Propagator& state = checker.propagator();
    Trace trace(state, rules.variables);
    Step step;
    for (std::string_view rest = draft, line; !state.contradicted() && take_line(rest, line);) {
      lines.push_back(line);
      parse_step(line, rules.version, step);
      trace.begin_step();
      checker.take(step, [&](int conflict) { trace.note_conflict(conflict); });
      trace.end_step();
    }
    need(state.contradicted(), "the draft ends too soon");
    trace.begin_step();  // the empty lemma
    trace.note_conflict(state.contradiction());
    std::vector<int> last_uses = trace.last_uses();
    last_uses.pop_back();
    return used_steps(last_uses, [&](size_t at, std::string& text) { text.append(lines[at]); }) + "l\n";
  } catch (const Refusal&) {
    return std::string(draft) + "l\n";  // the checker will name the step
  }
}

}  // namespace checkers::proof
