#include "common/guide/model/model.h"

#include <mutex>
#include <random>

#include "common/base/failure.h"
#include "common/guide/shipped_files.h"
#include "common/io/frame.h"
#include "common/io/sha256.h"

namespace sprouts {
namespace {

constexpr std::string_view kModelMagic = "SPRN";
constexpr std::size_t kMostFileBytes = std::size_t{256} << 20;

// A network takes megabytes, so a process holds each only once, and only while it is in use.
SharedNetwork held_network(std::string_view bytes, std::uint32_t version, Play play) {
  const auto is_same = [&](const SharedNetwork& network) {
    return network && network->version() == version && network->play() == play &&
           network->bytes() == bytes;
  };
  if (is_same(shipped_model()->of(play))) return shipped_model()->of(play);
  static std::mutex mutex;
  static std::vector<std::weak_ptr<const Network>> networks;
  const std::scoped_lock lock(mutex);
  std::erase_if(networks, [](const auto& held) { return held.expired(); });
  for (const auto& held : networks) {
    if (SharedNetwork network = held.lock(); is_same(network)) return network;
  }
  const auto copy = std::make_shared<const std::string>(bytes);
  SharedNetwork network = std::make_shared<Network>(*copy, version, play, copy);
  networks.push_back(network);
  return network;
}

// The frame must be sound.
template <typename Hold>
SharedModel model_from(std::string_view frame, Hold hold) {
  std::string_view content = content_of(frame);
  const std::uint32_t version = version_of(frame);
  const auto take = [&](Play play) { return hold(Network::take(content, version), version, play); };
  const auto model = std::make_shared<Model>(Model{take(Play::kNormal)});
  if (!content.empty()) model->misere = take(Play::kMisere);
  if (!content.empty()) throw Failure(ExitCode::kBadInput, "has more than two networks");
  return model;
}

}  // namespace

SharedNetwork network_from(const NetworkDraft& draft, Play play) {
  return held_network(encode_network(draft), kModelVersion, play);
}

// It is part of the program, so a test checks its frame, and not every run.
SharedModel shipped_model() {
  static const SharedModel model = model_from(
      shipped_model_file(), [](std::string_view bytes, std::uint32_t version, Play play) {
        return std::make_shared<Network>(bytes, version, play, nullptr);
      });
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
  assert(!model.misere || model.misere->version() == model.normal->version());
  const std::string_view misere = model.misere ? model.misere->bytes() : "";
  std::string frame = begin_frame({kModelMagic, model.normal->version()},
                                  model.normal->bytes().size() + misere.size());
  frame.append(model.normal->bytes()).append(misere);
  end_frame(frame);
  return frame;
}

SharedModel decode_model(std::string_view frame) {
  const std::string_view fault = unseal({kModelMagic, kModelVersion, 1}, frame).fault;
  if (!fault.empty()) throw Failure(ExitCode::kBadInput, std::string(fault));
  return model_from(frame, held_network);
}

SharedModel with_network(const Model& model, Play play, const NetworkDraft& draft) {
  const auto network = [&](Play own) {
    const SharedNetwork& kept = model.of(own);
    if (own == play) return network_from(draft, own);
    return kept && kept->version() != kModelVersion ? network_from(*kept->draft(), own) : kept;
  };
  return std::make_shared<Model>(Model{network(Play::kNormal), network(Play::kMisere)});
}

std::string model_hash(const Model& model) { return sha256_of_bytes(encode_model(model)); }

SharedModel model_named(const std::string& name) {
  if (name == "blank") return blank_model();
  if (name == "shipped") return shipped_model();
  return read_framed_file(name, kModelMagic, kMostFileBytes, "a model", decode_model);
}

}  // namespace sprouts
