// What the search has derived, and from what. At the end, the steps that the contradiction rests on are the proof.
//
// Nothing depends on this being right: the proof is checked like any other.
#pragma once
#include <charconv>
#include <span>
#include <string>
#include <vector>

#include "../proof/writing.hpp"

namespace checkers::learning {

// A place in the journal. The rules have none, since they are always there.
using Fact = int;
constexpr Fact NO_FACT = -1;

class Journal {
 public:
  static constexpr char NO_STEP = 0;  // the kind of a fact that the checker finds by itself, such as a fixed literal

  explicit Journal(bool is_kept) : is_kept(is_kept) {}

  const bool is_kept;

  Fact add(char kind, std::span<const int> its_numbers, std::span<const Fact> rests_on) {
    if (!is_kept) return NO_FACT;
    entries.push_back({kind, numbers.size(), premises.size()});
    numbers.insert(numbers.end(), its_numbers.begin(), its_numbers.end());
    for (Fact fact : rests_on) {
      if (fact != NO_FACT) premises.push_back(fact);
    }
    return Fact(entries.size()) - 1;
  }

  // The last fact must be the contradiction.
  std::string proof() const {
    std::vector<int> last_uses(entries.size(), proof::UNUSED);
    last_uses.back() = int(entries.size());
    for (size_t fact = entries.size(); fact-- > 0;) {
      if (last_uses[fact] == proof::UNUSED) continue;
      for (size_t at = entries[fact].first_premise; at < end_of(fact).first_premise; at++) {
        last_uses[premises[at]] = std::max(last_uses[premises[at]], int(fact) + 1);
      }
      if (entries[fact].kind == NO_STEP) last_uses[fact] = proof::UNUSED;
    }
    return proof::used_steps(last_uses, [&](size_t fact, std::string& text) { write_step(fact, text); }) + "l\n";
  }

 private:
  struct Entry {
    char kind;
    size_t first_number;
    size_t first_premise;
  };

  Entry end_of(size_t fact) const {
    return fact + 1 < entries.size() ? entries[fact + 1] : Entry{NO_STEP, numbers.size(), premises.size()};
  }

  void write_step(size_t fact, std::string& text) const {
    text.push_back(entries[fact].kind);
    for (size_t at = entries[fact].first_number; at < end_of(fact).first_number; at++) {
      char digits[12] = {' '};
      text.append(digits, std::to_chars(digits + 1, std::end(digits), numbers[at]).ptr);
    }
  }

  std::vector<Entry> entries;
  std::vector<int> numbers;
  std::vector<Fact> premises;
};

}  // namespace checkers::learning
