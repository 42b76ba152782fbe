// A network as a model's file has it, in these little-endian fields:
//
//   largest start (1), entries in the book (3), draws (8), count of weights (4), slots of the
//   memory (4), then each weight in signed thousandths (2), each slot's tag (2), each slot's row
//   (32, signed), and each entry of the book (8)
//
// Version 1 has no memory, no count of its slots, and 32 outputs. The version also fixes what the
// features mean.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/base/page_array.h"
#include "common/game/play.h"
#include "common/guide/model/network.h"
#include "common/guide/model/reply_book.h"

namespace sprouts {

inline constexpr std::uint32_t kModelVersion = 2;

// A network in floats, which can be changed.
struct NetworkDraft {
  plane::Weights weights;
  plane::BranchMemory memory;
  int largest_start = 0;    // That it has learned from.
  std::uint64_t draws = 0;  // Of examples, in all of its fits.
  ReplyBook book;
};

// In the present version.
std::string encode_network(const NetworkDraft& draft);

// Its weights are decoded only when they are asked for, since that takes longer than a small
// search.
class Network {
 public:
  // Takes one network off the front. Throws Failure with kBadInput, whose message follows "it".
  static std::string_view take(std::string_view& bytes, std::uint32_t version);

  // The bytes come from `take`, and last as long as `owner`, or as the process if that is null.
  Network(std::string_view bytes, std::uint32_t version, Play play,
          std::shared_ptr<const std::string> owner);

  std::string_view bytes() const { return bytes_; }
  std::uint32_t version() const { return version_; }
  // No other network of this process has it.
  std::uint64_t salt() const { return salt_; }
  Play play() const { return play_; }
  int largest_start() const { return largest_start_; }
  std::uint64_t draws() const { return draws_; }
  const ReplyBook& book() const { return book_; }
  plane::MemoryView<std::int8_t> memory() const { return memory_; }
  const plane::FixedWeights& fixed_weights() const;
  std::unique_ptr<NetworkDraft> draft() const;

 private:
  template <typename Weights, typename Convert>
  void read_weights(Weights& weights, Convert convert) const;

  std::shared_ptr<const std::string> owner_;
  std::string_view bytes_;
  std::uint32_t version_;
  Play play_;
  std::uint64_t salt_;
  int largest_start_ = 0;
  std::uint64_t draws_ = 0;
  std::string_view weights_;
  plane::MemoryView<std::int8_t> memory_;
  ReplyBook book_;
  mutable std::once_flag once_;
  mutable std::optional<PageArray<plane::FixedWeights>> fixed_;
};

}  // namespace sprouts
