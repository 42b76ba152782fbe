#include "master/cli/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <utility>

#include "master/cli/output.h"
#include "master/store/storage_fault.h"

namespace sprouts {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (path == "-" || path == "/dev/stdout") {
    file_ = stdout;
    return;
  }
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!path.has_filename() || fs::is_directory(status)) {
    throw Failure(ExitCode::kBadInput, in_quotes(path.string()) + " is not the name of a file");
  }
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    if (fs::exists(status)) path_ = fs::canonical(path);  // Keeps a symbolic link.
    draft_ = path_.string() + ".partial-" + std::to_string(getpid());
  }
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wbe");
  if (file_ == nullptr && (errno == ENOENT || errno == ENOTDIR)) {
    throw Failure(ExitCode::kBadInput,
                  "there is no folder " + in_quotes(path.parent_path().string()));
  }
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::require(bool done) const {
  const int error = errno;
  if (!done) throw system_fault("write " + printable(path_.string()), error);
}

void OutputFile::write(std::string_view text) {
  require(text.empty() || std::fwrite(text.data(), 1, text.size(), file_) == text.size());
}

void OutputFile::commit() {
  require(std::fflush(file_) == 0);
  if (draft_.empty()) return;
  require(fsync(fileno(file_)) == 0);
  require(std::fclose(std::exchange(file_, nullptr)) == 0);
  require(std::rename(draft_.c_str(), path_.c_str()) == 0);
  draft_.clear();
}

}  // namespace sprouts
