#include "common/model/model.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <random>

#include "common/base/failure.h"
#include "common/base/frame.h"
#include "common/base/input_file.h"
#include "common/base/sha256.h"

namespace sprouts {
namespace {

constexpr FrameKind kModelFrame{"SPRN", 1};
constexpr std::size_t kWeightCount = plane::Weights::kRows * plane::kWidth;
constexpr std::size_t kCountBytes = 16;
constexpr std::size_t kMostFileBytes = std::size_t{64} << 20;

constexpr char kShipped[] =
#include "common/model/shipped_model.inc"
    ;

std::size_t network_bytes(std::size_t book_size) {
  return kCountBytes + 2 * kWeightCount + 8 * book_size;
}

long thousandths_of(float weight) {
  return std::clamp<long>(std::lrint(weight * plane::kThousandths), INT16_MIN, INT16_MAX);
}

// Not by take_little_endian, so that the loop becomes vector instructions.
template <typename Weights, typename Convert>
void read_weights(std::string_view network, Weights& weights, Convert convert) {
  const auto* next = reinterpret_cast<const std::uint8_t*>(network.data()) + kCountBytes;
  for (auto& row : weights.rows()) {
    for (std::size_t at = 0; at < row.size(); ++at)
      row[at] = convert(static_cast<std::int16_t>(next[2 * at] | next[2 * at + 1] << 8));
    next += 2 * row.size();
  }
}

std::string_view take_network(std::string_view& bytes) {
  const auto require_bytes = [&](std::size_t count) {
    if (bytes.size() < count) throw Failure(ExitCode::kBadInput, "has a network of another size");
  };
  require_bytes(network_bytes(0));
  std::string_view counts = bytes.substr(1);
  const std::uint64_t book_size = take_little_endian(counts, 3);
  counts.remove_prefix(8);
  if (book_size > ReplyBook::kMostEntries || take_little_endian(counts, 4) != kWeightCount)
    throw Failure(ExitCode::kBadInput, "holds an impossible count");
  require_bytes(network_bytes(book_size));
  const std::string_view network = bytes.substr(0, network_bytes(book_size));
  bytes.remove_prefix(network.size());
  return network;
}

// A network takes megabytes, so a process holds each only once, and only while it is in use.
SharedNetwork held_network(std::string_view bytes) {
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    const SharedNetwork& shipped = shipped_model()->of(play);
    if (shipped && shipped->bytes() == bytes) return shipped;
  }
  static std::mutex mutex;
  static std::vector<std::weak_ptr<const Network>> networks;
  const std::scoped_lock lock(mutex);
  std::erase_if(networks, [](const auto& held) { return held.expired(); });
  for (const auto& held : networks) {
    if (SharedNetwork network = held.lock(); network && network->bytes() == bytes) return network;
  }
  const auto copy = std::make_shared<const std::string>(bytes);
  SharedNetwork network = std::make_shared<Network>(*copy, copy);
  networks.push_back(network);
  return network;
}

template <typename Hold>
SharedModel model_from(std::string_view content, Hold hold) {
  const auto model = std::make_shared<Model>(Model{hold(take_network(content))});
  if (!content.empty()) model->misere = hold(take_network(content));
  if (!content.empty()) throw Failure(ExitCode::kBadInput, "has more than two networks");
  return model;
}

}  // namespace

Network::Network(std::string_view bytes, std::shared_ptr<const std::string> owner)
    : owner_(std::move(owner)), bytes_(bytes) {
  largest_start_ = static_cast<int>(take_little_endian(bytes, 1));
  std::vector<ReplyBook::Entry> entries(take_little_endian(bytes, 3));
  draws_ = take_little_endian(bytes, 8);
  bytes = bytes_.substr(network_bytes(0));
  for (ReplyBook::Entry& entry : entries) entry = take_little_endian(bytes, 8);
  book_ = ReplyBook(std::move(entries));
}

