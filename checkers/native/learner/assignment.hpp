// The values that the search has given so far, in order, each with its reason.
#pragma once
#include <cstdint>
#include <vector>

#include "../compiler.hpp"
#include "../proof/literals.hpp"

namespace checkers::learning {

using proof::Literal;
using proof::literal_of;
using proof::opposite;
using proof::variable_of;

constexpr Literal NO_LITERAL = 0;
INLINE Literal positive(int variable) { return 2 * variable; }
INLINE Literal negative(int variable) { return 2 * variable + 1; }
INLINE bool is_positive(Literal literal) { return (literal & 1) == 0; }

// Why a literal is true, or why the assignment is impossible. It is spelt out only if a conflict needs it.
struct Reason {
  enum Kind : uint8_t {
    NONE,      // a decision, or no conflict
    CLAUSE,    // `index` is its place among the clauses
    EXCLUDED,  // `index` is a true literal of a group with at most one
    FULL,      // the sum at `index` has no slack for it
    BAND,      // the band at `index` had stars possible only at the offsets in `detail`
    REGION,    // the region at `index` was covered by too few blocks
  };
  Kind kind = NONE;
  int index = 0;
  uint32_t detail = 0;

  explicit operator bool() const { return kind != NONE; }
};

class Assignment {
 public:
  struct Record {
    Reason reason;
    int level = 0;     // the number of decisions at the time
    int position = 0;  // on the trail
  };

  explicit Assignment(int variables) : truth(2 * variables + 2), records(variables + 1) { trail.reserve(variables); }

  std::vector<Literal> trail;     // the true literals, in the order in which they became so
  std::vector<int> level_starts;  // the position of each decision

  INLINE bool is_true(Literal literal) const { return truth[literal]; }
  INLINE bool is_false(Literal literal) const { return truth[opposite(literal)]; }
  INLINE bool is_open(Literal literal) const { return !(truth[literal] | truth[opposite(literal)]); }
  INLINE int level() const { return int(level_starts.size()); }
  INLINE const Record& of(Literal literal) const { return records[variable_of(literal)]; }

  INLINE void push(Literal literal, Reason reason) {
    truth[literal] = true;
    records[variable_of(literal)] = {reason, level(), int(trail.size())};
    trail.push_back(literal);
  }

  INLINE Literal pop() {
    Literal literal = trail.back();
    truth[literal] = false;
    trail.pop_back();
    return literal;
  }

 private:
  std::vector<uint16_t> truth;  // by literal; not char, which could alias anything and so slows the loops
  std::vector<Record> records;  // by variable
};

}  // namespace checkers::learning
