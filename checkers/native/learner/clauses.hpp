// The clauses, given and learnt. Each watches its first two literals, and forces nothing while neither is false.
#pragma once
#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "assignment.hpp"
#include "journal.hpp"

namespace checkers::learning {

class Clauses {
 public:
  explicit Clauses(int variables) : watches(2 * variables + 2) {}

  INLINE std::span<Literal> literals(int clause) {
    return {words.data() + clause + HEADER, size_t(words[clause + SIZE])};
  }
  INLINE Fact fact(int clause) const { return words[clause + FACT]; }
  INLINE void note_use(int clause, int now) { words[clause + LAST_USE] = now; }
  int removable() const { return removable_count; }

  int add(std::span<const Literal> its_literals, Fact fact, bool is_permanent, int now) {
    int clause = int(words.size());
    words.insert(words.end(), {int(its_literals.size()), fact, is_permanent, now});
    words.insert(words.end(), its_literals.begin(), its_literals.end());
    removable_count += !is_permanent;
    watch(clause);
    return clause;
  }

  // Visits the clauses that watch a literal which has become false, and calls `force` for what they force.
  template <class Force>
  INLINE Reason visit(Literal falsified, const Assignment& values, Force force) {
    std::vector<Watch>& watching = watches[falsified];
    Watch* kept = watching.data();
    Watch* end = kept + watching.size();
    Reason conflict;
    for (Watch* next = kept; next != end;) {
      Watch watch = *next++;
      if (!values.is_true(watch.other) && move_watch(watch, falsified, values)) continue;
      *kept++ = watch;
      if (values.is_true(watch.other)) continue;
      if (values.is_false(watch.other)) {
        conflict = {Reason::CLAUSE, watch.clause};
        kept = std::copy(next, end, kept);
        break;
      }
      force(watch.other, Reason{Reason::CLAUSE, watch.clause});
    }
    watching.resize(kept - watching.data());
    return conflict;
  }

  // Drops the half of the learnt clauses that were used longest ago. Every clause moves, so this is only for when no
  // decision has been made, and the reasons of the fixed literals have been noted.
  void halve() {
    std::vector<int> last_uses;
    for (int clause = 0; clause < int(words.size()); clause = after(clause)) {
      if (!words[clause + IS_PERMANENT]) last_uses.push_back(words[clause + LAST_USE]);
    }
    auto median = last_uses.begin() + last_uses.size() / 2;
    std::nth_element(last_uses.begin(), median, last_uses.end());
    std::vector<int> old = std::exchange(words, {});
    for (std::vector<Watch>& watching : watches) watching.clear();
    removable_count = 0;
    for (const int* clause = old.data(); clause != old.data() + old.size(); clause += HEADER + clause[SIZE]) {
      if (clause[IS_PERMANENT] || clause[LAST_USE] > *median) {
        add({clause + HEADER, size_t(clause[SIZE])}, clause[FACT], clause[IS_PERMANENT], clause[LAST_USE]);
      }
    }
  }

 private:
  enum Header { SIZE, FACT, IS_PERMANENT, LAST_USE, HEADER };  // the words before a clause's literals

  struct Watch {
    int clause;
    Literal other;  // of the clause; while it is true, the clause need not be looked at
  };

  int after(int clause) const { return clause + HEADER + words[clause + SIZE]; }

  void watch(int clause) {
    std::span<Literal> all = literals(clause);
    if (all.size() < 2) return;
    watches[all[0]].push_back({clause, all[1]});
    watches[all[1]].push_back({clause, all[0]});
  }

  // Whether the watch has moved to another literal. If not, `watch.other` is the only one that can still be true.
  INLINE bool move_watch(Watch& watch, Literal falsified, const Assignment& values) {
    std::span<Literal> all = literals(watch.clause);
    watch.other = all[0] ^ all[1] ^ falsified;
    if (values.is_true(watch.other)) return false;
    for (Literal& candidate : all.subspan(2)) {
      if (values.is_false(candidate)) continue;
      all[0] = watch.other;
      all[1] = std::exchange(candidate, falsified);
      watches[all[1]].push_back(watch);
      return true;
    }
    return false;
  }

  std::vector<int> words;                   // each clause's header, and then its literals
  std::vector<std::vector<Watch>> watches;  // by literal
  int removable_count = 0;
};

}  // namespace checkers::learning
