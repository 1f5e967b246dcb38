// The proof checker as a Python module, apart from the enumerator so that verifying loads no solver.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "trim.hpp"

namespace nb = nanobind;
using namespace checkers;

namespace {

// From verifier.Rules.
Rules load(nb::handle source) {
  Rules rules;
  rules.cells = nb::cast<int>(source.attr("cells"));
  std::tie(rules.distinct_rows, rules.distinct_columns) = nb::cast<std::pair<int, int>>(source.attr("distinct"));
  rules.clauses = nb::cast<std::vector<std::vector<int>>>(source.attr("clauses"));
  for (auto& [cells, most, exact] : nb::cast<std::vector<std::tuple<std::vector<int>, int, bool>>>(source.attr("counts")))
    rules.counts.push_back({std::move(cells), most, exact});
  auto outside = [&](int cell) { return cell < 1 || cell > rules.cells; };
  bool bad = rules.cells < 1 || rules.cells > 1024 || rules.counts.size() > 4096 || rules.distinct_rows < 0 ||
             rules.distinct_columns < 0 || int64_t{rules.distinct_rows} + rules.distinct_columns > int64_t(rules.counts.size());
  for (const Rules::Count& count : rules.counts)
    bad |= count.most < 0 || count.most > 1000000 || std::any_of(count.cells.begin(), count.cells.end(), outside);
  for (const std::vector<int>& clause : rules.clauses)
    for (int number : clause) bad |= number < -1024 || outside(std::abs(number));
  if (bad) throw nb::value_error("these are not a puzzle's rules");
  return rules;
}

template <auto function>
std::string without_gil(nb::handle source, nb::bytes text, int64_t work) {
  Rules rules = load(source);
  nb::gil_scoped_release released;
  return function(rules, {text.c_str(), text.size()}, work);
}

}  // namespace

NB_MODULE(_proofs, m) {
  m.def("check", without_gil<check_proof>);
  m.def("trim", without_gil<trim_proof>);
}
