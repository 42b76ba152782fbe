#include "master/store/plain_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <utility>

#include "master/store/storage_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

bool means_absent(int error) { return error == ENOENT || error == ENOTDIR || error == ESTALE; }

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : id_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  ~Descriptor() {
    if (id_ >= 0) ::close(id_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int id() const { return id_; }
  // Network file systems report a failed write only here.
  bool close() { return ::close(std::exchange(id_, -1)) == 0; }

 private:
  int id_;
};

// Returns an errno, or 0.
int write_all(const fs::path& file, std::string_view content, int flags) {
  Descriptor descriptor(file, O_WRONLY | O_CREAT | flags);
  if (descriptor.id() < 0) return errno;
  while (!content.empty()) {
    const ssize_t written = write(descriptor.id(), content.data(), content.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
  return descriptor.close() ? 0 : errno;
}

}  // namespace

std::optional<std::string> read_file(const fs::path& file) {
  const auto fault = [&](int error) { return system_fault("read " + file.string(), error); };
  const Descriptor descriptor(file, O_RDONLY);
  if (descriptor.id() < 0 && means_absent(errno)) return std::nullopt;
  struct stat facts {};
  if (descriptor.id() < 0 || fstat(descriptor.id(), &facts) != 0) throw fault(errno);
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
  throw system_fault("write " + file.string(), error);
}

void overwrite_file(const fs::path& file, std::string_view content) {
  if (const int error = write_all(file, content, 0)) {
    throw system_fault("write " + file.string(), error);
  }
}

void sync_path(const fs::path& path) {
  const Descriptor descriptor(path, O_RDONLY);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (descriptor.id() >= 0 && (fsync(descriptor.id()) == 0 || errno == EINVAL)) return;
  const int error = errno;
  throw system_fault("sync " + path.string(), error);
}

bool move_path(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return true;
  const int error = errno;
  if (means_absent(error) && !path_exists(from)) return false;
  throw system_fault("rename " + from.string() + " to " + to.string(), error);
}

void make_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), 0777) == 0 || errno == EEXIST) return;
  const int error = errno;
  throw system_fault("create " + folder.string(), error);
}

bool path_exists(const fs::path& path) {
  // Unlike stat, open makes a network file system ask its server.
  const Descriptor descriptor(path, O_RDONLY | O_NONBLOCK);
  if (descriptor.id() >= 0) return true;
  const int error = errno;
  if (means_absent(error)) return false;
  throw system_fault("open " + path.string(), error);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && !means_absent(error.value())) {
    throw system_fault("list " + folder.string(), error.value());
  }
  std::ranges::sort(names);
  return names;
}

double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace sprouts
