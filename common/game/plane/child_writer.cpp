#include "common/game/plane/child_writer.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace sprouts::plane {

ChildWriter::ChildWriter(ShapeCatalog& catalog, RuleBook& rules, std::size_t cache_bytes)
    : rules_(rules),
      use_(cache_bytes, sizeof(Slot)),
      slots_(use_.most()),
      piece_(catalog),
      drafts_{Draft(catalog), Draft(catalog)} {
  slots_.expect(slots_.size());
}

std::size_t ChildWriter::add_lands(RegionGraph& graph, ChildList& children) {
  rules_.apply(graph);
  const std::size_t lands = writer_.split(graph);
  for (std::size_t land = 0; land < lands; ++land) {
    children.add_land(writer_.write(land));
    lives_[land] = writer_.lives();
    // A land without a move is dead, and simplify has dropped it.
    assert(lives_[land] >= 2);
  }
  return lands;
}

void ChildWriter::keep(const Piece& piece, std::size_t lands, const ChildList& children) {
  Slot slot{piece.name.high, static_cast<std::uint32_t>(piece.name.low), piece_.heap(), {}, {}, {}};
  if (lands > slot.sizes.size() || piece.large_regions > Piece::kMostLarge) return;
  std::array<std::size_t, std::tuple_size_v<decltype(slot.sizes)> + 1> starts{};
  for (std::size_t land = 0; land < lands; ++land) {
    const KeyView key = children.key(children.lands().size() - lands + land);
    starts[land + 1] = starts[land] + key.size();
    if (starts[land + 1] > slot.keys.size()) return;
    std::ranges::copy(key, &slot.keys[starts[land]]);
    slot.keys[starts[land] + 1] = static_cast<char>(lives_[land]);
    slot.sizes[land] = static_cast<std::uint8_t>(key.size());
  }
  // No rule reads or writes a large region, so the piece still has the same ones.
  for (std::size_t index = 0; index < piece_.nodes().size(); ++index) {
    const std::uint32_t zeros = piece_.nodes()[index].zeros;
    if (zeros < kRuleZeros) continue;
    std::size_t place = 0;
    while (piece.zeros.at(place) != zeros || slot.zeros_at[place] != 0) ++place;
    const KeyWriter::KeyByte byte = writer_.zeros_byte(index);
    slot.zeros_at[place] = static_cast<std::uint8_t>(starts[byte.land] + byte.offset);
    char& lives = slot.keys[slot.lives_at(place)];
    lives = static_cast<char>(lives - 3 * zeros);
  }
  use_.note_put(piece.name.low);
  slot_of(piece) = slot;
}

inline void ChildWriter::add_cached(const Slot& slot, const Piece& piece, ChildList& children) {
  char* keys = children.room(slot.keys.size());
  std::memcpy(keys, slot.keys.data(), slot.keys.size());
  for (std::size_t place = 0; place < piece.large_regions; ++place) {
    keys[slot.zeros_at[place]] = static_cast<char>(piece.zeros[place]);
    char& lives = keys[slot.lives_at(place)];
    lives =
        static_cast<char>(std::min(static_cast<std::uint8_t>(lives) + 3 * piece.zeros[place], 255));
  }
  for (const std::uint8_t size : slot.sizes) {
    if (size == 0) break;
    children.add_land_in_room(size);
  }
}

void ChildWriter::add_pieces(const RegionGraph& graph, std::span<const Piece> pieces,
                             ChildList& children) {
  Nimber heap = graph.heap();
  for (const Piece& piece : pieces) {
    const Slot& slot = slot_of(piece);
    if (slot.name_high == piece.name.high &&
        slot.name_low == static_cast<std::uint32_t>(piece.name.low)) {
      add_cached(slot, piece, children);
      heap ^= slot.heap;
    } else {
      piece_.take_part(graph, piece.nodes);
      keep(piece, add_lands(piece_, children), children);
      heap ^= piece_.heap();
    }
  }
  children.finish_child(heap);
}

void ChildWriter::flush(ChildList& children) {
  if (!std::exchange(waiting_, false)) return;
  Draft& draft = drafts_[latest_];
  if (draft.pieces) return add_pieces(draft.graph, *draft.pieces, children);
  add_lands(draft.graph, children);
  children.finish_child(draft.graph.heap());
}

void ChildWriter::add(ChildList& children) {
  Draft& draft = drafts_[latest_ ^ 1];
  draft.graph.simplify();
  draft.pieces.reset();
  if (PieceNamer::can_name(draft.graph)) {
    draft.pieces = draft.namer.name(draft.graph);
    for (const Piece& piece : *draft.pieces) __builtin_prefetch(&slot_of(piece));
  }
  flush(children);
  latest_ ^= 1;
  waiting_ = true;
}

bool ChildWriter::add_with_zero_moved(ChildList& children) {
  Draft& draft = drafts_[latest_];
  if (!draft.pieces) return false;
  flush(children);
  draft.graph.move_zero();
  draft.pieces = draft.namer.rename(draft.graph);
  waiting_ = true;
  return true;
}

}  // namespace sprouts::plane
