#include "common/checker/line_source.h"

#include <zstd.h>

#include <filesystem>
#include <fstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sprouts::checker {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::size_t kMaxLineBytes = 1 << 16;

}  // namespace

struct LineSource::Stream {
  XXH3_state_t digest{};
  std::ifstream file;
  std::uintmax_t size = 0;
  std::uintmax_t bytes_read = 0;
  std::string block;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd{nullptr, ZSTD_freeDCtx};
  ZSTD_inBuffer input{};
  bool inside_frame = false;

  void read_block() {
    block.resize(kBlockBytes);
    file.read(block.data(), kBlockBytes);
    if (file.bad()) throw Refusal(Refusal::kStorage, "the file could not be read to its end");
    input = {block.data(), static_cast<std::size_t>(file.gcount()), 0};
    bytes_read += input.size;
  }

  // Returns false at the end.
  bool append_to(std::string& text) {
    if (input.pos == input.size) read_block();
    if (input.size == 0 && !inside_frame) return false;
    if (!zstd) {
      text.append(block.data(), input.size);
      input.pos = input.size;
      return true;
    }
    const std::size_t old_size = text.size();
    text.resize(old_size + kBlockBytes);
    ZSTD_outBuffer output{text.data(), text.size(), old_size};
    const std::size_t status = ZSTD_decompressStream(zstd.get(), &output, &input);
    if (ZSTD_isError(status) != 0) {
      throw Refusal(Refusal::kUnreadable, std::string("zstd: ") + ZSTD_getErrorName(status));
    }
    text.resize(output.pos);
    inside_frame = status != 0;
    if (inside_frame && input.size == 0 && output.pos == old_size) {
      throw Refusal(Refusal::kUnreadable, "the compressed file is cut off");
    }
    return true;
  }
};

bool Batch::next() {
  while (at_ < text_.size()) {
    line_ = std::string_view(text_).substr(at_, text_.find('\n', at_) - at_);
    at_ += line_.size() + 1;
    if (++number_ == 1 && line_.starts_with("\xef\xbb\xbf")) line_.remove_prefix(3);
    line_ = line_.substr(0, line_.find_last_not_of(" \t\r") + 1);
    if (!line_.empty() && line_[0] != '#') return true;
  }
  return false;
}

LineSource::LineSource(const std::string& path) : stream_(std::make_unique<Stream>()) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) throw Refusal(Refusal::kUnreadable, "cannot open the file: " + error.message());
  if (!std::filesystem::is_regular_file(status)) {
    throw Refusal(Refusal::kUnreadable,
                  "a certificate is read twice, so it must be a regular file");
  }
  stream_->size = std::filesystem::file_size(path, error);
  stream_->file.open(path, std::ios::binary);
  if (!stream_->file) throw Refusal(Refusal::kUnreadable, "cannot open the file for reading");
  XXH3_128bits_reset(&stream_->digest);
  stream_->read_block();
  if (stream_->block.starts_with("\x28\xb5\x2f\xfd")) stream_->zstd.reset(ZSTD_createDCtx());
}

LineSource::~LineSource() = default;

bool LineSource::read(Batch& batch, std::size_t max_lines) {
  batch.text_.clear();
  batch.at_ = 0;
  batch.number_ = lines_;
  while (lines_ - batch.number_ < max_lines && batch.text_.size() < kBlockBytes) {
    const std::size_t end = std::min(pending_.find('\n', at_), pending_.size());
    if (end - at_ > kMaxLineBytes) {
      throw Refusal(Refusal::kUnreadable, "the line is longer than 64 kB", lines_ + 1);
    }
    if (end < pending_.size()) {
      batch.text_.append(pending_, at_, end + 1 - at_);
      at_ = end + 1;
      ++lines_;
      continue;
    }
    pending_.erase(0, at_);
    at_ = 0;
    if (stream_->append_to(pending_)) continue;
    if (pending_.empty() || !batch.text_.empty()) break;
    throw Refusal(Refusal::kUnreadable, "the line has no end: the file is cut off", lines_ + 1);
  }
  XXH3_128bits_update(&stream_->digest, batch.text_.data(), batch.text_.size());
  return !batch.text_.empty();
}

std::string LineSource::digest() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(&stream_->digest);
  std::string text;
  for (const std::uint64_t half : {hash.high64, hash.low64}) {
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[half >> shift & 15];
  }
  return text;
}

double LineSource::fraction_read() const {
  return static_cast<double>(stream_->bytes_read) / static_cast<double>(stream_->size + 1);
}

}  // namespace sprouts::checker
