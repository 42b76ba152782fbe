// Sprouts on the plane, where the player who cannot move wins. Nothing adds up in this play, so a
// key holds a whole position. After the two bytes of key.h come its lands, in ascending order:
//
//   size    of the rest, in two bytes, low first
//   land    its plane key, made with only the rules of rules.h
//
// Small lands are replaced by their stand-ins. Those are ordinary lands, so a key is exact and can
// be decoded whatever the table of stand-ins is.
#pragma once

#include "common/game/misere/land_moves.h"

namespace sprouts::misere {

// Throws Failure if the key is malformed.
void split_key(KeyView key, std::vector<KeyView>& lands);

class MisereGame final : public Game {
 public:
  explicit MisereGame(std::size_t cache_bytes);

  Sum encode(const Position& position) override;
  Position decode(KeyView key) override;
  void begin_moves(KeyView key) override;
  bool next_moves(ChildList& children) override;
  void note_refutation(std::size_t child) override;

  // For certificates. Until it is called with null, every land that is replaced goes on this list.
  void record_replacements(std::vector<Replacement>* list) { moves_.record_replacements(list); }
  Position decode_land(KeyView land) { return moves_.plane().decode(land); }
  // Indices into rules(), in the order of first use.
  const std::vector<std::size_t>& rules_in_use() const { return moves_.plane().rules_in_use(); }

 private:
  bool begin_next_land();
  KeyView write_key(Remains remains);

  LandMoves moves_;

  Key parent_;
  std::vector<KeyView> parent_lands_;
  std::size_t lands_left_ = 0;  // Moves are listed from the largest land down.
  bool listing_ = false;        // Whether moves_ has begun on a land.
  bool ended_ = false;          // The parent has no move, and its one child is still to come.
  std::size_t listed_ = 0;

  // What stands beside the land that moves.
  std::vector<KeyView> others_;
  bool other_one_move_ = false;
  Key key_;
};

}  // namespace sprouts::misere
