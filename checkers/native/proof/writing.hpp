// Writes out the steps of a draft that are used, with steps that forget those which are done with.
#pragma once
#include <algorithm>
#include <string>
#include <vector>

namespace checkers::proof {

constexpr int UNUSED = -1;

// `last_uses` has, for each step, the last step that needs it. `write` appends the step at an index to a text.
template <class Write>
std::string used_steps(const std::vector<int>& last_uses, Write write) {
  constexpr size_t FORGET_AT_A_TIME = 200;  // a shorter proof checks quickly as it is
  std::string proof;
  int written = 0;
  std::vector<std::vector<int>> done_after(last_uses.size() + 2);  // by step of the draft: steps of the proof
  std::vector<int> done;
  for (size_t at = 0; at < last_uses.size(); at++) {
    if (last_uses[at] != UNUSED) {
      write(at, proof);
      proof.push_back('\n');
      written++;
      done_after[last_uses[at]].push_back(written);
    }
    done.insert(done.end(), done_after[at + 1].begin(), done_after[at + 1].end());
    while (done.size() >= FORGET_AT_A_TIME) {
      auto first = done.end() - FORGET_AT_A_TIME;
      std::sort(first, done.end());
      proof.push_back('f');
      for (auto step = first; step != done.end(); ++step) proof.append(" ").append(std::to_string(*step));
      proof.push_back('\n');
      written++;
      done.erase(first, done.end());
    }
  }
  return proof;
}

}  // namespace checkers::proof
