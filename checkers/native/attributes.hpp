// Reads the attributes of a Python puzzle.
#pragma once
#include <nanobind/nanobind.h>

#include <vector>

namespace checkers {

namespace nb = nanobind;

// The attributes that a puzzle's views point into, held so that no other thread can free them.
using Held = std::vector<nb::object>;

inline nb::handle hold(Held& held, nb::handle puzzle, nb::handle name) {
  return held.emplace_back(nb::getattr(puzzle, name));
}

inline nb::handle interned(const char* name) { return PyUnicode_InternFromString(name); }

}  // namespace checkers
