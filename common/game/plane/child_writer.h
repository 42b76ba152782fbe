// Turns graphs into children: they are simplified, the rules rewrite them, and their lands get
// keys. Most pieces were met a moment ago, so a cache holds what became of them. A child is written
// only after the next has been made, which hides the wait for that cache.
#pragma once

#include <optional>

#include "common/base/page_array.h"
#include "common/base/slots_in_use.h"
#include "common/game/child_list.h"
#include "common/game/plane/key_codec.h"
#include "common/game/plane/piece_namer.h"
#include "common/game/plane/rule_book.h"

namespace sprouts::plane {

class ChildWriter {
 public:
  ChildWriter(ShapeCatalog& catalog, RuleBook& rules, std::size_t cache_bytes);

  // Forgets a child that is not written yet.
  void reset() { waiting_ = false; }
  // Make the next child here, and then add it.
  RegionGraph& blank() { return drafts_[latest_ ^ 1].graph; }
  void add(ChildList& children);
  // Adds the last child again, with an untouched spot moved to the first side of its split. Both
  // sides must be large before and after. Returns false if it cannot.
  bool add_with_zero_moved(ChildList& children);
  // Writes the last child too.
  void flush(ChildList& children);

 private:
  // The keys of a piece's lands, one after another. Their lives leave out the untouched spots of
  // the large regions, whose counts are filled in on each use.
  struct alignas(64) Slot {
    std::uint64_t name_high;
    std::uint32_t name_low;  // Its other half chooses the slot.
    Nimber heap;
    std::array<std::uint8_t, 2> sizes;  // Zero if there is no such land.
    std::array<std::uint8_t, Piece::kMostLarge> zeros_at;
    std::array<char, 46> keys;

    std::size_t lives_at(std::size_t place) const {
      return (zeros_at[place] < sizes[0] ? 0 : sizes[0]) + 1;
    }
  };
  static_assert(sizeof(Slot) == 64);

  struct Draft {
    explicit Draft(ShapeCatalog& catalog) : graph(catalog) {}

    std::optional<std::span<const Piece>> pieces;  // Unless the graph is too large to name.
    PieceNamer namer;
    RegionGraph graph;
  };

  Slot& slot_of(const Piece& piece) const { return slots_[use_.slot_of(piece.name.low)]; }
  void add_pieces(const RegionGraph& graph, std::span<const Piece> pieces, ChildList& children);
  std::size_t add_lands(RegionGraph& graph, ChildList& children);
  static void add_cached(const Slot& slot, const Piece& piece, ChildList& children);
  void keep(const Piece& piece, std::size_t lands, const ChildList& children);

  RuleBook& rules_;
  SlotsInUse use_;
  PageArray<Slot> slots_;
  std::size_t latest_ = 0;
  bool waiting_ = false;  // Whether the latest draft is still to be written.
  KeyWriter writer_;
  std::array<int, kMaxNodes> lives_;  // Of each land just written, without the cap of a key.
  RegionGraph piece_;
  std::array<Draft, 2> drafts_;
};

}  // namespace sprouts::plane
