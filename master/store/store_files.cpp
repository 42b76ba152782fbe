#include "master/store/store_files.h"

#include <vector>

#include "common/io/descriptor.h"
#include "master/store/storage_fault.h"

namespace sprouts {

// std::filesystem::copy_file cannot be stopped, and may report a full disk as an I/O error.
bool copy_and_sync(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::function<void()>& tick) {
  const auto require = [](bool done, const char* verb, const std::filesystem::path& file) {
    const int error = errno;
    if (!done) throw system_fault(verb + without_detour(file), error);
  };
  const Descriptor source(from, O_RDONLY);
  if (!source.is_open() && (errno == ENOENT || errno == ESTALE)) return false;
  require(source.is_open(), "read ", from);
  Descriptor copy(to, O_WRONLY | O_CREAT | O_TRUNC);
  require(copy.is_open(), "write ", to);
  std::vector<char> chunk(std::size_t{1} << 18);
  for (ssize_t count = 1; count != 0; tick()) {
    count = read(source.id(), chunk.data(), chunk.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0 && errno == ESTALE) {
      remove_path(to);
      return false;
    }
    require(count >= 0, "read ", from);
    require(copy.write({chunk.data(), static_cast<std::size_t>(count)}), "write ", to);
  }
  require(copy.sync() && copy.close(), "write ", to);
  return true;
}

void remove_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  if (error) throw system_fault("remove " + without_detour(path), error.value());
}

}  // namespace sprouts
