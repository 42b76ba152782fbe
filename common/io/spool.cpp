#include "common/io/spool.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "common/base/failure.h"

namespace sprouts {
namespace {

constexpr std::size_t kMemoryBytes = std::size_t{1} << 20;

void require(bool done) {
  if (done) return;
  throw Failure(ExitCode::kStorage,
                std::string("cannot use a temporary file: ") + std::strerror(errno) +
                    "; set TMPDIR to an existing folder with room for the input");
}

// Unlike tmpfile, it honours TMPDIR.
std::FILE* open_unnamed_file() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "sprouts-XXXXXX";
  errno = error.value();
  require(!error);
  const int descriptor = mkstemp(name.data());
  require(descriptor >= 0);
  unlink(name.c_str());
  std::FILE* file = fdopen(descriptor, "w+b");
  require(file != nullptr);
  return file;
}

}  // namespace

void Spool::add(std::string_view item) {
  ++added_;
  if (first_bytes_ < kMemoryBytes) {
    first_.emplace_back(item);
    first_bytes_ += item.size() + sizeof(std::string);
    return;
  }
  if (!rest_) rest_.reset(open_unnamed_file());
  const auto size = static_cast<std::uint32_t>(item.size());
  require(std::fwrite(&size, sizeof size, 1, rest_.get()) == 1 &&
          std::fwrite(item.data(), 1, size, rest_.get()) == size);
}

std::vector<std::string> Spool::take(std::size_t limit) {
  if (taken_ == 0 && rest_) require(std::fseek(rest_.get(), 0, SEEK_SET) == 0);
  std::vector<std::string> items;
  for (std::size_t bytes = 0; taken_ < added_ && items.size() < limit && bytes < kMemoryBytes;) {
    bytes += items.emplace_back(read_item()).size();
    ++taken_;
  }
  return items;
}

std::string Spool::read_item() {
  std::string item;
  if (!first_.empty()) {
    item = std::move(first_.front());
    first_.pop_front();
    return item;
  }
  std::uint32_t size = 0;
  require(std::fread(&size, sizeof size, 1, rest_.get()) == 1);
  item.resize(size);
  require(std::fread(item.data(), 1, size, rest_.get()) == size);
  return item;
}

}  // namespace sprouts
