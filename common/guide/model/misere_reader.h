// What the misère network sees of a position: all its lands as one tree, and a few clues from the
// network of normal play.
//
// Most positions that lose in misère play have the normal nimber 0, or 1 if all their lands are
// "fickle". So the outputs are no guesses themselves: they say how far to trust each clue.
#pragma once

#include "common/game/misere/land_memo.h"
#include "common/guide/model/difficulty_model.h"
#include "common/guide/model/outputs.h"

namespace sprouts::misere {

// The outputs form a group for each of these: the odds that the position loses, and the measures.
enum class Reading : std::uint8_t { kOdds, kLose, kWin, kReply };

struct Clues {
  static constexpr std::size_t kCount = 13;  // The next output of a group is for the warmth.

  std::array<float, kCount> values;  // One for each output of a group.
  std::array<float, 4> untrained;    // For each group, what outputs of zero give.

  static std::size_t first_output(Reading reading) {
    return plane::kOutputs / 4 * static_cast<std::size_t>(reading);
  }
  float bits(const plane::Outputs& outputs, Reading reading) const {
    float sum = untrained[static_cast<std::size_t>(reading)];
    for (std::size_t clue = 0; clue < kCount; ++clue)
      sum += outputs[first_output(reading) + clue] * values[clue];
    return sum;
  }
};
static_assert(Clues::kCount == 1 + plane::kHeapsWithOutputs);

class PositionReader {
 public:
  PositionReader(SharedModel model, std::size_t cache_bytes);

  void set_model(SharedModel model);
  // The position must have a land. The tree lasts until the next call.
  Clues read(KeyView position, plane::RegionTree& tree);

 private:
  struct Land {
    std::span<const plane::Branch> branches;  // Empty until it has been read.
    NimberChances nimbers;
    float rarity, normal_cost, normal_win_cost, moves;
  };

  const Land& read_land(KeyView key);

  plane::DifficultyModel::Guesses guesses_;
  plane::DifficultyModel normal_;
  plane::ShapeCatalog shapes_;
  std::size_t shape_bytes_;
  std::unique_ptr<plane::RegionGraph> graph_ = std::make_unique<plane::RegionGraph>(shapes_);
  plane::RegionTree land_tree_;
  LandMemo<Land> known_;
  std::vector<KeyView> lands_;
};

}  // namespace sprouts::misere
