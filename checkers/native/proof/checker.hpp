// Follows a proof step by step. The twin is verifier.py, and docs/certificates.md is the definition.
//
// Every constraint held here is true in every solution that the proof has yet to rule out: the rules
// are, and each kind of step only adds what follows from those before it. So a contradiction by
// propagation shows that no such solution exists. Proofs are untrusted: every number is checked
// before use, and with multipliers under 10^9 no sum comes near 2^63.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace checkers {

struct Rules {
  struct Count {
    std::vector<int> cells;  // numbered from 1
    int most;
    bool exact;
  };
  int cells = 0;
  std::vector<Count> counts;
  std::vector<std::vector<int>> clauses;
  int distinct_rows = 0, distinct_columns = 0;  // the first counts, if lines must differ
};

struct Refusal {
  std::string reason;
};

// Reads one line: a letter, then numbers of up to nine digits, none of them 0.
inline char parse_step(std::string_view line, std::vector<int>& numbers) {
  numbers.clear();
  if (line.empty() || line.size() > 32768 || line[0] < 'a' || line[0] > 'z') throw Refusal{"it is not written as a step"};
  for (size_t at = 1; at < line.size();) {
    if (line[at++] != ' ') throw Refusal{"it is not written as a step"};
    bool negative = at < line.size() && line[at] == '-';
    size_t start = at += negative;
    int value = 0;
    while (at < line.size() && at - start < 9 && line[at] >= '0' && line[at] <= '9') value = value * 10 + (line[at++] - '0');
    if (at == start || line[start] == '0') throw Refusal{"it is not written as a step"};
    numbers.push_back(negative ? -value : value);
  }
  return line[0];
}

class Follower {
 public:
  // With `tracing`, every step and every cell fixed for good notes what it rests on.
  struct Use {
    int step;               // the step itself, or the one after which the cell was fixed
    std::vector<int> uses;  // indexes into `trace`
  };
  std::vector<Use> trace;
  std::vector<int> trace_of_step{-1};

  Follower(const Rules& rules, int64_t work, bool tracing)
      : rules(rules), work(work), tracing(tracing), watches(2 * rules.cells + 2), sums_of(watches.size()),
        truth(watches.size()), fixed(rules.cells + 1) {
    constraints.reserve(2 * rules.counts.size() + rules.clauses.size() + 64);
    for (std::vector<Term>& terms : sums_of) terms.reserve(8);
    for (const Rules::Count& count : rules.counts)
      for (int sign = 1; sign >= (count.exact ? -1 : 1); sign -= 2)
        add_sum(count.cells, [&](int) { return int64_t{sign}; }, sign * int64_t{count.most});
    for (const std::vector<int>& clause : rules.clauses) add_clause(clause);
  }

  void follow(char kind, const std::vector<int>& numbers) {
    constraint_of_step.push_back(-1);
    trace_of_step.push_back(tracing ? int(trace.size()) : -1);
    if (tracing) trace.push_back({step(), {}});
    pay(STEP_COST + 8 * numbers.size());
    if (kind == 'l') lemma(numbers);
    else if (kind == 'c') count(numbers);
    else if (kind == 'd') distinct(numbers);
    else if (kind == 'f') forget(numbers);
    else throw Refusal{"it is of no known kind"};
  }

  bool contradicted() const { return conflict >= 0; }
  int step() const { return int(constraint_of_step.size()) - 1; }

 private:
  static constexpr int STEP_COST = 1000;

  // A clause, or a sum: the weights of its true literals add up to at most a bound.
  struct Constraint {
    std::vector<int> literals;  // 2 * cell for a star, one more for a dot
    std::vector<int64_t> weights;
    int64_t slack = 0, heaviest = 0;
    int step = 0;
    bool forgotten = false;
  };
  struct Watch { int clause, other; };
  struct Term { int sum; int64_t weight; };
  struct Fixed { int reason = -1, position = 0, trace = -1, seen = 0; };

  void pay(int64_t amount) {
    if ((work -= amount) < 0) throw Refusal{"checking it exceeds the work limit"};
  }
  int literal(int number) const {
    if (!number || std::abs(number) > rules.cells) throw Refusal{"it names a cell that is not in the grid"};
    return 2 * std::abs(number) + (number < 0);
  }

  void lemma(const std::vector<int>& numbers) {
    size_t root = trail.size();
    int satisfied = 0;
    for (int number : numbers) literal(number);
    if (!contradicted()) {
      for (int number : numbers) {
        if (truth[literal(number)]) satisfied = literal(number);
        else if (!truth[literal(-number)]) assign(literal(-number), -1);
      }
      int found = satisfied ? -1 : propagate();
      if (tracing && found >= 0) explain(found, 0, root, trace.back().uses);
      undo(root);
      if (satisfied) return;  // true already, so it adds nothing
      if (found < 0) throw Refusal{"the lemma does not follow"};
      add_clause(numbers);
    } else if (tracing) {
      explain(conflict, 0, root, trace.back().uses);
    }
  }

