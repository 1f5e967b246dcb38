// The propagator of Takuzu's rule that no two rows, and no two columns, are alike. It waits for a full grid.
#pragma once
#include <map>
#include <vector>

#include "propagator.hpp"

namespace checkers::learning {

class DistinctLines : public Propagator {
 public:
  explicit DistinctLines(const Rules& rules) : rules(rules) {}

  // Forbids the first two lines that are alike to be so.
  void find_lemmas(const Assignment& values, std::vector<Lemma>& lemmas) const {
    if (int(values.trail.size()) < rules.variables) return;
    std::map<std::pair<bool, std::vector<int>>, int> line_with;  // by whether it is a row, and its true positions
    for (int line = 0; line < rules.distinct_rows + rules.distinct_columns; line++) {
      const std::vector<int>& variables = rules.counts[line].literals;
      std::vector<int> positions;
      for (size_t at = 0; at < variables.size(); at++) {
        if (values.is_true(literal_of(variables[at]))) positions.push_back(int(at) + 1);
      }
      int first = line_with.try_emplace({line < rules.distinct_rows, positions}, line).first->second;
      if (first == line) continue;
      Lemma lemma{'d', {first + 1, line + 1}, {}};
      for (int position : positions) {
        lemma.step.push_back(position);
        for (int alike : {first, line}) lemma.clause.push_back(literal_of(-rules.counts[alike].literals[position - 1]));
      }
      return lemmas.push_back(lemma);
    }
  }

 private:
  const Rules& rules;
};

}  // namespace checkers::learning
