// Reads the rules that verifier.py has worked out.
#pragma once
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "steps.hpp"

namespace checkers::proof {

namespace nb = nanobind;

constexpr int MOST_VARIABLES = 1024;
constexpr size_t MOST_COUNTS = 4096;
constexpr int LARGEST_BOUND = 1'000'000;

// The checker indexes arrays with these numbers, and relies on their size to keep sums from overflowing.
inline bool is_in_range(const Rules& rules) {
  if (rules.variables < 1 || rules.variables > MOST_VARIABLES || rules.counts.size() > MOST_COUNTS) return false;
  if (rules.distinct_rows < 0 || rules.distinct_columns < 0) return false;
  if (size_t(rules.distinct_rows) + size_t(rules.distinct_columns) > rules.counts.size()) return false;
  auto is_variable = [&](int number) { return number >= 1 && number <= rules.variables; };
  auto is_literal = [&](int number) { return number != 0 && number >= -rules.variables && number <= rules.variables; };
  for (const Rules::Count& count : rules.counts) {
    if (count.most < 0 || count.most > LARGEST_BOUND || !std::ranges::all_of(count.variables, is_variable))
      return false;
  }
  return std::ranges::all_of(rules.clauses,
                             [&](const auto& clause) { return std::ranges::all_of(clause, is_literal); });
}

// From verifier.Rules.
inline Rules load(nb::handle source) {
  Rules rules;
  rules.variables = nb::cast<int>(source.attr("variables"));
  std::tie(rules.distinct_rows, rules.distinct_columns) = nb::cast<std::pair<int, int>>(source.attr("distinct"));
  rules.clauses = nb::cast<std::vector<std::vector<int>>>(source.attr("clauses"));
  auto counts = nb::cast<std::vector<std::tuple<std::vector<int>, int, bool>>>(source.attr("counts"));
  for (auto& [variables, most, exact] : counts) rules.counts.push_back({std::move(variables), most, exact});
  if (!is_in_range(rules)) throw nb::value_error("these are not a puzzle's rules");
  return rules;
}

}  // namespace checkers::proof