const plane::FixedWeights& Network::fixed_weights() const {
  std::call_once(once_, [&] {
    fixed_.emplace(1).expect(1);
    read_weights(bytes_, (*fixed_)[0], std::identity());
    to_fixed_point((*fixed_)[0]);
  });
  return (*fixed_)[0];
}

std::unique_ptr<NetworkDraft> Network::draft() const {
  auto draft = std::make_unique<NetworkDraft>();
  read_weights(bytes_, draft->weights, plane::weight_from);
  draft->largest_start = largest_start_;
  draft->draws = draws_;
  draft->book = book_;
  return draft;
}

SharedNetwork network_from(const NetworkDraft& draft) {
  std::string bytes;
  bytes.reserve(network_bytes(draft.book.entries().size()));
  append_little_endian(bytes, static_cast<std::uint64_t>(draft.largest_start), 1);
  append_little_endian(bytes, draft.book.entries().size(), 3);
  append_little_endian(bytes, draft.draws, 8);
  append_little_endian(bytes, kWeightCount, 4);
  for (const plane::Activations& row : draft.weights.rows()) {
    for (const float weight : row)
      append_little_endian(bytes, static_cast<std::uint64_t>(thousandths_of(weight)), 2);
  }
  for (const ReplyBook::Entry entry : draft.book.entries()) append_little_endian(bytes, entry, 8);
  return held_network(bytes);
}

// It is part of the program, so a test checks its frame, and not every run.
SharedModel shipped_model() {
  static const SharedModel model =
      model_from(content_of({kShipped, sizeof kShipped - 1}),
                 [](std::string_view bytes) { return std::make_shared<Network>(bytes, nullptr); });
  return model;
}

// Random layers under outputs of zero.
SharedModel blank_model() {
  const auto network = std::make_unique<NetworkDraft>();
  std::mt19937 random(1);
  // The standard's distributions differ between libraries.
  const auto fill = [&](std::span<plane::Activations> rows, int most) {
    for (plane::Activations& row : rows) {
      for (float& weight : row)
        weight = plane::weight_from(static_cast<int>(random() % (2 * most + 1)) - most);
    }
  };
  plane::Weights& weights = network->weights;
  fill(std::span(weights.features).first(plane::kCountedFeatures), 260);
  fill(std::span(weights.features).subspan(plane::kCountedFeatures), 35);
  fill(weights.input_offsets, 260);
  fill(weights.layers.state, 200);
  fill(weights.layers.message, 90);
  fill(weights.layers.hidden, 200);
  return std::make_shared<Model>(Model{network_from(*network)});
}

std::string encode_model(const Model& model) {
  const std::string_view misere = model.misere ? model.misere->bytes() : "";
  std::string frame = begin_frame(kModelFrame, model.normal->bytes().size() + misere.size());
  frame.append(model.normal->bytes()).append(misere);
  end_frame(frame);
  return frame;
}

SharedModel decode_model(std::string_view frame) {
  const auto [content, fault] = unseal(kModelFrame, frame);
  if (!fault.empty()) throw Failure(ExitCode::kBadInput, std::string(fault));
  return model_from(content, held_network);
}

SharedModel with_network(const Model& model, Play play, const NetworkDraft& draft) {
  const auto changed = std::make_shared<Model>(model);
  (play == Play::kNormal ? changed->normal : changed->misere) = network_from(draft);
  return changed;
}

std::string model_hash(const Model& model) { return sha256_of_bytes(encode_model(model)); }

SharedModel model_named(const std::string& name) {
  if (name == "blank") return blank_model();
  if (name == "shipped") return shipped_model();
  InputFile file(name);
  std::string bytes;
  for (std::string_view part; bytes.size() < kMostFileBytes && !(part = file.read()).empty();) {
    bytes += part;
    if (!bytes.starts_with(kModelFrame.magic)) break;
  }
  try {
    return decode_model(bytes);
  } catch (const Failure& failure) {
    throw Failure(failure.code(),
                  file.name() + " is not a model that can be used: it " + failure.what());
  }
}

}  // namespace sprouts
