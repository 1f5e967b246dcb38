// The proof checker as a Python module, apart from the enumerator so that verifying loads no solver.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "../python_polling.hpp"
#include "from_python.hpp"
#include "trim.hpp"

using namespace checkers::proof;

namespace {

template <auto function>
std::string without_gil(nb::handle source, nb::bytes text, int64_t work) {
  Rules rules = load(source);
  checkers::Poller poller(checkers::python_says_stop);
  try {
    nb::gil_scoped_release released;
    return function(rules, {text.c_str(), text.size()}, work, poller);
  } catch (checkers::Interrupted) {
    throw nb::python_error();
  }
}

}  // namespace

NB_MODULE(_proofs, m) {
  m.def("check", without_gil<check_proof>);
  m.def("trim", without_gil<trim_proof>);
}
