// The rules that a proof starts from, and the text of its steps. docs/certificate-format-1.md defines both.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace checkers::proof {

// The twin of verifier.Rules. Variables are numbered from 1.
struct Rules {
  struct Count {
    std::vector<int> literals;
    int64_t most;
    bool exact;
    std::vector<int64_t> weights;  // none if each literal counts once

    int64_t weight(size_t at) const { return weights.empty() ? 1 : weights[at]; }
  };
  struct Edge {
    int a, b;  // nodes, from 1
    int in_use;
  };
  struct Graph {
    std::vector<int> nodes;  // for each, the literal that says that it is on
    std::vector<Edge> edges;
  };
  int version = 1;
  int variables = 0;
  int shown = 0;
  std::vector<Count> counts;
  std::vector<std::vector<int>> clauses;
  std::vector<Graph> graphs;
  // If lines must differ, they are the first counts.
  int distinct_rows = 0;
  int distinct_columns = 0;
};

// Thrown when a proof does not prove its claim.
struct Refusal {
  std::string reason;
};

inline void need(bool condition, const char* otherwise) {
  if (!condition) throw Refusal{otherwise};
}

struct Step {
  char kind = 0;
  std::vector<int> numbers;
};

// Reads one line: a letter, then numbers of up to nine digits, none of them 0.
inline void parse_step(std::string_view line, int version, Step& step) {
  constexpr size_t MOST_DIGITS = 9;
  size_t longest = version == 1 ? 32'768 : 1'000'000;
  const char* malformed = "it is not written as a step";
  need(!line.empty() && line.size() <= longest && line[0] >= 'a' && line[0] <= 'z', malformed);
  step.kind = line[0];
  step.numbers.clear();
  size_t at = 1;
  while (at < line.size()) {
    need(line[at] == ' ', malformed);
    at++;
    bool negative = at < line.size() && line[at] == '-';
    if (negative) at++;
    size_t start = at;
    int value = 0;
    for (; at < line.size() && at - start < MOST_DIGITS && line[at] >= '0' && line[at] <= '9'; at++) {
      value = value * 10 + (line[at] - '0');
    }
    need(at > start && line[start] != '0', malformed);
    step.numbers.push_back(negative ? -value : value);
  }
}

// Takes the next whole line off the front of the text, if there is one.
inline bool take_line(std::string_view& text, std::string_view& line) {
  size_t end = text.find('\n');
  if (end == text.npos) return false;
  line = text.substr(0, end);
  text.remove_prefix(end + 1);
  return true;
}

}  // namespace checkers::proof
