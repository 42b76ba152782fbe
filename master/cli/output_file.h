// A file that appears whole or not at all. "-" is standard output; a device or pipe is written as
// is.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace sprouts {

class OutputFile {
 public:
  // A path that can never be a file is bad input; any other fault is one of storage.
  explicit OutputFile(const std::filesystem::path& path);
  // Without commit, leaves an earlier file as it was.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void commit();
  bool is_standard_output() const { return file_ == stdout; }

 private:
  void require(bool done) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // Empty when writing in place.
  std::FILE* file_ = nullptr;
};

}  // namespace sprouts
