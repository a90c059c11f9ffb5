// The module, its text, and how the library's errors reach Python.
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

// As in ErrorKind.
constexpr const char* kKinds[] = {"other", "input", "damaged", "argument", "output", "memory", "device", "cancelled"};

void raise_in_python(const std::exception_ptr& thrown, void* failure) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::tuple arguments = nb::make_tuple(kKinds[static_cast<int>(error.kind())], text_of(error.what()));
    PyErr_SetObject(static_cast<PyObject*>(failure), arguments.ptr());
  }
}

}  // namespace

nb::str text_of(std::string_view bytes) {
  PyObject* const text = PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "surrogateescape");
  if (text == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(text);
}

std::string bytes_of(nb::handle text) {
  PyObject* const encoded = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
  if (encoded == nullptr) throw nb::python_error();
  const auto bytes = nb::steal<nb::bytes>(encoded);
  return {bytes.c_str(), bytes.size()};
}

}  // namespace alhena::python::detail

NB_MODULE(_native, module) {
  using namespace alhena::python::detail;
  nb::set_leak_warnings(false);  // a script's graphs may well last to its end
  module.attr("version") = ALHENA_VERSION;
  const auto failure = nb::steal(PyErr_NewException("alhena._native.Failure", nullptr, nullptr));
  module.attr("Failure") = failure;
  nb::register_exception_translator(raise_in_python, failure.ptr());
  bind_ranks(module);
  bind_watch(module);
  bind_graphs(module);
  bind_arrow(module);
}
