// Literals as array indexes.
#pragma once

namespace checkers::proof {

// Twice its variable's number, and one more if it says that the variable is false.
using Literal = int;
inline Literal literal_of(int number) { return number > 0 ? 2 * number : -2 * number + 1; }
inline Literal opposite(Literal literal) { return literal ^ 1; }
inline int variable_of(Literal literal) { return literal >> 1; }
inline int number_of(Literal literal) { return literal & 1 ? -variable_of(literal) : variable_of(literal); }

}  // namespace checkers::proof