  void count(const std::vector<int>& numbers) {
    if (numbers.empty() || numbers.size() % 2) throw Refusal{"it needs pairs of a rule and a multiplier"};
    std::vector<int64_t> weights(rules.cells + 1);
    int64_t bound = 0;
    for (size_t i = 0; i < numbers.size(); i += 2)
      if (numbers[i] <= (i ? numbers[i - 2] : 0) || numbers[i] > int(rules.counts.size()))
        throw Refusal{"its rules must exist and come in rising order"};
    for (size_t i = 0; i < numbers.size(); i += 2) {
      const Rules::Count& rule = rules.counts[numbers[i] - 1];
      int64_t multiplier = numbers[i + 1];
      if (multiplier < 0 && !rule.exact) throw Refusal{"it has a negative multiplier on a block"};
      for (int cell : rule.cells) weights[cell] += multiplier;
      bound += multiplier * rule.most;
      pay(rule.cells.size());
    }
    std::vector<int> cells;
    for (int cell = 1; cell <= rules.cells; cell++)
      if (weights[cell]) cells.push_back(cell);
    pay(rules.cells);
    add_sum(cells, [&](int cell) { return weights[cell]; }, bound);
  }

  void distinct(const std::vector<int>& numbers) {
    int rows = rules.distinct_rows, lines = rows + rules.distinct_columns;
    if (numbers.size() < 2 || numbers[0] < 1 || numbers[0] >= numbers[1] || numbers[1] > lines ||
        (numbers[0] <= rows) != (numbers[1] <= rows))
      throw Refusal{"it needs two parallel lines that must differ"};
    const Rules::Count &first = rules.counts[numbers[0] - 1], &second = rules.counts[numbers[1] - 1];
    std::vector<int> clause;
    for (size_t i = 2; i < numbers.size(); i++) {
      if (numbers[i] <= (i > 2 ? numbers[i - 1] : 0) || numbers[i] > int(first.cells.size())) break;
      clause.push_back(-first.cells.at(numbers[i] - 1)), clause.push_back(-second.cells.at(numbers[i] - 1));
    }
    if (numbers.size() - 2 != size_t(first.most) || clause.size() != 2 * size_t(first.most))
      throw Refusal{"it needs half of a line's positions, in rising order"};
    add_clause(clause);
  }

  void forget(const std::vector<int>& numbers) {
    for (int earlier : numbers) {
      if (earlier < 1 || earlier >= step()) throw Refusal{"it forgets a step that does not come before it"};
      if (constraint_of_step[earlier] >= 0) constraints[constraint_of_step[earlier]].forgotten = true;
    }
  }

  int keep(Constraint&& constraint) {
    pay(64 * constraint.literals.size());
    room -= 200 + 4 * constraint.literals.size() + 40 * constraint.weights.size();
    if (room < 0 && !tracing) throw Refusal{"checking it exceeds the work limit"};  // a draft is our own
    constraint.step = step();
    constraints.push_back(std::move(constraint));
    return constraint_of_step.back() = int(constraints.size()) - 1;
  }

  void add_clause(const std::vector<int>& numbers) {
    if (contradicted()) return;
    std::vector<int> literals;
    for (int number : numbers) literals.push_back(literal(number));
    std::sort(literals.begin(), literals.end());
    literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
    size_t open = std::partition(literals.begin(), literals.end(), [&](int l) { return !truth[l ^ 1]; }) - literals.begin();
    int id = keep({literals, {}});
    size_t root = trail.size();
    if (open == 0) conflict = id;
    else if (open == 1 && !truth[literals[0]]) assign(literals[0], id), settle(root);
    else if (open > 1) for (int i : {0, 1}) watches[literals[i]].push_back({id, literals[1 - i]});
  }

  // The coefficients of those cells that are stars add up to at most the bound.
  template <class Coefficient>
  void add_sum(const std::vector<int>& cells, Coefficient coefficient, int64_t bound) {
    if (contradicted()) return;
    Constraint sum;
    sum.slack = bound;
    sum.literals.reserve(cells.size()), sum.weights.reserve(cells.size());
    for (int cell : cells) {
      int64_t weight = std::abs(coefficient(cell));
      if (coefficient(cell) < 0) sum.slack += weight;  // -w * star = w * dot - w
      sum.literals.push_back(2 * cell + (coefficient(cell) < 0)), sum.weights.push_back(weight);
      sum.heaviest = std::max(sum.heaviest, weight);
    }
    if (sum.slack == int64_t(sum.literals.size()) - 1 && sum.heaviest == 1) {  // not all of them: a clause
      std::vector<int> clause;
      for (int l : sum.literals) clause.push_back(l & 1 ? l / 2 : -l / 2);
      return add_clause(clause);
    }
    int id = keep(std::move(sum));
    Constraint& kept = constraints[id];
    for (size_t i = 0; i < kept.literals.size(); i++) {
      sums_of[kept.literals[i]].push_back({id, kept.weights[i]});
      if (truth[kept.literals[i]]) kept.slack -= kept.weights[i];
    }
    size_t root = trail.size();
    if (tighten(id)) settle(root);
    else conflict = id;
  }

