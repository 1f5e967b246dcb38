// Which variable to decide next: the one that has been in the most conflicts lately (VSIDS), from a binary heap.
#pragma once
#include <numeric>
#include <vector>

namespace checkers::general {

class Activity {
 public:
  // At first the variables come in their own order.
  explicit Activity(int variables) : scores(variables + 1), heap(variables), place_of(variables + 1) {
    std::iota(heap.begin(), heap.end(), 1);
    std::iota(place_of.begin(), place_of.end(), -1);
  }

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

  bool is_empty() const { return heap.empty(); }
  int best() const { return heap[0]; }
  bool comes_before(int a, int b) const { return scores[a] > scores[b] || (scores[a] == scores[b] && a < b); }

  void remove_best() {
    place_of[heap[0]] = ABSENT;
    int last = heap.back();
    heap.pop_back();
    if (!heap.empty()) sink(last);
  }

 private:
  static constexpr double DECAY = 0.95;
  static constexpr int ABSENT = -1;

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
  std::vector<int> place_of;  // by variable
  double step = 1;
};

}  // namespace checkers::general
