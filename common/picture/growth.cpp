#include "common/picture/growth.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <span>

#include "common/host/work_guard.h"
#include "common/picture/barycentric.h"
#include "common/picture/relaxation.h"

namespace sprouts::picture {
namespace {

using paper::kNoDart;

// After each stage. A long path has hundreds, each of which needs little room.
constexpr int kMostRoundsForRoom = 10;
constexpr int kLeastRoundsForRoom = 3;
constexpr int kRoundsForRoomInAll = 1000;
constexpr std::size_t kPlacesTried = 24;

struct Disc {
  Point centre;
  double radius;
};

class Grower {
 public:
  Grower(const Diagram& diagram, const GrowthPlan& plan)
      : diagram_(diagram), map_(diagram.map), plan_(plan) {
    sketch_.points.resize(map_.vertices);
    sketch_.placed.resize(map_.vertices);
    sketch_.chains.resize(map_.edges);
  }

  Sketch grow(int last_rounds, const CountPlaced& count) {
    for (auto stage = plan_.buds.begin(); stage != plan_.buds.end();) {
      const auto end = std::find_if(stage, plan_.buds.end(),
                                    [&](const Bud& bud) { return bud.depth != stage->depth; });
      std::vector<Bud> buds(stage, end);
      std::ranges::stable_sort(buds, std::greater(), &Bud::size);
      for (const Bud& bud : buds) {
        put_down(bud);
        count(bud.block_size);
      }
      std::vector<int> awaited(map_.faces.size());
      for (stage = end; const Bud& bud : std::span(stage, plan_.buds.end())) {
        if (bud.depth == stage->depth) awaited[bud.face] += bud.size;
      }
      relax(diagram_, awaited, stage == plan_.buds.end() ? last_rounds : rounds_for_room(),
            sketch_);
      // Rounding has put two points in one place.
      if (std::ranges::any_of(sketch_.points, [](Point at) { return !std::isfinite(length(at)); }))
        refuse_as_crowded();
    }
    return std::move(sketch_);
  }

 private:
  int rounds_for_room() const {
    return std::clamp(kRoundsForRoomInAll / (1 + plan_.buds.back().depth), kLeastRoundsForRoom,
                      kMostRoundsForRoom);
  }

  // The distance to the nearest thing that is drawn, leaving out a point and the pieces at it,
  // or only the piece between two points.
  double clearance(Point point, int ignored = -1, int ignored_too = -1) const {
    WorkGuard::note_work(sketch_.points.size(), 0);
    double least = 1e9;
    for (int vertex = 0; vertex < map_.vertices; ++vertex) {
      if (sketch_.placed[vertex] && vertex != ignored)
        least = std::min(least, length(point - sketch_.points[vertex]));
    }
    for (const std::vector<int>& chain : sketch_.chains) {
      for (std::size_t at = 1; at < chain.size(); ++at) {
        if ((chain[at - 1] == ignored || chain[at] == ignored) &&
            (ignored_too < 0 || chain[at - 1] == ignored_too || chain[at] == ignored_too))
          continue;
        least = std::min(least, distance_to_piece(point, sketch_.points[chain[at - 1]],
                                                  sketch_.points[chain[at]]));
      }
    }
    return least;
  }

  // Goes along a ray, never by a step that could cross a line, for as long as the room grows.
  Disc room_along(Point start, Point direction, double first_step, double wanted) const {
    Disc disc{start + first_step * direction, 0};
    disc.radius = clearance(disc.centre);
    while (disc.radius < wanted) {
      const Point centre = disc.centre + disc.radius / 3 * direction;
      const double radius = clearance(centre);
      if (radius < 1.02 * disc.radius) break;
      disc = {centre, radius};
    }
    return disc;
  }

  Disc room_at_bridge(int bridge, double wanted) const {
    const int vertex = plan_.tails[bridge];
    const Point start = sketch_.points[vertex];
    Point direction = 1;
    for (const paper::Walk& walk : map_.faces[plan_.face_of[bridge]]) {
      const auto corner = std::ranges::find(walk, bridge, &paper::Corner::dart);
      if (corner == walk.end()) continue;
      paper::Walk drawn(corner, walk.end());
      drawn.insert(drawn.end(), walk.begin(), corner);
      std::erase_if(drawn, [this](const paper::Corner& at) { return !sketch_.has(at.dart); });
      if (drawn.empty()) break;
      const Point out = sketch_.points[sketch_.along(drawn.front().dart, 1)] - start;
      const Point back =
          sketch_.points[sketch_.along(paper::reverse_of(drawn.back().dart), 1)] - start;
      const double angle = out == back ? 2 * std::numbers::pi : angle_between(out, back);
      direction = std::polar(1.0, std::arg(out) + angle / 2);
    }
    return room_along(start, direction, std::min(0.5, clearance(start, vertex) / 3), wanted);
  }

