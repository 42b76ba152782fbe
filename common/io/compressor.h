// Compresses a stream as the name of its file says.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace sprouts {

class Compressor {
 public:
  using Sink = std::function<void(std::string_view)>;

  // For .zst, .gz and .xz; null for a plain name. The name of another kind of archive throws
  // Failure with kBadInput. Each format carries its checksum, and takes a few megabytes to write.
  static std::unique_ptr<Compressor> for_name(const std::filesystem::path& name, Sink sink);

  virtual ~Compressor() = default;
  virtual void write(std::string_view bytes) = 0;
  virtual void finish() = 0;
};

// In lower case, and without that of the compression: ".html" for "Report.HTML.gz".
std::string content_extension(const std::filesystem::path& name);

}  // namespace sprouts
