#include "common/io/compressor.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts {
namespace {

std::string extension_of(const std::filesystem::path& name) {
  return lower_case(name.extension().string());
}

std::optional<Compression> compression_named(std::string_view extension) {
  if (extension == ".zst") return Compression::kZstd;
  if (extension == ".gz") return Compression::kGzip;
  if (extension == ".xz") return Compression::kXz;
  return std::nullopt;
}

}  // namespace

Compressor::Compressor(const std::filesystem::path& name, Sink sink) : sink_(std::move(sink)) {
  const std::string extension = extension_of(name);
  constexpr std::array kOthers{".7z",   ".br",  ".bz2", ".gzip", ".lz",  ".lz4",
                               ".lzma", ".rar", ".tar", ".tgz",  ".zip", ".zstd"};
  if (std::ranges::count(kOthers, extension) > 0) {
    throw Failure(ExitCode::kBadInput,
                  "cannot write a " + extension +
                      " file; end its name in .zst, .gz or .xz to have it compressed");
  }
  if (const auto compression = compression_named(extension)) {
    packer_ = Coder::packer(*compression);
    packed_.resize(std::size_t{1} << 17);
  }
}

void Compressor::write(std::string_view bytes) {
  if (!packer_) return sink_(bytes);
  while (!bytes.empty()) step(bytes);
}

void Compressor::finish() {
  for (std::string_view none; packer_ && !step(none);) {
  }
}

bool Compressor::step(std::string_view& bytes) {
  const Coder::Step done = packer_->step(bytes, packed_);
  sink_(done.output);
  return done.whole;
}

std::string content_extension(const std::filesystem::path& name) {
  const std::string extension = extension_of(name);
  return compression_named(extension) ? extension_of(name.stem()) : extension;
}

}  // namespace sprouts