  Disc room_in_face(int face) const {
    std::vector<std::pair<int, int>> pieces;
    for (int dart = 0; dart < 2 * map_.edges; ++dart) {
      if (plan_.face_of[dart] != face || !sketch_.has(dart)) continue;
      for (int step = 1; step < std::ssize(sketch_.chains[dart / 2]); ++step)
        pieces.emplace_back(sketch_.along(dart, step - 1), sketch_.along(dart, step));
    }
    Disc best{0, 0};
    const std::size_t stride = 1 + pieces.size() / kPlacesTried;
    // Each bud tries other places, or else they would all line up on the same rays.
    for (std::size_t at = buds_placed_ % stride; at < pieces.size(); at += stride) {
      const auto [from, to] = pieces[at];
      const Point run = sketch_.points[to] - sketch_.points[from];
      const Point middle = sketch_.points[from] + run / 2.0;
      const Disc disc =
          room_along(middle, turned_left(run) / length(run), clearance(middle, from, to) / 3, 1e3);
      if (disc.radius > best.radius) best = disc;
    }
    return best;
  }

  // The first free place on a spiral.
  Disc room_outside(double radius) {
    for (int step = 0;; ++step) {
      WorkGuard::note_work(outer_discs_.size(), 0);
      const double turn = 2 * std::sqrt(step * std::numbers::pi);
      const Disc disc{std::polar(turn / 12, turn), radius};
      const auto overlaps = [&](const Disc& other) {
        return length(other.centre - disc.centre) < other.radius + disc.radius;
      };
      if (std::ranges::none_of(outer_discs_, overlaps)) return outer_discs_.emplace_back(disc);
    }
  }

  void put_down(const Bud& bud) {
    // With few rounds, nothing would pull back a bridge that is put down long.
    constexpr int kSizeAhead = 3;
    const bool is_on_path =
        bud.bridge != kNoDart && bud.block_size == 1 && rounds_for_room() < kMostRoundsForRoom;
    const double wanted = 1.1 * std::sqrt(is_on_path ? std::min(bud.size, kSizeAhead) : bud.size);
    Disc disc{};
    Point facing = -1;
    if (bud.bridge != kNoDart) {
      disc = room_at_bridge(bud.bridge, wanted);
      facing = sketch_.points[plan_.tails[bud.bridge]] - disc.centre;
    } else {
      disc = bud.face == 0 ? room_outside(wanted) : room_in_face(bud.face);
    }
    draw_block(bud, disc.centre, 0.8 * std::min(disc.radius, wanted) / length(facing) * facing);
    ++buds_placed_;
    if (bud.bridge == kNoDart) return;
    const std::vector<int>& chain = add_chain(bud.bridge / 2);
    const Point start = sketch_.points[chain.front()];
    const Point step = (sketch_.points[chain.back()] - start) / (kLeastBeads + 1.0);
    for (int bead = 1; bead <= kLeastBeads; ++bead)
      sketch_.points[chain[bead]] = start + static_cast<double>(bead) * step;
  }

  const std::vector<int>& add_chain(int edge) {
    std::vector<int>& chain = sketch_.chains[edge];
    chain.push_back(plan_.tails[2 * edge]);
    for (int bead = 0; bead < kLeastBeads; ++bead) {
      chain.push_back(static_cast<int>(sketch_.points.size()));
      sketch_.points.emplace_back();
    }
    chain.push_back(plan_.tails[2 * edge + 1]);
    return chain;
  }

  // In the disc about `centre`, with the bud's vertex at the end of `radius`.
  void draw_block(const Bud& bud, Point centre, Point radius) {
    sketch_.placed[bud.vertex] = true;
    sketch_.points[bud.vertex] = centre;
    std::vector<int> rim;
    std::vector<std::vector<int>> faces;
    for (int face = 0; face < std::ssize(map_.faces); ++face) {
      std::vector<int> cycle;
      for (const paper::Walk& walk : map_.faces[face]) {
        for (const paper::Corner& corner : walk) {
          if (corner.dart == kNoDart || plan_.is_bridge(corner.dart) ||
              plan_.bud_of[corner.vertex] != plan_.bud_of[bud.vertex])
            continue;
          sketch_.placed[corner.vertex] = true;
          if (!sketch_.has(corner.dart)) add_chain(corner.dart / 2);
          for (int step = 0; step <= kLeastBeads; ++step)
            cycle.push_back(sketch_.along(corner.dart, step));
        }
      }
      if (!cycle.empty()) (face == bud.face ? rim : faces.emplace_back()) = std::move(cycle);
    }
    if (rim.empty()) return;

    std::rotate(rim.begin(), std::ranges::find(rim, bud.vertex), rim.end());
    std::map<int, int> numbers;
    for (const int point : rim) numbers.emplace(point, numbers.size());
    for (std::vector<int>& face : faces) {
      for (int& point : face) point = numbers.emplace(point, numbers.size()).first->second;
    }
    const std::vector<Point> points =
        barycentric_points(static_cast<int>(numbers.size()), static_cast<int>(rim.size()), faces);
    for (const auto& [point, number] : numbers)
      sketch_.points[point] = centre + radius * points[number];
  }

  const Diagram& diagram_;
  const paper::PlaneMap& map_;
  const GrowthPlan& plan_;
  std::size_t buds_placed_ = 0;
  std::vector<Disc> outer_discs_;
  Sketch sketch_;
};

}  // namespace

void refuse_as_crowded() {
  throw Failure(ExitCode::kBadInput, "the picture is too crowded to be drawn without a crossing");
}

Sketch grow_sketch(const Diagram& diagram, const GrowthPlan& plan, int last_rounds,
                   const CountPlaced& count) {
  return Grower(diagram, plan).grow(last_rounds, count);
}

}  // namespace sprouts::picture
