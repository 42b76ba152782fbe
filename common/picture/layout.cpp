#include "common/picture/layout.h"

#include <algorithm>
#include <boost/polygon/point_data.hpp>
#include <boost/polygon/segment_concept.hpp>
#include <boost/polygon/segment_data.hpp>
#include <optional>

#include "common/host/work_guard.h"
#include "common/picture/growth.h"
#include "common/picture/layers.h"

namespace sprouts::picture {
namespace {

constexpr double kPixelsPerUnit = 26;
constexpr double kMargin = 22;
constexpr int kStrokesInPiece = 4;

// As it will be written, so that the check for crossings sees what the reader does.
Point to_tenths(Point point) {
  return Point(std::round(10 * point.real()), std::round(10 * point.imag())) / 10.0;
}

// The mean of the squared offsets points along twice the angle of the long axis.
void turn_to_landscape(std::vector<Point>& points) {
  Point centre = 0;
  for (const Point point : points) centre += point / static_cast<double>(points.size());
  Point moment = 0;
  for (const Point point : points) moment += (point - centre) * (point - centre);
  for (Point& point : points) point *= std::polar(1.0, -std::arg(moment) / 2);
}

// Deep nesting squeezes the middle. The picture is then enlarged until the spots fit.
double pixels_per_unit(const Diagram& diagram, const Sketch& sketch) {
  double least = 1e9;  // The radius that every spot has room for.
  for (int spot = 0; spot < diagram.spots; ++spot) {
    WorkGuard::note_work(sketch.points.size(), 0);
    const Point centre = sketch.points[spot];
    for (int other = 0; other < spot; ++other)
      least = std::min(least, length(sketch.points[other] - centre) / 2);
    for (const std::vector<int>& chain : sketch.chains) {
      if (chain.front() == spot || chain.back() == spot) continue;
      for (std::size_t at = 1; at < chain.size(); ++at)
        least = std::min(least, distance_to_piece(centre, sketch.points[chain[at - 1]],
                                                  sketch.points[chain[at]]));
    }
  }
  return std::clamp(1.2 * kSpotRadius / least, kPixelsPerUnit, 20 * kPixelsPerUnit);
}

// Returns the picture's size.
Point move_to_pixels(std::vector<Point>& points, double scale) {
  Point low = points.empty() ? 0 : points[0];
  Point high = low;
  for (const Point point : points) {
    low = {std::min(low.real(), point.real()), std::min(low.imag(), point.imag())};
    high = {std::max(high.real(), point.real()), std::max(high.imag(), point.imag())};
  }
  const Point margin(kMargin, kMargin);
  for (Point& point : points) {
    point = to_tenths(margin + scale * std::conj(point - Point(low.real(), high.imag())));
  }
  return to_tenths(2.0 * margin + scale * (high - low));
}

Point unit(Point vector) { return vector / length(vector); }

// Passes through every point of the chain. With a roundness of 0 it is the chain itself.
Curve curve_of(const Diagram& diagram, const Sketch& sketch, int edge, double roundness) {
  std::vector<Point> points;
  for (const int point : sketch.chains[edge]) points.push_back(sketch.points[point]);
  std::vector<Point> tangents(points.size());
  for (std::size_t at = 1; at + 1 < points.size(); ++at)
    tangents[at] = unit(unit(points[at + 1] - points[at]) + unit(points[at] - points[at - 1]));
  const auto leaving = [&](int dart, Point next_tangent) {
    const Point end = sketch.points[sketch.along(dart, 0)];
    const Point chord = unit(sketch.points[sketch.along(dart, 1)] - end);
    const int opposite = diagram.opposites[dart];
    // A free end continues the arc of its piece.
    if (opposite == paper::kNoDart) return chord * chord / next_tangent;
    return unit(chord + unit(end - sketch.points[sketch.along(opposite, 1)]));
  };
  tangents.front() = leaving(2 * edge, tangents[1]);
  tangents.back() = -leaving(2 * edge + 1, -tangents[points.size() - 2]);

  Curve curve{points[0]};
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Point third = (points[at] - points[at - 1]) / 3.0;
    // Beside a much shorter piece, a long handle would swing the curve far out.
    const auto handle = [&](std::size_t end, std::size_t beyond) {
      const double reach = beyond < points.size() ? length(points[beyond] - points[end]) : 1e9;
      return roundness * std::min(length(third), reach) * tangents[end] + (1 - roundness) * third;
    };
    curve.insert(curve.end(), {to_tenths(points[at - 1] + handle(at - 1, at - 2)),
                               to_tenths(points[at] - handle(at, at + 1)), points[at]});
  }
  return curve;
}

}  // namespace

