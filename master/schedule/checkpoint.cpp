#include "master/schedule/checkpoint.h"

#include <bit>
#include <cmath>

#include "common/base/failure.h"
#include "common/io/frame.h"

namespace sprouts {
namespace {

constexpr FrameKind kCheckpointFrame{"SPRC", 1};
constexpr std::size_t kStoredEstimateBytes = 17;

[[noreturn]] void refuse_checkpoint(std::string_view fault) {
  throw Failure(ExitCode::kStorage, std::string(fault));
}

std::uint64_t take(std::string_view& bytes, int size) {
  if (bytes.size() < static_cast<std::size_t>(size)) refuse_checkpoint("is cut short");
  return take_little_endian(bytes, size);
}

std::size_t take_count(std::string_view& bytes, std::size_t item_bytes) {
  const std::uint64_t count = take(bytes, 8);
  if (count > bytes.size() / item_bytes) refuse_checkpoint("is cut short");
  return count;
}

float take_number(std::string_view& bytes) {
  const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(take(bytes, 4)));
  if (!std::isfinite(number) || number <= 0) refuse_checkpoint("holds an impossible proof number");
  return number;
}

}  // namespace

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  std::string bytes;
  bytes.reserve(24 + kStoredEstimateBytes * checkpoint.estimates.size() +
                8 * checkpoint.expanded.size());
  append_little_endian(bytes, checkpoint.expansions, 8);
  append_little_endian(bytes, checkpoint.estimates.size(), 8);
  for (const Estimate& estimate : checkpoint.estimates) {
    append_little_endian(bytes, estimate.couple, 8);
    append_little_endian(bytes, std::bit_cast<std::uint32_t>(estimate.numbers.win), 4);
    append_little_endian(bytes, std::bit_cast<std::uint32_t>(estimate.numbers.lose), 4);
    append_little_endian(bytes, estimate.effort, 1);
  }
  append_little_endian(bytes, checkpoint.expanded.size(), 8);
  for (const std::uint64_t couple : checkpoint.expanded) append_little_endian(bytes, couple, 8);
  return seal(kCheckpointFrame, bytes);
}

Checkpoint decode_checkpoint(std::string_view frame) {
  auto [bytes, fault] = unseal(kCheckpointFrame, frame);
  if (!fault.empty()) refuse_checkpoint(fault);
  Checkpoint checkpoint;
  checkpoint.expansions = take(bytes, 8);
  checkpoint.estimates.resize(take_count(bytes, kStoredEstimateBytes));
  for (Estimate& estimate : checkpoint.estimates) {
    estimate.couple = take(bytes, 8);
    estimate.numbers.win = take_number(bytes);
    estimate.numbers.lose = take_number(bytes);
    estimate.effort = static_cast<std::uint8_t>(take(bytes, 1));
  }
  checkpoint.expanded.resize(take_count(bytes, 8));
  for (std::uint64_t& couple : checkpoint.expanded) couple = take(bytes, 8);
  if (!bytes.empty()) refuse_checkpoint("has bytes left over");
  return checkpoint;
}

}  // namespace sprouts
