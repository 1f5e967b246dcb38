// What the rules and the learnt clauses force, and on request why.
#pragma once
#include <vector>

#include "../proof/steps.hpp"
#include "assignment.hpp"
#include "bands.hpp"
#include "clauses.hpp"
#include "regions.hpp"

namespace checkers::learning {

using proof::Rules;

// What the search may know beyond the rules. A side of 0 means that the puzzle is no Star Battle.
struct StarGrid {
  int side = 0;
  int stars = 0;
};

class Propagation {
 public:
  Assignment values;
  Clauses clauses;

  Propagation(const Rules& rules, StarGrid grid)
      : values(rules.variables),
        clauses(rules.variables),
        rules(rules),
        bands(grid.side, grid.stars, int(rules.counts.size())),
        regions(rules, grid.side, grid.stars),
        excluded_by(rules.variables + 1),
        counts_with(rules.variables + 1) {
    for (const Rules::Count& count : rules.counts) add_count(count);
  }

  INLINE void assign(Literal literal, Reason reason) {
    values.push(literal, reason);
    for (int count : counts_with[variable_of(literal)]) room[count].of[literal & 1]--;
    if (!is_positive(literal)) toggle_dot(variable_of(literal));
  }

  // Goes back to when there were so many decisions.
  INLINE void backtrack(int level) {
    if (level >= values.level()) return;
    propagated = values.level_starts[level];
    values.level_starts.resize(level);
    while (values.trail.size() > propagated) {
      Literal literal = values.pop();
      for (int count : counts_with[variable_of(literal)]) room[count].of[literal & 1]++;
      if (!is_positive(literal)) toggle_dot(variable_of(literal));
    }
    bands.forget_changes();
    regions.forget_changes();
  }

  // For the start, when a count may be tight or broken although none of its variables has a value.
  Reason enforce_every_count() {
    for (int count = 0; count < int(room.size()); count++) {
      for (bool falses : {false, true}) {
        if (Reason conflict = enforce(count, falses)) return conflict;
      }
    }
    return {};
  }

  // Returns a conflict, if it meets one.
  HOT Reason propagate() {
    do {
      while (propagated < values.trail.size()) {
        if (Reason conflict = follow(values.trail[propagated++])) return conflict;
      }
      if (!bands.exist()) break;
      auto force = [&](Literal literal, Reason reason) { assign(literal, reason); };
      if (Reason conflict = bands.deduce(values, force)) return conflict;
      if (propagated < values.trail.size()) continue;
      if (Reason conflict = regions.deduce(values, force)) return conflict;
    } while (propagated < values.trail.size());
    return {};
  }

  // Adds to `causes` the true literals that forced this one, or with NO_LITERAL that made the conflict.
  INLINE Fact explain(Reason reason, Literal forced, std::vector<Literal>& causes, Journal& journal) {
    switch (reason.kind) {
      case Reason::CLAUSE:
        for (Literal literal : clauses.literals(reason.index)) {
          if (literal != forced) causes.push_back(opposite(literal));
        }
        return clauses.fact(reason.index);
      case Reason::EXCLUDED:
        causes.push_back(positive(reason.index));
        if (forced == NO_LITERAL) causes.push_back(positive(reason.detail));
        return NO_FACT;
      case Reason::BAND:
        return bands.explain(reason, forced, causes, journal);
      case Reason::REGION:
        return regions.explain(reason, forced, causes, journal);
      default:
        explain_count(reason, forced, causes);
        return NO_FACT;
    }
  }

 private:
  // How many more of a count's variables may be true, and how many false.
  struct Room {
    int of[2];
  };

  void add_count(const Rules::Count& count) {
    int size = int(count.literals.size());
    int most = int(count.most);
    room.push_back({most, count.exact ? size - most : size + 1});
    bool is_block = !count.exact && count.most == 1;
    for (int variable : count.literals) {
      if (!is_block) {
        counts_with[variable].push_back(int(room.size()) - 1);
        continue;
      }
      std::vector<int>& excluded = excluded_by[variable];
      for (int other : count.literals) {
        if (other != variable && std::ranges::find(excluded, other) == excluded.end()) excluded.push_back(other);
      }
    }
  }

  INLINE void toggle_dot(int variable) {
    if (!bands.exist()) return;
    bands.toggle(variable);
    regions.toggle(variable);
  }

  INLINE Reason follow(Literal literal) {
    int variable = variable_of(literal);
    if (is_positive(literal)) {
      for (int other : excluded_by[variable]) {
        if (values.is_true(positive(other))) return {Reason::EXCLUDED, variable, uint32_t(other)};
        if (values.is_open(positive(other))) assign(negative(other), {Reason::EXCLUDED, variable});
      }
    }
    for (int count : counts_with[variable]) {
      if (Reason conflict = enforce(count, !is_positive(literal))) return conflict;
    }
    return clauses.visit(opposite(literal), values, [&](Literal forced, Reason reason) { assign(forced, reason); });
  }

  // If the count has no room for another false variable, or else true one, the rest have the other value.
  INLINE Reason enforce(int count, bool falses) {
    Room left = room[count];
    if (left.of[falses] > 0) return {};
    Reason reason{falses ? Reason::SHORT : Reason::FULL, count};
    if (left.of[falses] < 0) return reason;
    if (left.of[!falses] == 0) return {};  // none is open
    for (int variable : rules.counts[count].literals) {
      if (values.is_open(positive(variable))) assign(falses ? positive(variable) : negative(variable), reason);
    }
    return {};
  }

  INLINE void explain_count(Reason reason, Literal forced, std::vector<Literal>& causes) const {
    int before = forced == NO_LITERAL ? int(values.trail.size()) : values.of(forced).position;
    for (int variable : rules.counts[reason.index].literals) {
      Literal cause = reason.kind == Reason::FULL ? positive(variable) : negative(variable);
      if (values.is_true(cause) && values.of(cause).position < before) causes.push_back(cause);
    }
  }

  const Rules& rules;
  Bands bands;
  Regions regions;
  std::vector<std::vector<int>> excluded_by;  // by variable
  std::vector<std::vector<int>> counts_with;  // by variable, without the blocks
  std::vector<Room> room;                     // by count
  size_t propagated = 0;                      // how much of the trail has had its effects
};

}  // namespace checkers::learning