std::vector<Point> flattened(const Curve& curve) {
  std::vector<Point> points{curve[0]};
  for (std::size_t at = 0; at + 3 < curve.size(); at += 3) {
    for (int step = 1; step <= kStrokesInPiece; ++step) {
      const double t = static_cast<double>(step) / kStrokesInPiece;
      const double s = 1 - t;
      points.push_back(s * s * (s * curve[at] + 3 * t * curve[at + 1]) +
                       t * t * (3 * s * curve[at + 2] + t * curve[at + 3]));
    }
  }
  return points;
}

bool has_crossing(const std::vector<Curve>& curves) {
  // Boost.Polygon is exact on whole numbers.
  using Lattice = boost::polygon::point_data<int>;
  struct Stroke {
    boost::polygon::segment_data<int> segment;  // From left to right.
    int bottom;
    int top;
    int curve;
    int index;
    std::optional<Lattice> curve_end;
  };
  std::vector<Stroke> strokes;
  std::size_t pieces = 0;
  for (const Curve& curve : curves) pieces += curve.size() / 3;
  strokes.reserve(kStrokesInPiece * pieces);
  for (int curve = 0; curve < std::ssize(curves); ++curve) {
    std::vector<Lattice> points;
    for (const Point point : flattened(curves[curve]))
      points.emplace_back(std::lround(1000 * point.real()), std::lround(1000 * point.imag()));
    for (int at = 1; at < std::ssize(points); ++at) {
      const auto [left, right] = std::minmax(points[at - 1], points[at]);
      const auto [bottom, top] = std::minmax({left.y(), right.y()});
      Stroke& stroke = strokes.emplace_back(Stroke{{left, right}, bottom, top, curve, at, {}});
      if (at == 1) stroke.curve_end = points.front();
      if (at + 1 == std::ssize(points)) stroke.curve_end = points.back();
    }
    WorkGuard::note_work(100 * points.size(), 0);
  }
  std::ranges::sort(strokes, {}, [](const Stroke& stroke) { return stroke.segment.low().x(); });
  for (auto one = strokes.begin(); one != strokes.end(); ++one) {
    for (auto other = one + 1;
         other != strokes.end() && other->segment.low().x() <= one->segment.high().x(); ++other) {
      WorkGuard::note_work(1, 0);
      if (other->bottom > one->top || other->top < one->bottom) continue;
      const bool may_touch = (one->curve == other->curve &&
                              (one->index + 1 == other->index || other->index + 1 == one->index)) ||
                             (one->curve_end && one->curve_end == other->curve_end);
      if (!may_touch && boost::polygon::intersects(one->segment, other->segment, true)) return true;
    }
  }
  return false;
}

Layout lay_out(const Diagram& diagram, const ShowShare& show) {
  Sketch sketch = sketch_in_layers(diagram, show);
  turn_to_landscape(sketch.points);
  Layout layout;
  layout.size = move_to_pixels(sketch.points, pixels_per_unit(diagram, sketch));
  layout.vertices.assign(sketch.points.begin(), sketch.points.begin() + diagram.map.vertices);
  for (const double roundness : {1.0, 0.5, 0.0}) {
    layout.edges.clear();
    for (int edge = 0; edge < diagram.map.edges; ++edge)
      layout.edges.push_back(curve_of(diagram, sketch, edge, roundness));
    if (!has_crossing(layout.edges)) return layout;
  }
  refuse_as_crowded();
}

}  // namespace sprouts::picture
