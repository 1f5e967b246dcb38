// Python strings, used from C++ without copying them.
#pragma once
#include <nanobind/nanobind.h>

#include <string_view>

namespace puzzles {

// False if `text` is not a string, or has no UTF-8 form. The view is valid for as long as the string lives.
inline bool borrow_text(nanobind::handle text, std::string_view& out) {
  if (!PyUnicode_Check(text.ptr())) return false;
  Py_ssize_t size;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!data) {
    PyErr_Clear();
    return false;
  }
  out = {data, size_t(size)};
  return true;
}

// An attribute's name, to keep in a static variable. It is never freed.
inline nanobind::handle interned(const char* name) { return PyUnicode_InternFromString(name); }

}  // namespace puzzles
