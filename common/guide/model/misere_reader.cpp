#include "common/guide/model/misere_reader.h"

#include "common/game/misere/misere_game.h"
#include "common/guide/model/nimber_chances.h"

namespace sprouts::misere {
namespace {

constexpr int kLivesOfOneMove = 2;

float odds_in_bits(float chance) {
  constexpr float kLeastChance = 1.F / 256;
  return quick_log2((chance + kLeastChance) / (1 - chance + kLeastChance));
}

float moves_in(const plane::RegionTree& tree) {
  float moves = 0;
  for (const plane::Branch& branch : tree.branches()) {
    const plane::ShapeTraits& traits = branch.shape->traits;
    moves += traits.moves + traits.moves_per_zero * static_cast<float>(branch.zeros);
  }
  return moves;
}

// Beside such a land, a position nearly always has the same value in both plays (Khorkov).
bool is_khorkov_land(std::span<const plane::Branch> land) {
  return land.size() == 1 && land[0].shape->lives == 0 && land[0].zeros % 3 == 2;
}

}  // namespace

PositionReader::PositionReader(SharedModel model, std::size_t cache_bytes)
    : guesses_(cache_bytes / 4),
      normal_(std::move(model), cache_bytes / 8, guesses_),
      shape_bytes_(std::max(cache_bytes / 4, 2 * shapes_.bytes())),
      known_(cache_bytes / 8 * 3) {}

void PositionReader::set_model(SharedModel model) {
  if (model->normal != normal_.model()->normal) known_.clear();
  normal_.set_model(std::move(model));
}

const PositionReader::Land& PositionReader::read_land(KeyView key) {
  Land& land = known_[key];
  if (!land.branches.empty()) return land;
  plane::read_key(key, shapes_, *graph_);
  graph_->link();
  land_tree_.span(*graph_);
  const Difficulty normal = normal_.estimate(*graph_, key, kAnyHeap);
  land = {known_.arena().copy(land_tree_.branches()),
          normal.nimbers,
          normal.rarity,
          quick_log2(normal.lose),
          quick_log2(normal.win),
          moves_in(land_tree_)};
  return land;
}

Clues PositionReader::read(KeyView position, plane::RegionTree& tree) {
  if (shapes_.bytes() > shape_bytes_) {
    shapes_.clear();
    known_.clear();
  }
  split_key(position, lands_);
  assert(!lands_.empty());
  // The land of one move only swaps the values 0 and 1, so both positions share their tree.
  const bool one_move = lands_.size() > 1 && lives_of(lands_.front()) == kLivesOfOneMove;
  NimberChances nimbers{};
  nimbers[one_move ? 1 : 0] = 1;
  float rarity = 0;
  float normal_cost = 0;
  float all_moves = 1;
  float dearest_loss = 0;
  float dearest_win = 0;
  float khorkov = 0;
  tree.clear();
  for (std::size_t index = lands_.size(); index-- > (one_move ? 1 : 0);) {
    const Land& land = read_land(lands_[index]);
    tree.graft(land.branches);
    nimbers = chances_of_sum(nimbers, land.nimbers);
    rarity += land.rarity;
    normal_cost += land.normal_cost;
    all_moves += land.moves;
    dearest_loss = std::max(dearest_loss, land.normal_cost);
    dearest_win = std::max(dearest_win, land.normal_win_cost);
    if (is_khorkov_land(land.branches)) khorkov = 1;
  }
  const float side = (plane::parity_of(position) != 0) != one_move ? 1 : 0;
  const float firm = odds_in_bits(nimbers[0]);
  const float fickle = odds_in_bits(nimbers[1]);
  const float moves = quick_log2(all_moves);
  // Each is scaled to about one, so that all are learned at the same pace.
  return {{1, side, 1 - side, firm / 6, fickle / 6, moves / 8, rarity / 10, normal_cost / 16,
           khorkov, khorkov * firm / 6, khorkov * fickle / 6, dearest_loss / 12, dearest_win / 12},
          {0.4F * firm + 0.1F * fickle - 0.5F, 1.5F * moves, 0.75F * moves, 0}};
}

}  // namespace sprouts::misere
