// What to decide next on a Star Battle. It is always a star, which says far more than a dot, in a cell that has been in
// many conflicts lately and whose units are crowded. A grid is small, so a scan is quicker than a heap.
#pragma once
#include <algorithm>
#include <vector>

#include "lists.hpp"
#include "propagator.hpp"

namespace checkers::learning {

class StarOrder : public Propagator {
 public:
  static constexpr int FIRST_CLAUSE_LIMIT = 2000;
  static constexpr int CLAUSE_LIMIT_STEP = 100;

  explicit StarOrder(const Rules& rules) : scores(rules.variables + 1, FIRST_SCORE) {
    units_with = Lists<int>(scores.size(), [&](auto add) {
      units.clear();
      for (const Rules::Count& count : rules.counts) {
        if (!count.exact) continue;
        for (int number : count.literals) add(std::abs(number), int(units.size()));
        units.push_back({int(count.most), int(count.literals.size())});
      }
    });
  }

  INLINE void assigned(Literal literal) { change(literal, -1); }
  INLINE void unassigned(Literal literal) { change(literal, 1); }

  void note_conflict(const std::vector<int>& variables, const Assignment& values) {
    for (int variable : variables) scores[variable] += values.is_true(positive(variable)) ? step * FOR_A_STAR : step;
    step /= DECAY;
    if (step < 1e100) return;
    for (double& score : scores) score /= step;
    step = 1;
  }

  // Some variable must be open.
  Literal next_decision(const Assignment& values) {
    for (Unit& unit : units) unit.crowding = double(unit.stars_needed) / std::max(unit.open_cells, 1);
    int best = 0;
    double best_score = -1;
    for (int variable = 1; variable < int(scores.size()); variable++) {
      if (!values.is_open(positive(variable))) continue;
      double score = scores[variable];
      for (int unit : units_with[variable]) score *= units[unit].crowding;
      if (score > best_score) {
        best = variable;
        best_score = score;
      }
    }
    return positive(best);
  }

  uint64_t conflicts_until_restart() const { return 1000; }

 private:
  static constexpr double FIRST_SCORE = 0.2;
  static constexpr double DECAY = 0.95;
  static constexpr double FOR_A_STAR = 0.6;  // a cell that was a star in a conflict is less worth trying as one

  struct Unit {
    int stars_needed;
    int open_cells;
    double crowding = 0;
  };

  INLINE void change(Literal literal, int by) {
    for (int unit : units_with[variable_of(literal)]) {
      units[unit].open_cells += by;
      units[unit].stars_needed += is_positive(literal) ? by : 0;
    }
  }

  std::vector<Unit> units;
  Lists<int> units_with;       // by variable
  std::vector<double> scores;  // by variable
  double step = 1;
};

}  // namespace checkers::learning
