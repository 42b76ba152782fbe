#include "common/picture/layers.h"

#include <algorithm>
#include <optional>

#include "common/host/work_guard.h"
#include "common/picture/growth.h"

namespace sprouts::picture {
namespace {

using paper::kNoDart;
using Polyline = std::vector<Point>;

constexpr int kLevelsInLayer = 5;
// Up to this many loops in each other look better if they relax together.
constexpr int kLevelsInWhole = 12;
constexpr int kRoundsForWhole = 150;
constexpr int kLeastLayerRounds = 24;  // For a layer, which gets one for each vertex.
// How far a piece may lie from the curve that it stands for. Lines are about 1 apart.
constexpr double kTolerance = 0.05;
constexpr double kShortestPiece = 1e-4;
constexpr double kStubLength = 0.4;

// The bud that begins the next layer, if there is to be one.
std::optional<int> find_cut(const GrowthPlan& plan) {
  const std::vector<Bud>& buds = plan.buds;
  std::vector<int> levels(buds.size());
  for (std::size_t bud = 0; bud < buds.size(); ++bud) {
    const int parent = buds[bud].parent;
    if (parent >= 0) levels[bud] = levels[parent] + int{buds[bud].face != buds[parent].face};
  }
  const auto deepest = std::ranges::max_element(levels);
  if (deepest == levels.end() || *deepest <= kLevelsInWhole) return std::nullopt;
  int cut = static_cast<int>(deepest - levels.begin());
  while (levels[buds[cut].parent] >= kLevelsInLayer) cut = buds[cut].parent;
  return cut;
}

// One side of a cut, as a diagram of its own. A bridge that is cut belongs to both sides.
struct Layer {
  int dart_for(int dart) const {
    return dart == kNoDart || edges[dart / 2] < 0 ? kNoDart : 2 * edges[dart / 2] + dart % 2;
  }

  Diagram diagram;
  std::vector<int> vertices;  // For each of the whole, its number here, or -1.
  std::vector<int> edges;
};

// `has` tells the side's vertices. The `guest`, unless it is -1, is one of the other side that lies
// in the face of the cut. `outside` becomes the unbounded face.
Layer layer_of(const Diagram& whole, const GrowthPlan& plan, const std::vector<bool>& has,
               int cut_face, int guest, int outside) {
  Layer layer{{}, std::vector(whole.map.vertices, -1), std::vector(whole.map.edges, -1)};
  paper::PlaneMap& map = layer.diagram.map;
  for (int vertex = 0; vertex < whole.map.vertices; ++vertex) {
    if (has[vertex] || vertex == guest) layer.vertices[vertex] = map.vertices++;
    if (vertex < whole.spots) layer.diagram.spots = map.vertices;
  }
  for (int dart = 0; dart < 2 * whole.map.edges; dart += 2) {
    if (has[plan.tails[dart]] || has[plan.tails[dart + 1]]) layer.edges[dart / 2] = map.edges++;
  }
  for (int dart = 0; dart < 2 * whole.map.edges; ++dart) {
    if (layer.dart_for(dart) != kNoDart)
      layer.diagram.opposites.push_back(layer.dart_for(whole.opposites[dart]));
  }
  for (int index = 0; index < std::ssize(whole.map.faces); ++index) {
    paper::Face face;
    for (const paper::Walk& walk : whole.map.faces[index]) {
      paper::Walk kept;
      for (const paper::Corner& corner : walk) {
        const int dart = layer.dart_for(corner.dart);
        if (dart != kNoDart || has[corner.vertex])
          kept.push_back({layer.vertices[corner.vertex], dart});
      }
      if (kept.empty() && index == cut_face &&
          std::ranges::count(walk, guest, &paper::Corner::vertex) > 0)
        kept.push_back({layer.vertices[guest], kNoDart});
      if (!kept.empty()) face.push_back(std::move(kept));
    }
    if (!face.empty())
      map.faces.insert(index == outside ? map.faces.begin() : map.faces.end(), std::move(face));
  }
  return layer;
}

// Draws a loop round all the rest, from the free end of a bridge. So that end can be reached.
void add_frame(Diagram& diagram, int bridge) {
  const int frame = 2 * diagram.map.edges++;
  diagram.opposites.insert(diagram.opposites.end(), {frame + 1, frame});
  paper::Walk& walk = diagram.map.faces[0][0];
  const auto corner = std::ranges::find(walk, bridge, &paper::Corner::dart);
  const int vertex = corner->vertex;
  walk.insert(corner, {vertex, frame});
  diagram.map.faces.insert(diagram.map.faces.begin(), {{{vertex, frame + 1}}});
}

Polyline polyline_of(const Sketch& sketch, int dart) {
  Polyline line(sketch.chains[dart / 2].size());
  for (int step = 0; step < std::ssize(line); ++step)
    line[step] = sketch.points[sketch.along(dart, step)];
  return line;
}

// Whether the ray from a point of a closed line, away from the origin, crosses that line.
bool is_shaded(Point point, const Polyline& frame) {
  for (std::size_t at = 1; at < frame.size(); ++at) {
    const double before = cross(point, frame[at - 1]);
    const double after = cross(point, frame[at]);
    if (frame[at - 1] == point || frame[at] == point || before * after > 0) continue;
    const Point met = frame[at - 1] + before / (before - after) * (frame[at] - frame[at - 1]);
    if (dot(met, point) > dot(point, point)) return true;
  }
  return false;
}

// The way along the frame to its vertex, from the first point that can be seen from far outside.
Polyline way_in(const Polyline& frame) {
  const auto seen = std::ranges::find_if(frame, [&](Point at) { return !is_shaded(at, frame); });
  return {std::make_reverse_iterator(seen + 1), frame.rend()};
}

// Makes a hole about the origin.
class Opening {
 public:
  explicit Opening(double radius) : radius_(radius) {}

