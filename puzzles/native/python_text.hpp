// Reads a Python string without copying it.
#pragma once
#include <nanobind/nanobind.h>

#include <string_view>

namespace puzzles {

inline bool view(nanobind::handle text, std::string_view& out) {
  if (!PyUnicode_Check(text.ptr())) return false;
  Py_ssize_t size;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!data) return PyErr_Clear(), false;
  out = {data, size_t(size)};
  return true;
}

}  // namespace puzzles
