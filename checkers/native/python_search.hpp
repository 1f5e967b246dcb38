// Searches, called from Python.
#pragma once
#include <nanobind/nanobind.h>

#include <vector>

#include "python_polling.hpp"
#include "search.hpp"

namespace checkers {

namespace nb = nanobind;

// Runs so many searches with the GIL released. Returns (count, nodes, stop, packed solutions) for each.
template <class Run>
nb::list found_by_each(Limits limits, size_t count, Run run) {
  Poller poller(python_says_stop);
  limits.poller = &poller;
  std::vector<Search> searches(count, Search(limits));
  bool is_interrupted = false;
  {
    nb::gil_scoped_release released;
    for (size_t at = 0; at < count && !is_interrupted; at++) {
      run(at, searches[at]);
      is_interrupted = searches[at].stop == INTERRUPTED || poller.should_stop();
    }
  }
  if (is_interrupted) throw nb::python_error();
  nb::list found;
  for (const Search& search : searches) {
    nb::bytes packed(search.packed.data(), search.packed.size());
    found.append(nb::make_tuple(search.solution_count, search.nodes, int(search.stop), std::move(packed)));
  }
  return found;
}

// The same for one search.
template <class Run>
nb::tuple found_by(Limits limits, Run run) {
  return nb::borrow<nb::tuple>(found_by_each(limits, 1, [&](size_t, Search& search) { run(search); })[0]);
}

}  // namespace checkers
