// Hands a full assignment over as a solution, after a plain test of every rule that shares no logic with the search.
#pragma once
#include <algorithm>
#include <numeric>
#include <set>
#include <stdexcept>
#include <vector>

#include "../search.hpp"
#include "propagator.hpp"

namespace checkers::learning {

template <class Holds>
bool is_in_one_piece(const Rules::Graph& graph, Holds holds) {
  std::vector<int> leader(graph.nodes.size() + 1);
  std::iota(leader.begin(), leader.end(), 0);
  auto leader_of = [&](int node) {
    while (leader[node] != node) node = leader[node] = leader[leader[node]];
    return node;
  };
  int64_t pieces = std::ranges::count_if(graph.nodes, holds);
  for (Rules::Edge edge : graph.edges) {
    if (!holds(edge.in_use) || leader_of(edge.a) == leader_of(edge.b)) continue;
    leader[leader_of(edge.a)] = leader_of(edge.b);
    pieces--;
  }
  return pieces <= 1;
}

template <class Holds>
bool has_distinct_lines(const Rules& rules, Holds holds) {
  std::set<std::vector<bool>> patterns;
  for (int line = 0; line < rules.distinct_rows + rules.distinct_columns; line++) {
    std::vector<bool> pattern{line < rules.distinct_rows};
    for (int number : rules.counts[line].literals) pattern.push_back(holds(number));
    if (!patterns.insert(pattern).second) return false;
  }
  return true;
}

inline bool obeys(const Rules& rules, const Assignment& values) {
  auto holds = [&](int number) { return values.is_true(literal_of(number)); };
  for (const Rules::Count& count : rules.counts) {
    int64_t held = 0;
    for (size_t at = 0; at < count.literals.size(); at++) held += holds(count.literals[at]) ? count.weight(at) : 0;
    if (held > count.most || (count.exact && held < count.most)) return false;
  }
  for (const std::vector<int>& clause : rules.clauses) {
    if (std::ranges::none_of(clause, holds)) return false;
  }
  if (!has_distinct_lines(rules, holds)) return false;
  return std::ranges::all_of(rules.graphs, [&](const Rules::Graph& graph) { return is_in_one_piece(graph, holds); });
}

// The search keeps the values of the first `kept` variables. Even with none, a solution takes a byte.
inline void add_solution(const Rules& rules, const Assignment& values, int kept, Search& search) {
  if (!obeys(rules, values)) throw std::runtime_error("the enumerator found an assignment that breaks the rules");
  std::vector<uint64_t> words(kept / 64 + 1);
  for (int variable = 0; variable < kept; variable++) {
    words[variable / 64] |= uint64_t(values.is_true(positive(variable + 1))) << variable % 64;
  }
  search.add_solution(words.data(), std::max(kept, 1));
}

}  // namespace checkers::learning