  Point moved(Point point) const { return point + radius_ / length(point) * point; }

  Polyline moved(Polyline line) const {
    for (int end = 0; end < 2; ++end) {
      add_stub(line);
      std::ranges::reverse(line);
    }
    Polyline result{moved(line[0])};
    for (std::size_t at = 1; at < line.size(); ++at) follow(line, line[at - 1], line[at], result);
    WorkGuard::note_work(10 * result.size(), 0);
    return result;
  }

 private:
  // The stretch along the hole would flatten the angles at a vertex. So a line keeps its direction
  // for a short way, and only then runs round the hole to where it belongs.
  void add_stub(Polyline& line) const {
    const Point run = line[1] - line[0];
    const Point tip = line[0] + std::min(kStubLength / length(run), 0.9) * run;
    const double stretch = 1 + radius_ / length(tip);
    const double angle = std::arg(tip / line[0]);
    if (stretch * std::abs(angle) * length(tip) < 2 * kStubLength) return;
    line.insert(line.begin() + 1,
                {std::polar(length(tip), std::arg(line[0]) + angle / stretch), tip});
  }

  void follow(const Polyline& line, Point from, Point to, Polyline& result) const {
    const Point middle = (from + to) / 2.0;
    // Lines that end together come as close as they are to that end.
    const double gap = std::min({1.0, length(middle - line.front()), length(middle - line.back())});
    if (length(to - from) < kShortestPiece ||
        distance_to_piece(moved(middle), moved(from), moved(to)) < kTolerance * gap) {
      result.push_back(moved(to));
      return;
    }
    follow(line, from, middle, result);
    follow(line, middle, to, result);
  }

  double radius_;
};

// Returns the radius.
double centre_on_origin(std::vector<Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, [](Point at) { return at.real(); });
  const auto [low, high] = std::ranges::minmax(points, {}, [](Point at) { return at.imag(); });
  for (Point& point : points)
    point -= Point(left.real() + right.real(), low.imag() + high.imag()) / 2.0;
  return length(std::ranges::max(points, {}, length));
}

// The two sides of a diagram, and how their sketches make one.
class Cut {
 public:
  Cut(const Diagram& diagram, const GrowthPlan& plan, int cut)
      : plan_(plan), bud_(plan.buds[cut]), inside_(diagram.map.vertices) {
    for (int vertex = 0; vertex < diagram.map.vertices; ++vertex) {
      int bud = plan.bud_of[vertex];
      while (bud > cut) bud = plan.buds[bud].parent;
      inside_[vertex] = bud == cut;
    }
    std::vector<bool> outside = inside_;
    outside.flip();
    outer = layer_of(diagram, plan, outside, bud_.face, bud_.vertex, 0);
    inner = layer_of(diagram, plan, inside_, bud_.face, has_bridge() ? plan.tails[bud_.bridge] : -1,
                     bud_.face);
    if (has_bridge()) add_frame(inner.diagram, inner.dart_for(bud_.bridge));
  }

