// What an output may replace. Without --force, that is only what the same kind of command wrote
// about the same thing, or an empty file. Not even --force replaces an input of the command.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

// The file that lies where an output is to go. It is a regular file, and not empty.
struct EarlierFile {
  std::filesystem::path path;
  std::string head;  // Its first kMaxTextBytes, unpacked.

  // Counted from 0, and without its end. Empty if the head has no such line.
  std::string_view line(std::size_t number) const;
};

class Replacement {
 public:
  // Must know the output of every earlier release too. To throw Failure is to say no.
  using Recognizer = std::function<bool(const EarlierFile&)>;

  // `what` names the output in a refusal: "a proof of 0*5", "a report".
  Replacement(std::string what, Recognizer is_own)
      : what_(std::move(what)), is_own_(std::move(is_own)) {}
  // For a name of the program's own choosing, inside a folder of its own.
  static Replacement of_private_file();

  Replacement forced(bool force) const;
  // Adds an input. A folder stands for all that it holds, and "-" for standard input. A name that
  // is no file's, such as that of a position, is ignored.
  Replacement reading(const std::filesystem::path& input) const;

  // Throws Failure with kBadInput, and says what the file is, if it must be kept.
  void require_allowed(const std::filesystem::path& path) const;

 private:
  bool is_own(const EarlierFile& file) const;

  std::string what_;
  Recognizer is_own_;
  bool forced_ = false;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace sprouts
