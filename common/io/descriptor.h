// An open file of the system's, closed when the object goes.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <utility>

namespace sprouts {

// Each call that fails leaves its cause in errno.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int id) : id_(id) {}
  Descriptor(const std::filesystem::path& path, int flags)
      : id_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(Descriptor&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) ::close(id_);
  }

  int id() const { return id_; }
  bool is_open() const { return id_ >= 0; }

  bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(id_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
  }
  // Some file systems cannot sync a folder, and say so with EINVAL.
  bool sync() const { return fsync(id_) == 0 || errno == EINVAL; }
  // Network file systems report a failed write only here.
  bool close() { return ::close(std::exchange(id_, -1)) == 0; }

 private:
  int id_ = -1;
};

}  // namespace sprouts
