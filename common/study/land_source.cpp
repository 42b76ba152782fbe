#include "common/study/land_source.h"

#include "common/game/games.h"
#include "common/game/surface/land_coder.h"
#include "common/game/surface/move_maker.h"

namespace sprouts {
namespace {

class PartialLands final : public LandSource {
 public:
  std::vector<std::string> lands_of(const Position& position) override {
    const auto lands = coder_.lands(surface::flatten(position));
    return {lands.begin(), lands.end()};
  }

  Position decode(std::string_view land) override {
    surface::code::read(land, flat_);
    return surface::unflatten(flat_);
  }

  void list_moves(std::string_view land, const Visit& visit) override {
    surface::code::read(land, flat_);
    maker_.visit_all(flat_, [&](const surface::FlatPosition& child, Spot from, Spot to) {
      visit(connector_bit(from) | connector_bit(to), coder_.lands(child));
    });
  }

 private:
  surface::LandCoder coder_;
  surface::MoveMaker maker_;
  surface::FlatPosition flat_;
};

class SolverLands final : public LandSource {
 public:
  // The surface game hands plane lands on.
  std::vector<std::string> lands_of(const Position& position) override {
    return tree_keeping_game(Variant::kSurface).encode(position).lands;
  }

  Position decode(std::string_view land) override {
    return tree_keeping_game(variant_of(land)).decode(land);
  }

  void list_moves(std::string_view land, const Visit& visit) override {
    Game& game = tree_keeping_game(variant_of(land));
    children_.clear();
    game.list_moves(land, children_);
    for (const ChildList::Child& child : children_.children()) {
      lands_.clear();
      for (const ChildList::Land& part : children_.lands(child))
        lands_.push_back(children_.key(part));
      visit(0, lands_);
    }
  }

 private:
  ChildList children_;
  std::vector<std::string_view> lands_;
};

}  // namespace

std::unique_ptr<LandSource> partial_lands() { return std::make_unique<PartialLands>(); }
std::unique_ptr<LandSource> solver_lands() { return std::make_unique<SolverLands>(); }

}  // namespace sprouts
