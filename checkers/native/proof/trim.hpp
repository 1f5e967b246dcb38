// Cuts a draft proof down to the steps that its contradiction rests on.
//
// Nothing depends on this being right: what comes out is checked like any other proof.
#pragma once
#include "checker.hpp"

namespace checkers {

inline std::string trim_proof(const Rules& rules, std::string_view draft, int64_t work) {
  constexpr size_t FORGET_IN = 200;  // lemmas at a time; a shorter proof checks quickly as it is
  Follower follower(rules, work, true);
  std::vector<std::string_view> lines{""};
  std::vector<int> numbers;
  try {
    for (size_t at = 0, end; !follower.contradicted() && (end = draft.find('\n', at)) != draft.npos; at = end + 1) {
      lines.push_back(draft.substr(at, end - at));
      follower.follow(parse_step(lines.back(), numbers), numbers);
    }
    follower.follow('l', {});
  } catch (const Refusal&) {
    return std::string(draft) + "l\n";  // the checker will name the step
  }

  std::vector<int> last_use(follower.trace.size(), -1);
  last_use.back() = follower.step();
  for (size_t i = last_use.size(); i--;)
    if (last_use[i] >= 0)
      for (int used : follower.trace[i].uses) last_use[used] = std::max(last_use[used], follower.trace[i].step);

  std::string proof;
  std::vector<std::vector<int>> done_after(lines.size() + 1);
  std::vector<int> done;
  for (int step = 1, written = 0; step < int(lines.size()); step++) {
    if (int last = last_use[follower.trace_of_step[step]]; last >= 0) {
      proof.append(lines[step]) += '\n';
      done_after[last].push_back(++written);
    }
    done.insert(done.end(), done_after[step].begin(), done_after[step].end());
    for (; done.size() >= FORGET_IN; done.resize(done.size() - FORGET_IN), written++) {
      std::sort(done.end() - FORGET_IN, done.end());
      proof += 'f';
      for (auto it = done.end() - FORGET_IN; it != done.end(); ++it) proof.append(" ").append(std::to_string(*it));
      proof += '\n';
    }
  }
  return proof + "l\n";
}

}  // namespace checkers
