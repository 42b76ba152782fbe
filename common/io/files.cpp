#include "common/io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "common/base/text.h"
#include "common/io/descriptor.h"
#include "common/io/system_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

// A store's writer reaches its files by a detour, which would only puzzle a user.
std::string shown(const fs::path& path) { return printable(path.lexically_normal().string()); }

bool means_absent(int error) { return error == ENOENT || error == ENOTDIR || error == ESTALE; }

// Returns an errno, or 0.
int write_all(const fs::path& file, std::string_view content, int flags) {
  Descriptor descriptor(file, O_WRONLY | O_CREAT | flags);
  return descriptor.is_open() && descriptor.write(content) && descriptor.close() ? 0 : errno;
}

}  // namespace

std::optional<std::string> read_file(const fs::path& file) {
  const auto fault = [&](int error) { return system_fault("read " + shown(file), error); };
  const Descriptor descriptor(file, O_RDONLY);
  if (!descriptor.is_open() && means_absent(errno)) return std::nullopt;
  struct stat facts {};
  if (!descriptor.is_open() || fstat(descriptor.id(), &facts) != 0) throw fault(errno);
  std::string content(static_cast<std::size_t>(facts.st_size), '\0');
  for (std::size_t done = 0; done < content.size();) {
    const ssize_t count = read(descriptor.id(), content.data() + done, content.size() - done);
    if (count < 0 && errno != EINTR) throw fault(errno);
    if (count == 0) content.resize(done);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return content;
}

void write_file(const fs::path& file, std::string_view content) {
  const int error = write_all(file, content, O_TRUNC);
  if (error == 0) return;
  unlink(file.c_str());
  throw system_fault("write " + shown(file), error);
}

void overwrite_file(const fs::path& file, std::string_view content) {
  if (const int error = write_all(file, content, 0)) {
    throw system_fault("write " + shown(file), error);
  }
}

void sync_path(const fs::path& path) {
  const Descriptor descriptor(path, O_RDONLY);
  if (descriptor.is_open() && descriptor.sync()) return;
  const int error = errno;
  throw system_fault("sync " + shown(path), error);
}

bool move_path(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return true;
  const int error = errno;
  if (means_absent(error) && !path_exists(from)) return false;
  throw system_fault("rename " + shown(from) + " to " + shown(to), error);
}

void make_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), 0777) == 0 || errno == EEXIST) return;
  const int error = errno;
  throw system_fault("create " + shown(folder), error);
}

void make_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw system_fault("create " + shown(folder), error.value());
}

bool path_exists(const fs::path& path) {
  // Unlike stat, open makes a network file system ask its server.
  const Descriptor descriptor(path, O_RDONLY | O_NONBLOCK);
  if (descriptor.is_open()) return true;
  const int error = errno;
  if (means_absent(error)) return false;
  throw system_fault("open " + shown(path), error);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && !means_absent(error.value())) {
    throw system_fault("list " + shown(folder), error.value());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace sprouts
