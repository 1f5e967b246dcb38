// What to decide next: the variable that has been in the most conflicts lately (VSIDS), from a binary heap, with the
// value that it had last.
#pragma once
#include <numeric>
#include <vector>

#include "propagator.hpp"

namespace checkers::learning {

class UsualOrder : public Propagator {
 public:
  static constexpr int FIRST_CLAUSE_LIMIT = 4000;
  static constexpr int CLAUSE_LIMIT_STEP = 300;

  // At first the variables come in their own order.
  explicit UsualOrder(const Rules& rules)
      : scores(rules.variables + 1), heap(rules.variables), place_of(rules.variables + 1), last_value(scores.size()) {
    std::iota(heap.begin(), heap.end(), 1);
    std::iota(place_of.begin(), place_of.end(), -1);
    for (int variable = 1; variable <= rules.variables; variable++) last_value[variable] = negative(variable);
    for (const Rules::Count& count : rules.counts) {
      if (!count.exact || count.most != 1) continue;
      for (int number : count.literals) last_value[std::abs(number)] = literal_of(number);  // it says far more
    }
  }

  void unassigned(Literal literal) {
    last_value[variable_of(literal)] = literal;
    put_back(variable_of(literal));
  }

  void note_conflict(const std::vector<int>& variables, const Assignment&) {
    for (int variable : variables) bump(variable);
    decay();
  }

  // Some variable must be open.
  Literal next_decision(const Assignment& values) {
    while (!values.is_open(positive(heap[0]))) remove_best();
    return last_value[heap[0]];
  }

  // The gaps follow Luby's sequence, 1 1 2 1 1 2 4 ..., by Knuth's "reluctant doubling".
  uint64_t conflicts_until_restart() {
    uint64_t gap = luby_gap;
    bool ends_a_round = (luby_round & (0 - luby_round)) == luby_gap;
    luby_round += ends_a_round;
    luby_gap = ends_a_round ? 1 : 2 * luby_gap;
    return RESTART_UNIT * gap;
  }

 private:
  static constexpr double DECAY = 0.95;
  static constexpr int ABSENT = -1;
  static constexpr int RESTART_UNIT = 100;  // conflicts

  void bump(int variable) {
    scores[variable] += step;
    if (place_of[variable] != ABSENT) rise(variable, place_of[variable]);
  }

  // Makes later bumps count for more than earlier ones.
  void decay() {
    step /= DECAY;
    if (step < 1e100) return;
    for (double& score : scores) score /= step;
    step = 1;
  }

  void put_back(int variable) {
    if (place_of[variable] != ABSENT) return;
    heap.push_back(variable);
    rise(variable, int(heap.size()) - 1);
  }

  bool comes_before(int a, int b) const { return scores[a] > scores[b] || (scores[a] == scores[b] && a < b); }

  void remove_best() {
    place_of[heap[0]] = ABSENT;
    int last = heap.back();
    heap.pop_back();
    if (!heap.empty()) sink(last);
  }

  void put(int variable, int place) {
    heap[place] = variable;
    place_of[variable] = place;
  }

  void rise(int variable, int place) {
    for (; place > 0 && comes_before(variable, heap[(place - 1) / 2]); place = (place - 1) / 2) {
      put(heap[(place - 1) / 2], place);
    }
    put(variable, place);
  }

  // From the top.
  void sink(int variable) {
    int place = 0;
    for (int child = 1; child < int(heap.size()); child = 2 * place + 1) {
      if (child + 1 < int(heap.size()) && comes_before(heap[child + 1], heap[child])) child++;
      if (!comes_before(heap[child], variable)) break;
      put(heap[child], place);
      place = child;
    }
    put(variable, place);
  }

  std::vector<double> scores;  // by variable
  std::vector<int> heap;
  std::vector<int> place_of;        // by variable
  std::vector<Literal> last_value;  // by variable
  double step = 1;
  uint64_t luby_round = 1;
  uint64_t luby_gap = 1;
};

}  // namespace checkers::learning
