#include "common/checker/format_1/line_source.h"

#include <algorithm>

namespace sprouts::checker {
namespace {

constexpr std::size_t kBatchBytes = 1 << 16;
constexpr std::size_t kMaxLineBytes = 1 << 16;

}  // namespace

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

bool LineSource::read(Batch& batch, std::size_t max_lines) {
  batch.text_.clear();
  batch.at_ = 0;
  batch.number_ = lines_;
  while (lines_ - batch.number_ < max_lines && batch.text_.size() < kBatchBytes) {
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
    if (file_.append_to(pending_)) continue;
    if (pending_.empty() || !batch.text_.empty()) break;
    throw Refusal(Refusal::kUnreadable, "the line has no end: the file is cut off", lines_ + 1);
  }
  digester_.add(batch.text_);
  return !batch.text_.empty();
}

}  // namespace sprouts::checker
