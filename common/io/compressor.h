// Compresses a stream as the name of its file says.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/io/compression.h"

namespace sprouts {

class Compressor {
 public:
  using Sink = std::function<void(std::string_view)>;

  // Packs for .zst, .gz and .xz, and passes the bytes on for a plain name. The name of another kind
  // of archive throws Failure with kBadInput.
  Compressor(const std::filesystem::path& name, Sink sink);

  void write(std::string_view bytes);
  void finish();

 private:
  bool step(std::string_view& bytes);

  Sink sink_;
  std::unique_ptr<Coder> packer_;
  std::string packed_;
};

// In lower case, and without that of the compression: ".html" for "Report.HTML.gz".
std::string content_extension(const std::filesystem::path& name);

}  // namespace sprouts
