#include "common/game/plane/tracing.h"

#include "common/base/failure.h"
#include "common/game/position.h"

namespace sprouts::plane {
namespace {

int token_at(std::string_view code, std::size_t index) {
  if (index / 2 >= code.size()) refuse_malformed_key();
  return (static_cast<std::uint8_t>(code[index / 2]) >> (index % 2 * 4)) & 15;
}

}  // namespace

void refuse_malformed_key() {
  throw Failure(ExitCode::kStorage, "a stored key does not decode to a position");
}

Corner Tracing::read(std::string_view code) {
  if (code.size() > kMaxLives + 1) refuse_malformed_key();
  clear();
  open_pairs_.clear();
  Corner next_port = kFirstLabel;
  Corner next_pair = kFirstLabel;
  for (std::size_t i = 0; token_at(code, i) != 0; ++i) {
    if ((token_at(code, i) & ~kEndsBoundary) == kPort) ++next_pair;
  }
  for (std::size_t i = 0; token_at(code, i) != 0; ++i) {
    const int token = token_at(code, i) & ~kEndsBoundary;
    if (token == kTwoLives || token == kOneLife) {
      add(static_cast<Corner>(token));
    } else if (token == kPort) {
      add(next_port++);
    } else if (token == kPairOpens) {
      open_pairs_.push_back(next_pair);
      add(next_pair++);
    } else if (token == kPairCloses && !open_pairs_.empty()) {
      add(open_pairs_.back());
      open_pairs_.pop_back();
    } else {
      refuse_malformed_key();
    }
    if ((token_at(code, i) & kEndsBoundary) != 0) {
      if (!open_pairs_.empty()) refuse_malformed_key();
      end_boundary();
    }
  }
  if (corners_.size() != begin_of(ends_.size())) refuse_malformed_key();
  return next_pair;
}

}  // namespace sprouts::plane
