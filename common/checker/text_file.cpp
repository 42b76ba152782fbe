#include "common/checker/text_file.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "common/checker/kernel/refusal.h"

namespace sprouts::checker {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;

}  // namespace

TextFile::TextFile(const std::string& path, std::uint64_t max_window_bytes, FilePart part)
    : max_window_bytes_(max_window_bytes), most_bytes_(part.bytes) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) throw Refusal(Refusal::kUnreadable, "cannot open the file: " + error.message());
  if (!std::filesystem::is_regular_file(status)) {
    throw Refusal(Refusal::kUnreadable,
                  "a certificate is read twice, so it must be a regular file");
  }
  file_bytes_ = std::filesystem::file_size(path, error);
  file_.open(path, std::ios::binary);
  if (!file_) throw Refusal(Refusal::kUnreadable, "cannot open the file for reading");
  file_.seekg(static_cast<std::streamoff>(part.offset));
  read_block();
  decoder_ = make_decoder(input_);
}

void TextFile::read_block() {
  block_.resize(kBlockBytes);
  file_.read(block_.data(), static_cast<std::streamsize>(
                                std::min<std::uint64_t>(kBlockBytes, most_bytes_ - bytes_read_)));
  if (file_.bad()) throw Refusal(Refusal::kStorage, "the file could not be read to its end");
  input_ = {block_.data(), static_cast<std::size_t>(file_.gcount())};
  bytes_read_ += input_.size();
}

bool TextFile::append_to(std::string& text) {
  if (input_.empty()) read_block();
  if (input_.empty() && whole_) return false;
  if (!decoder_) {
    text += std::exchange(input_, {});
    return true;
  }
  const std::size_t old_size = text.size();
  text.resize(old_size + kBlockBytes);
  const Decoder::Step step = decoder_->decode(input_, std::span(text).subspan(old_size));
  text.resize(old_size + step.written);
  if (input_.empty() && step.written == 0 && !step.whole) {
    throw Refusal(Refusal::kUnreadable, "the compressed file is cut off");
  }
  input_.remove_prefix(step.read);
  whole_ = step.whole;
  bytes_decoded_ += step.written;
  if (std::min(decoder_->window_bytes(), bytes_decoded_) > max_window_bytes_) {
    throw Refusal(Refusal::kUnreadable, "the file was compressed with a window of " +
                                            std::to_string(decoder_->window_bytes() >> 20) +
                                            "M; raise --memory, or decompress it first");
  }
  return true;
}

void TextFile::look_for_damage() {
  for (std::string text; decoder_ && append_to(text);) text.clear();
}

std::uint64_t TextFile::window_bytes() const {
  return decoder_ ? std::min(decoder_->window_bytes(), max_window_bytes_) : 0;
}

double TextFile::fraction_read() const {
  return static_cast<double>(bytes_read_) / static_cast<double>(file_bytes_ + 1);
}

}  // namespace sprouts::checker
