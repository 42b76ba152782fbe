#include "master/certify/proof_state.h"

#include <set>

#include "common/io/frame.h"

namespace sprouts {
namespace {

constexpr FrameKind kProofStateFrame{"SPRP", 1};

// Every number takes eight bytes, and a text or list begins with its size.
class StateWriter {
 public:
  template <typename Number>
  void number(const Number& value) {
    append_little_endian(bytes, static_cast<std::uint64_t>(value), 8);
  }
  void text(const std::string& value) {
    number(value.size());
    bytes += value;
  }
  template <typename List>
  void size(const List& list) {
    number(list.size());
  }

  std::string bytes;
};

class StateReader {
 public:
  template <typename Number>
  void number(Number& value) {
    sound = sound && bytes.size() >= 8;
    value = static_cast<Number>(sound ? take_little_endian(bytes, 8) : 0);
  }
  void text(std::string& value) {
    size(value);
    bytes.remove_prefix(bytes.copy(value.data(), value.size()));
  }
  template <typename List>
  void size(List& list) {
    std::size_t count = 0;
    number(count);
    sound = sound && count <= bytes.size();
    list.resize(sound ? count : 0);
  }

  std::string_view bytes;
  bool sound = true;
};

using LevelList = std::vector<std::pair<int, LevelRecord>>;

template <typename Archive, typename State>
void walk_state(Archive& archive, State& state, LevelList& levels) {
  for (auto* list : {&state.shared, &state.own}) {
    archive.size(*list);
    for (auto& segment : *list) {
      archive.text(segment.name);
      for (auto* n : {&segment.lines, &segment.exact_facts, &segment.bytes, &segment.first})
        archive.number(*n);
      archive.number(segment.used);
    }
  }
  archive.size(levels);
  for (auto& [weight, level] : levels) {
    archive.number(weight);
    for (auto* n : {&level.bytes, &level.needs, &level.checksum}) archive.number(*n);
  }
  for (auto* n : {&state.cursor.passes, &state.cursor.pass, &state.cursor.offset})
    archive.number(*n);
  archive.text(state.handed_out);
}

}  // namespace

std::uint64_t ProofState::own_lines() const {
  std::uint64_t lines = 0;
  for (const SegmentRecord& segment : own) lines += segment.lines;
  return lines;
}

std::vector<SegmentRecord> ProofState::segments() const {
  std::vector<SegmentRecord> list;
  std::set<std::string_view> listed;
  std::size_t next = 0;
  for (std::size_t last = 0; last < shared.size(); ++last) {
    if (!shared[last].used) continue;
    for (next = std::max<std::size_t>(next, shared[last].first); next <= last; ++next) {
      if (listed.insert(shared[next].name).second) list.push_back(shared[next]);
    }
  }
  list.insert(list.end(), own.rbegin(), own.rend());
  return list;
}

std::string encode_proof_state(const ProofState& state) {
  StateWriter writer;
  LevelList levels(state.levels.begin(), state.levels.end());
  walk_state(writer, state, levels);
  return seal(kProofStateFrame, writer.bytes);
}

std::optional<ProofState> decode_proof_state(std::string_view bytes) {
  const Unsealed unsealed = unseal(kProofStateFrame, bytes);
  if (!unsealed.fault.empty()) return std::nullopt;
  StateReader reader{unsealed.content};
  ProofState state;
  LevelList levels;
  walk_state(reader, state, levels);
  if (!reader.sound || !reader.bytes.empty()) return std::nullopt;
  state.levels.insert(levels.begin(), levels.end());
  return state;
}

}  // namespace sprouts
