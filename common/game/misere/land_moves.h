// Lists the distinct moves of one land, with stand-ins in place of the small lands that they leave.
// A land recurs in many positions, so its moves are kept, with the latest refutation first.
#pragma once

#include <string>

#include "common/game/misere/land_memo.h"
#include "common/game/misere/stand_ins.h"

namespace sprouts::misere {

// A sum of lands is spelled as in a key (misere_game.h): each after its size, in ascending order.
inline constexpr std::size_t kLandSizeBytes = 2;
// The first land of such a spelling, which must hold at least its size.
inline std::size_t first_land_size(std::string_view lands) {
  return static_cast<std::uint8_t>(lands[0]) | static_cast<std::uint8_t>(lands[1]) << 8;
}

// What a move leaves of its land.
struct Remains {
  std::string_view lands;
  bool one_move = false;
};

struct Replacement {
  std::size_t child;  // Within its listing.
  Key land;
  StandIn stand_in;
};

class LandMoves {
 public:
  explicit LandMoves(std::size_t cache_bytes);

  plane::PlaneGame& plane() { return *plane_; }
  const plane::PlaneGame& plane() const { return *plane_; }
  KeyView one_move() const { return stand_ins_.one_move(); }

  // Ends a listing. The result lasts until the next call.
  Remains encode(const Position& position);

  // The land must outlive the listing. `first_child` is the number of its first move.
  void begin(KeyView land, std::size_t first_child);
  // Makes a batch, or returns false if there are no more. An empty one comes between the kept
  // moves and the others, so that a caller who counts a batch late can still spare those.
  bool next();
  std::span<const Remains> batch() const { return batch_; }
  void note_refutation(std::size_t child);

  // While it has a list, no move is kept or left out, and every replaced land goes on the list.
  void record_replacements(std::vector<Replacement>* list) { replacements_ = list; }

 private:
  // Moves are written back to back: a word with the size and the one move, and then the lands.
  struct Kept {
    std::span<char> moves;
    bool complete = false;
  };
  struct Listed {
    std::uint32_t offset;
    std::uint32_t plane_child;  // Or kNotFromPlane.
  };
  static constexpr std::uint32_t kNotFromPlane = ~0U;

  void list_kept();
  bool list_fresh();
  void begin_fresh();
  void add_land(KeyView land);
  void write_move(Nimber heap);
  bool is_new(std::size_t offset);
  void keep_fresh(bool complete);

  StandIns stand_ins_;
  std::unique_ptr<plane::PlaneGame> plane_;
  LandMemo<Kept> memo_;
  std::vector<Replacement>* replacements_ = nullptr;

  KeyView land_;
  std::size_t first_child_ = 0;
  Kept* kept_ = nullptr;  // Null while replacements are recorded.
  std::size_t next_kept_ = 0;
  std::vector<Listed> listed_;
  std::vector<Remains> batch_;

  // Once the kept moves have run out:
  bool paused_ = false;
  bool from_plane_ = false;
  std::uint32_t plane_children_ = 0;
  std::string fresh_;                // Those, and the others so far.
  std::vector<std::uint32_t> seen_;  // Open-addressed: one more than each offset in fresh_.
  ChildList results_;
  std::vector<KeyView> lands_;
  bool one_move_ = false;
};

}  // namespace sprouts::misere
