// One search, called from Python.
#pragma once
#include <nanobind/nanobind.h>

#include "python_polling.hpp"
#include "search.hpp"

namespace checkers {

namespace nb = nanobind;

// Runs a search with the GIL released. Returns (count, nodes, stop, packed solutions).
template <class Run>
nb::tuple found_by(Limits limits, Run run) {
  Poller poller(python_says_stop);
  limits.poller = &poller;
  Search search(limits);
  {
    nb::gil_scoped_release released;
    run(search);
  }
  if (search.stop == INTERRUPTED) throw nb::python_error();
  nb::bytes packed(search.packed.data(), search.packed.size());
  return nb::make_tuple(search.solution_count, search.nodes, int(search.stop), packed);
}

}  // namespace checkers
