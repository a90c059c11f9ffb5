// The library's plug-in for Parquet and Arrow, over whichever pyarrow the process has. The other half is
// python/alhena/_arrow_files.py. Any thread may call these, with the GIL released.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "alhena/core/io/arrow/plugin.hpp"
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

using core::Owned;

template <class Work>
auto in_python(const Work& work) {
  const nb::gil_scoped_acquire held;
  try {
    return work();
  } catch (const nb::python_error& error) {
    throw Error(bytes_of(nb::str(error.value())));
  }
}

// An object of one of that module's classes. The structs of Arrow's C interface cross as their addresses.
class Helper {
 public:
  template <class... Arguments>
  explicit Helper(const char* type, const Arguments&... arguments) {
    in_python([&] { object_ = nb::module_::import_("alhena._arrow_files").attr(type)(crossing(arguments)...); });
  }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    const nb::gil_scoped_acquire held;
    object_.reset();
  }

  // Gives the bytes that the method returns, if any.
  template <class... Arguments>
  std::string call(const char* method, const Arguments&... arguments) const {
    return in_python([&] {
      const nb::object result = object_.attr(method)(crossing(arguments)...);
      if (result.is_none()) return std::string();
      const auto bytes = nb::cast<nb::bytes>(result);
      return std::string(bytes.c_str(), bytes.size());
    });
  }

  std::size_t count(const char* name) const {
    return in_python([&] { return nb::cast<std::size_t>(object_.attr(name)); });
  }

 private:
  template <class T>
  static nb::object crossing(const T& argument) {
    if constexpr (std::is_pointer_v<T>) {
      return nb::int_(reinterpret_cast<std::uintptr_t>(argument));
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text_of(argument);
    } else {
      return nb::cast(argument);
    }
  }

  nb::object object_;
};

std::string name_of(core::ColumnarFormat format) {
  return format == core::ColumnarFormat::parquet      ? "parquet"
         : format == core::ColumnarFormat::arrow_file ? "file"
                                                      : "stream";
}

class File final : public core::TableFile {
 public:
  File(const std::string& path, core::ColumnarFormat format) : helper_("File", path, name_of(format)) {}

  Owned<ArrowSchema> schema() const override {
    Owned<ArrowSchema> schema;
    helper_.call("export_schema", &schema);
    return schema;
  }

  std::size_t groups() const override { return helper_.count("groups"); }

  Owned<ArrowArrayStream> read(IdRange groups, std::span<const core::ColumnPath> columns,
                               std::size_t batch_rows) const override {
    std::vector<int> places;
    for (const core::ColumnPath& column : columns) places.push_back(column.front());
    Owned<ArrowArrayStream> stream;
    helper_.call("export_rows", &stream, groups.begin, groups.end, places, batch_rows);
    return stream;
  }

 private:
  Helper helper_;
};

class Sink final : public core::TableSink {
 public:
  Sink(core::ColumnarFormat format, Owned<ArrowSchema> schema, std::function<void(std::string_view)> put)
      : helper_("Sink", name_of(format), &schema), put_(std::move(put)) {}

  void write_group(Owned<ArrowArray> batch) override { put_(helper_.call("write_group", &batch)); }
  void finish() override { put_(helper_.call("finish")); }

 private:
  Helper helper_;
  std::function<void(std::string_view)> put_;
};

class Plugin final : public core::ArrowPlugin {
  std::unique_ptr<core::TableFile> open(const std::string& path, core::ColumnarFormat format) const override {
    return std::make_unique<File>(path, format);
  }

  std::unique_ptr<core::TableSink> create(core::ColumnarFormat format, Owned<ArrowSchema> schema,
                                          std::function<void(std::string_view)> put) const override {
    return std::make_unique<Sink>(format, std::move(schema), std::move(put));
  }
};

}  // namespace

void bind_arrow(nb::module_&) {
  static const Plugin plugin;
  core::use_arrow_plugin(plugin);
}

}  // namespace alhena::python::detail