  void assign(int l, int reason) {
    truth[l] = true;
    fixed[l / 2].reason = reason, fixed[l / 2].position = int(trail.size());
    trail.push_back(l);
    for (Term term : sums_of[l]) constraints[term.sum].slack -= term.weight;
    work -= 1 + 3 * sums_of[l].size();
  }

  void undo(size_t size) {
    for (; trail.size() > size; trail.pop_back()) {
      truth[trail.back()] = false;
      for (Term term : sums_of[trail.back()]) constraints[term.sum].slack += term.weight;
    }
    head = size;
  }

  bool tighten(int id) {
    const Constraint& sum = constraints[id];
    if (sum.forgotten || sum.slack >= sum.heaviest) return true;
    if (sum.slack < 0) return false;
    work -= sum.literals.size();
    for (size_t i = 0; i < sum.literals.size(); i++)
      if (int l = sum.literals[i]; sum.weights[i] > sum.slack && !truth[l] && !truth[l ^ 1]) assign(l ^ 1, id);
    return true;
  }

  // Returns the constraint that can't hold, or -1.
  int propagate() {
    while (head < trail.size()) {
      int made_true = trail[head++], made_false = made_true ^ 1, broken = -1;
      for (Term term : sums_of[made_true])
        if (!tighten(term.sum)) return term.sum;
      std::vector<Watch>& watching = watches[made_false];
      pay(watching.size());
      size_t kept = 0;
      for (Watch watch : watching) {
        if (broken < 0 && !truth[watch.other]) {
          if (constraints[watch.clause].forgotten) continue;
          std::vector<int>& literals = constraints[watch.clause].literals;
          if (literals[0] == made_false) std::swap(literals[0], literals[1]);
          watch.other = literals[0];
          if (!truth[literals[0]]) {
            size_t i = 2;
            while (i < literals.size() && truth[literals[i] ^ 1]) i++;
            work -= i;
            if (i < literals.size()) {
              std::swap(literals[1], literals[i]);
              watches[literals[1]].push_back(watch);
              continue;
            }
            if (truth[literals[0] ^ 1]) broken = watch.clause;
            else assign(literals[0], watch.clause);
          }
        }
        watching[kept++] = watch;
      }
      watching.resize(kept);
      if (broken >= 0) return broken;
    }
    return -1;
  }

  // Propagates for good.
  void settle(size_t from) {
    conflict = propagate();
    for (size_t i = from; tracing && i < trail.size(); i++) {
      Use use{step(), {}};
      explain(fixed[trail[i] / 2].reason, trail[i], i, use.uses);
      fixed[trail[i] / 2].trace = int(trace.size());
      trace.push_back(std::move(use));
    }
  }

  // Lists the steps, and the cells fixed before `root`, that made a constraint force `forced` (0: fail).
  void explain(int id, int forced, size_t root, std::vector<int>& uses) {
    stamp++;
    for (pending.assign(1, {id, forced}); !pending.empty();) {
      auto [reason, effect] = pending.back();
      pending.pop_back();
      const Constraint& constraint = constraints[reason];
      if (constraint.step) uses.push_back(trace_of_step[constraint.step]);
      int before = effect ? fixed[effect / 2].position : int(trail.size());
      for (int l : constraint.literals) {
        int cause = l ^ constraint.weights.empty();  // a clause's false literals, or a sum's true ones
        Fixed& cell = fixed[cause / 2];
        if (!truth[cause] || cell.position >= before || cell.seen == stamp) continue;
        cell.seen = stamp;
        if (size_t(cell.position) < root) uses.push_back(cell.trace);
        else if (cell.reason >= 0) pending.push_back({cell.reason, cause});
      }
    }
  }

  const Rules& rules;
  int64_t work, room = 400'000'000;  // room is roughly in bytes
  bool tracing;
  std::vector<Constraint> constraints;
  std::vector<int> constraint_of_step{-1}, trail;
  std::vector<std::vector<Watch>> watches;
  std::vector<std::vector<Term>> sums_of;
  std::vector<char> truth;
  std::vector<Fixed> fixed;
  std::vector<std::pair<int, int>> pending;
  size_t head = 0;
  int conflict = -1, stamp = 0;
};

// Returns why the proof fails, or nothing.
inline std::string check_proof(const Rules& rules, std::string_view text, int64_t work) {
  int step = 0;
  try {
    Follower follower(rules, work, false);
    std::vector<int> numbers;
    for (size_t at = 0, end; (end = text.find('\n', at)) != text.npos; at = end + 1) {
      step++;
      follower.follow(parse_step(text.substr(at, end - at), numbers), numbers);
    }
  } catch (const Refusal& refusal) {
    return "step " + std::to_string(step) + ": " + refusal.reason;
  }
  return text == "l\n" || text.ends_with("\nl\n") ? "" : "the proof does not end in a contradiction";
}

}  // namespace checkers
