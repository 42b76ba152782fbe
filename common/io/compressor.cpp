#include "common/io/compressor.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/failure.h"
#include "common/base/text.h"
#include "common/io/compression.h"

namespace sprouts {
namespace {

class SinkCompressor final : public Compressor {
 public:
  SinkCompressor(Compression compression, Sink sink)
      : packer_(Coder::packer(compression)), sink_(std::move(sink)) {}

  void write(std::string_view bytes) override {
    while (!bytes.empty()) step(bytes);
  }
  void finish() override {
    for (std::string_view none; !step(none);) {
    }
  }

 private:
  bool step(std::string_view& bytes) {
    const Coder::Step done = packer_->step(bytes, packed_);
    sink_(done.output);
    return done.whole;
  }

  std::unique_ptr<Coder> packer_;
  Sink sink_;
  std::string packed_ = std::string(std::size_t{1} << 17, '\0');
};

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

std::unique_ptr<Compressor> Compressor::for_name(const std::filesystem::path& name, Sink sink) {
  const std::string extension = extension_of(name);
  if (const auto compression = compression_named(extension))
    return std::make_unique<SinkCompressor>(*compression, std::move(sink));
  constexpr std::array kOthers{".7z",   ".br",  ".bz2", ".gzip", ".lz",  ".lz4",
                               ".lzma", ".rar", ".tar", ".tgz",  ".zip", ".zstd"};
  if (std::ranges::count(kOthers, extension) == 0) return nullptr;
  throw Failure(ExitCode::kBadInput,
                "cannot write a " + extension +
                    " file; end its name in .zst, .gz or .xz to have it compressed");
}

std::string content_extension(const std::filesystem::path& name) {
  const std::string extension = extension_of(name);
  return compression_named(extension) ? extension_of(name.stem()) : extension;
}

}  // namespace sprouts
