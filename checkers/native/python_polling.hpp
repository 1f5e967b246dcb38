// What a Poller asks of Python.
#pragma once
#include <nanobind/nanobind.h>

#include "polling.hpp"

namespace checkers {

// True if a signal handler or a deadline raised an exception, which is then pending.
inline bool python_says_stop() {
  nanobind::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() < 0) return true;
  try {
    nanobind::module_::import_("starcert_puzzles.stopping").attr("poll")();
    return false;
  } catch (nanobind::python_error& error) {
    error.restore();
    return true;
  }
}

}  // namespace checkers
