#include "common/guide/model/stored_network.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "common/base/bytes.h"
#include "common/base/failure.h"
#include "common/game/plane/scramble.h"
#include "common/guide/model/outputs.h"

namespace sprouts {
namespace {

constexpr std::size_t kOutputsOfVersion1 = 32;
constexpr std::size_t kSlotBytes = sizeof(plane::MemoryTag) + plane::kMemoryWidth;

std::size_t count_of_weights(std::uint32_t version) {
  const std::size_t lacking = version == 1 ? plane::kOutputs - kOutputsOfVersion1 : 0;
  return (plane::Weights::kRows - lacking) * plane::kWidth;
}

std::uint64_t fresh_salt() {
  static std::atomic<std::uint64_t> networks = 0;
  return plane::scramble(++networks);
}

struct NetworkHead {
  static std::size_t size(std::uint32_t version) { return version == 1 ? 16 : 20; }
  // Takes it off the front.
  NetworkHead(std::string_view& bytes, std::uint32_t version)
      : largest_start(take_little_endian(bytes, 1)),
        book_entries(take_little_endian(bytes, 3)),
        draws(take_little_endian(bytes, 8)),
        weights(take_little_endian(bytes, 4)),
        slots(version == 1 ? 0 : take_little_endian(bytes, 4)) {}

  std::uint64_t largest_start, book_entries, draws, weights, slots;
};

// The output of version 1 that one of today's takes over. The others are zero.
std::optional<std::size_t> output_in_version_1(std::size_t output, Play play) {
  const std::size_t group = output / 16;
  const std::size_t place = output % 16;
  if (play == Play::kMisere) return place < 8 ? std::optional(8 * group + place) : std::nullopt;
  if (group == 0) return std::min(place, 6 + place % 2);
  if (output == plane::kNimberUseOutput) return 23;
  return place < 5 ? std::optional(3 + 5 * group + place) : std::nullopt;
}

template <typename Whole>
Whole rounded(float value) {
  using Limits = std::numeric_limits<Whole>;
  return static_cast<Whole>(std::clamp<long>(std::lrint(value), Limits::min(), Limits::max()));
}

}  // namespace

std::string encode_network(const NetworkDraft& draft) {
  const std::size_t weights = count_of_weights(kModelVersion);
  const std::size_t slots = draft.memory.tags.size();
  std::string bytes;
  bytes.reserve(NetworkHead::size(kModelVersion) + 2 * weights + kSlotBytes * slots +
                draft.book.entries().size_bytes());
  append_little_endian(bytes, static_cast<std::uint64_t>(draft.largest_start), 1);
  append_little_endian(bytes, draft.book.entries().size(), 3);
  append_little_endian(bytes, draft.draws, 8);
  append_little_endian(bytes, weights, 4);
  append_little_endian(bytes, slots, 4);
  for (const plane::Activations& row : draft.weights.rows()) {
    for (const float weight : row) {
      const auto thousandths = rounded<std::int16_t>(weight * plane::kThousandths);
      append_little_endian(bytes, static_cast<std::uint64_t>(thousandths), 2);
    }
  }
  for (const plane::MemoryTag tag : draft.memory.tags) bytes.append(tag.begin(), tag.end());
  for (const plane::MemoryRow<float>& row : draft.memory.rows) {
    for (const float weight : row)
      bytes.push_back(static_cast<char>(rounded<std::int8_t>(weight * plane::kMemorySteps)));
  }
  for (const ReplyBook::Entry entry : draft.book.entries()) append_little_endian(bytes, entry, 8);
  return bytes;
}

std::string_view Network::take(std::string_view& bytes, std::uint32_t version) {
  std::size_t size = NetworkHead::size(version);
  const auto require_size = [&] {
    if (bytes.size() < size) throw Failure(ExitCode::kBadInput, "has a network of another size");
  };
  require_size();
  std::string_view rest = bytes;
  const NetworkHead head(rest, version);
  if (head.book_entries > ReplyBook::kMostEntries || head.weights != count_of_weights(version))
    throw Failure(ExitCode::kBadInput, "holds an impossible count");
  size += 2 * head.weights + kSlotBytes * head.slots + 8 * head.book_entries;
  require_size();
  const std::string_view network = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return network;
}

Network::Network(std::string_view bytes, std::uint32_t version, Play play,
                 std::shared_ptr<const std::string> owner)
    : owner_(std::move(owner)), bytes_(bytes), version_(version), play_(play), salt_(fresh_salt()) {
  const NetworkHead head(bytes, version);
  largest_start_ = static_cast<int>(head.largest_start);
  draws_ = head.draws;
  weights_ = bytes.substr(0, 2 * head.weights);
  bytes.remove_prefix(weights_.size());
  memory_.tags = {reinterpret_cast<const plane::MemoryTag*>(bytes.data()), head.slots};
  memory_.rows = reinterpret_cast<const plane::MemoryRow<std::int8_t>*>(bytes.data() +
                                                                        memory_.tags.size_bytes());
  bytes.remove_prefix(kSlotBytes * head.slots);
  std::vector<ReplyBook::Entry> entries(head.book_entries);
  for (ReplyBook::Entry& entry : entries) entry = take_little_endian(bytes, 8);
  book_ = ReplyBook(std::move(entries));
}

// The weights must be zeros.
template <typename Weights, typename Convert>
void Network::read_weights(Weights& weights, Convert convert) const {
  const auto* next = reinterpret_cast<const std::uint8_t*>(weights_.data());
  // Not by take_little_endian, so that the loops become vector instructions.
  const auto weight = [&](std::size_t at) {
    return convert(static_cast<std::int16_t>(next[2 * at] | next[2 * at + 1] << 8));
  };
  for (auto& row : weights.rows().first(Weights::kRows - plane::kOutputs)) {
    for (std::size_t at = 0; at < row.size(); ++at) row[at] = weight(at);
    next += 2 * row.size();
  }
  for (auto& row : weights.layers.output) {
    for (std::size_t output = 0; output < plane::kOutputs; ++output) {
      if (const auto at = version_ == 1 ? output_in_version_1(output, play_) : output)
        row[output] = weight(*at);
    }
    next += 2 * (version_ == 1 ? kOutputsOfVersion1 : plane::kOutputs);
  }
}

const plane::FixedWeights& Network::fixed_weights() const {
  std::call_once(once_, [&] {
    fixed_.emplace(1).expect(1);
    read_weights((*fixed_)[0], std::identity());
    to_fixed_point((*fixed_)[0]);
  });
  return (*fixed_)[0];
}

std::unique_ptr<NetworkDraft> Network::draft() const {
  auto draft = std::make_unique<NetworkDraft>();
  read_weights(draft->weights, plane::weight_from);
  draft->memory.tags.assign(memory_.tags.begin(), memory_.tags.end());
  draft->memory.rows.resize(memory_.tags.size());
  for (std::size_t slot = 0; slot < memory_.tags.size(); ++slot) {
    for (std::size_t at = 0; at < plane::kMemoryWidth; ++at)
      draft->memory.rows[slot][at] =
          static_cast<float>(memory_.rows[slot][at]) / plane::kMemorySteps;
  }
  draft->largest_start = largest_start_;
  draft->draws = draws_;
  draft->book = book_;
  return draft;
}

}  // namespace sprouts
