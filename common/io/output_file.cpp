#include "common/io/output_file.h"

#include "common/base/text.h"
#include "common/io/system_fault.h"

namespace sprouts {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, Replacement replacement)
    : path_(std::move(path)),
      replacement_(std::move(replacement)),
      compressor_(path_, [this](std::string_view bytes) { put(bytes); }) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (is_standard_output(path_)) {
    stream_ = Descriptor(dup(STDOUT_FILENO));
  } else if (!path_.has_filename() || fs::is_directory(status)) {
    throw Failure(ExitCode::kBadInput, in_quotes(path_.string()) + " is not the name of a file");
  } else if (fs::is_other(status)) {
    stream_ = Descriptor(path_, O_WRONLY);
  } else {
    earlier_ = fs::last_write_time(path_, error);
    replacement_.require_allowed(path_);
    draft_.emplace(fs::exists(status) ? fs::canonical(path_) : path_);  // Keeps a symbolic link.
  }
  if (!descriptor().is_open() && (errno == ENOENT || errno == ENOTDIR)) {
    throw Failure(ExitCode::kBadInput,
                  "there is no folder " + in_quotes(path_.parent_path().string()));
  }
  require(descriptor().is_open());
}

void OutputFile::require_writable(const fs::path& path, const Replacement& replacement) {
  // To open a pipe and close it would end its reader.
  std::error_code error;
  if (!fs::is_other(path, error)) const OutputFile trial(path, replacement);
}

void OutputFile::require(bool done) const {
  const int error = errno;
  if (!done) throw system_fault("write " + printable(path_.string()), error);
}

void OutputFile::write(std::string_view text) {
  constexpr std::size_t kChunkBytes = std::size_t{1} << 17;
  pending_ += text;
  if (pending_.size() >= kChunkBytes) flush();
}

void OutputFile::flush() {
  compressor_.write(pending_);
  pending_.clear();
}

void OutputFile::put(std::string_view bytes) {
  require(descriptor().write(bytes));
  bytes_ += bytes.size();
}

std::uint64_t OutputFile::commit() {
  flush();
  compressor_.finish();
  if (!draft_) return bytes_;
  // Another file may have come meanwhile.
  if (std::error_code error; fs::last_write_time(path_, error) != earlier_)
    replacement_.require_allowed(path_);
  require(draft_->commit());
  return bytes_;
}

}  // namespace sprouts