  Sketch joined(Sketch around, Sketch within) const {
    const Point centre = around.points[outer.vertices[bud_.vertex]];
    for (Point& point : around.points) point -= centre;
    const Opening opening(centre_on_origin(within.points));
    const Polyline bridge = has_bridge() ? join_bridge(around, opening, within) : Polyline();

    Sketch sketch;
    for (std::size_t vertex = 0; vertex < inside_.size(); ++vertex) {
      sketch.points.push_back(inside_[vertex]
                                  ? within.points[inner.vertices[vertex]]
                                  : opening.moved(around.points[outer.vertices[vertex]]));
    }
    for (int dart = 0; dart < std::ssize(plan_.tails); dart += 2) {
      Polyline line = bridge;
      if (outer.dart_for(dart) == kNoDart) line = polyline_of(within, inner.dart_for(dart));
      if (inner.dart_for(dart) == kNoDart)
        line = opening.moved(polyline_of(around, outer.dart_for(dart)));
      std::vector<int>& chain = sketch.chains.emplace_back(1, plan_.tails[dart]);
      for (std::size_t at = 1; at + 1 < line.size(); ++at) {
        chain.push_back(static_cast<int>(sketch.points.size()));
        sketch.points.push_back(line[at]);
      }
      chain.push_back(plan_.tails[dart + 1]);
    }
    return sketch;
  }

  Layer outer;
  Layer inner;

 private:
  bool has_bridge() const { return bud_.bridge != kNoDart; }

  // Turns the inner sketch to face the bridge, which it returns along its even dart.
  Polyline join_bridge(const Sketch& around, const Opening& opening, Sketch& within) const {
    Polyline line = polyline_of(around, outer.dart_for(bud_.bridge));
    line.pop_back();  // The origin.
    line = opening.moved(line);
    const Polyline way = way_in(polyline_of(within, 2 * (inner.diagram.map.edges - 1)));
    const Point turn = std::polar(1.0, std::arg(line.back()) - std::arg(way.front()));
    for (Point& point : within.points) point *= turn;
    for (const Point point : way) line.push_back(turn * point);
    const Polyline rest = polyline_of(within, inner.dart_for(bud_.bridge));
    line.insert(line.end(), rest.begin() + 1, rest.end());
    if (bud_.bridge % 2 == 1) std::ranges::reverse(line);
    return line;
  }

  const GrowthPlan& plan_;
  const Bud& bud_;
  std::vector<bool> inside_;
};

Sketch sketch_of(const Diagram& diagram, int rounds, const CountPlaced& count) {
  const GrowthPlan plan(diagram.map);
  const std::optional<int> bud = find_cut(plan);
  if (!bud) return grow_sketch(diagram, plan, rounds, count);
  const Cut cut(diagram, plan, *bud);
  // Some vertices are in both layers.
  count(diagram.map.vertices - cut.outer.diagram.map.vertices - cut.inner.diagram.map.vertices);
  const Diagram& outer = cut.outer.diagram;
  Sketch around =
      sketch_of(outer, std::clamp(outer.map.vertices, kLeastLayerRounds, kRoundsForWhole), count);
  return cut.joined(std::move(around), sketch_of(cut.inner.diagram, rounds, count));
}

}  // namespace

Sketch sketch_in_layers(const Diagram& diagram, const ShowShare& show) {
  int placed = 0;
  return sketch_of(diagram, kRoundsForWhole, [&](int vertices) {
    placed += vertices;
    if (show) show(std::max(0.0, static_cast<double>(placed) / diagram.map.vertices));
  });
}

}  // namespace sprouts::picture
