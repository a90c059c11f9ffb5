// What a command line reads and writes, so that no output takes the place of an input. Options gathers this.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::app::detail {

// Some kilobytes from the start of a file, decompressed. Nothing if it cannot be read.
std::string start_of_file(const std::string& path);

// Whether it is Parquet or Arrow, and was written with a property of that name.
bool has_table_property(const std::string& path, std::string_view name);

// Whether it is Parquet or Arrow, and not hidden as Spark's _SUCCESS is.
bool may_be_part(const std::string& path);

// An empty path counts for nothing, and `-` is standard input or output.
struct FileUses {
  struct Output {
    std::string name;  // for messages, such as "--stats"
    std::string path;
  };

  std::vector<std::string> inputs;  // files and folders
  std::vector<Output> outputs;

  // Whether a file in an input folder is an input itself, and not, say, what an earlier run wrote there.
  std::function<bool(const std::string& path)> is_read_from_folder = may_be_part;

  void add_inputs(const std::vector<std::string>& paths) { inputs.insert(inputs.end(), paths.begin(), paths.end()); }
  bool writes_beside_standard_output() const;

  // Warnings of outputs whose names promise a format that they will not have.
  std::vector<std::string> misleading_names() const;

  // Throws Error if an output is an input or another output, under any name or through any link.
  void refuse_clashes() const;
};

}  // namespace alhena::app::detail
