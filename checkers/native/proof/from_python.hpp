// Reads the rules that verifier.py has worked out.
#pragma once
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "steps.hpp"

namespace checkers::proof {

namespace nb = nanobind;

// The same as in verifier_parts/lowering.py, with room for the 1s of a count without weights.
constexpr int MOST_VARIABLES = 4'000'000;
constexpr int64_t LARGEST_TOTAL = 20'000'000'000'000'000;

inline bool has_small_numbers(const Rules::Count& count) {
  if (count.most < -LARGEST_TOTAL || count.most > LARGEST_TOTAL) return false;
  if (!count.weights.empty() && count.weights.size() != count.literals.size()) return false;
  int64_t room = LARGEST_TOTAL;
  for (int64_t weight : count.weights) {
    if (weight < 1 || weight > room) return false;
    room -= weight;
  }
  return true;
}

// The checker indexes arrays with these numbers, and relies on their size to keep sums from overflowing.
inline bool is_in_range(const Rules& rules) {
  if (rules.variables < 1 || rules.variables > MOST_VARIABLES) return false;
  if (rules.shown < 0 || rules.shown > rules.variables) return false;
  if (rules.distinct_rows < 0 || rules.distinct_columns < 0) return false;
  if (size_t(rules.distinct_rows) + size_t(rules.distinct_columns) > rules.counts.size()) return false;
  auto is_literal = [&](int number) { return number != 0 && number >= -rules.variables && number <= rules.variables; };
  auto are_literals = [&](const std::vector<int>& numbers) { return std::ranges::all_of(numbers, is_literal); };
  for (const Rules::Count& count : rules.counts) {
    if (!has_small_numbers(count) || !are_literals(count.literals)) return false;
  }
  for (const Rules::Graph& graph : rules.graphs) {
    auto is_node = [&](int node) { return node >= 1 && size_t(node) <= graph.nodes.size(); };
    auto is_edge = [&](Rules::Edge edge) { return is_node(edge.a) && is_node(edge.b) && is_literal(edge.in_use); };
    if (!are_literals(graph.nodes) || !std::ranges::all_of(graph.edges, is_edge)) return false;
  }
  return std::ranges::all_of(rules.clauses, are_literals);
}

// From verifier.Rules.
inline Rules load(nb::handle source) {
  using Numbers = std::vector<int>;
  using Count = std::tuple<Numbers, int64_t, bool, std::optional<std::vector<int64_t>>>;
  using Graph = std::pair<Numbers, std::vector<std::tuple<int, int, int>>>;
  Rules rules;
  rules.version = nb::cast<int>(source.attr("version"));
  rules.variables = nb::cast<int>(source.attr("variables"));
  rules.shown = nb::cast<int>(source.attr("shown"));
  std::tie(rules.distinct_rows, rules.distinct_columns) = nb::cast<std::pair<int, int>>(source.attr("distinct"));
  rules.clauses = nb::cast<std::vector<Numbers>>(source.attr("clauses"));
  for (auto& [literals, most, exact, weights] : nb::cast<std::vector<Count>>(source.attr("counts"))) {
    rules.counts.push_back({std::move(literals), most, exact, std::move(weights).value_or(std::vector<int64_t>{})});
  }
  for (auto& [nodes, edges] : nb::cast<std::vector<Graph>>(source.attr("graphs"))) {
    rules.graphs.push_back({std::move(nodes), {}});
    for (auto [a, b, in_use] : edges) rules.graphs.back().edges.push_back({a, b, in_use});
  }
  if (!is_in_range(rules)) throw nb::value_error("these are not a puzzle's rules");
  return rules;
}

}  // namespace checkers::proof
