#include "common/picture/relaxation.h"

#include <algorithm>
#include <numbers>

#include "common/host/work_guard.h"

namespace sprouts::picture {
namespace {

constexpr int kStepsInRound = 6;  // Between two searches for what is near.
constexpr double kLongestStep = 0.15;
constexpr double kReach = 2;  // Of the forces between a point and a piece.
static_assert(2 * kStepsInRound * kLongestStep < kReach, "what is out of reach must not collide");

// These were chosen by eye. They change the looks of a picture, never what it shows.
constexpr double kPieceLength = 0.95;
constexpr double kShortPiece = 0.55;
constexpr double kSpotReach = 3.1;
constexpr double kTimeStep = 0.03;
constexpr double kMomentum = 0.97;
constexpr double kTension = 0.8;
constexpr double kSpringiness = 6;
constexpr double kEvenness = 1;  // Pulls a bead to the middle between its neighbours.
constexpr double kStiffness = 1.5;
constexpr double kForkStiffness = 0.7;
constexpr double kRepulsion = 0.7;
constexpr double kSpotRepulsion = 8;
constexpr double kPressure = 0.6;
constexpr double kPressureForRoom = 1.5;
constexpr double kGravity = 1;
constexpr double kWidthToHeight = 1.6;

constexpr double kPi = std::numbers::pi;

class Relaxation {
 public:
  Relaxation(const Diagram& diagram, const std::vector<int>& awaited, Sketch& sketch)
      : diagram_(diagram),
        awaited_(awaited),
        face_of_(paper::faces_of_darts(diagram.map)),
        sketch_(sketch),
        points_(sketch.points),
        velocities_(points_.size()) {}

  void run(int rounds) {
    index();
    for (int round = 0; round < rounds; ++round) {
      // The last rounds only settle.
      const bool settling = round > rounds * 5 / 6;
      if (round % 2 == 1 && !settling) {
        find_neighbours();
        add_repulsion();
        resample();
        index();
      }
      find_neighbours();
      for (int step = 0; step < kStepsInRound; ++step) {
        forces_.assign(points_.size(), 0);
        add_repulsion();
        add_tension_and_pressure();
        add_stiffness();
        add_gravity();
        advance(settling ? 0.8 : kMomentum, settling ? kTimeStep / 2 : kTimeStep);
        WorkGuard::note_work(near_pieces_.size() + 10 * points_.size(), 0);
      }
    }
  }

 private:
  struct Piece {
    int from;
    int to;
    int left;  // Faces.
    int right;
  };
  // The angle at `apex`, anticlockwise from `next` to `previous`, and what it should be.
  struct Joint {
    int previous;
    int apex;
    int next;
    double angle;
  };
  struct Pair {
    int point;
    int other;  // A piece or a spot.
  };

  void index() {
    pieces_.clear();
    joints_.clear();
    face_points_.assign(diagram_.map.faces.size(), {});
    for (int edge = 0; edge < diagram_.map.edges; ++edge) {
      const std::vector<int>& chain = sketch_.chains[edge];
      const int left = face_of_[2 * edge];
      const int right = face_of_[2 * edge + 1];
      for (std::size_t at = 1; at < chain.size(); ++at) {
        pieces_.push_back({chain[at - 1], chain[at], left, right});
        if (at + 1 == chain.size()) break;
        joints_.push_back({chain[at - 1], chain[at], chain[at + 1], kPi});
        face_points_[left].push_back(chain[at]);
        if (right != left) face_points_[right].push_back(chain[at]);
      }
    }
    index_corners();
    forces_.assign(points_.size(), 0);
  }

  void index_corners() {
    std::vector<int> degrees(diagram_.map.vertices);
    std::vector<bool> has_bar(diagram_.map.vertices);
    for (int dart = 0; dart < 2 * diagram_.map.edges; ++dart) {
      if (!sketch_.has(dart)) continue;
      ++degrees[sketch_.along(dart, 0)];
      if (sketch_.has(diagram_.opposites[dart])) has_bar[sketch_.along(dart, 0)] = true;
    }
    air_.assign(diagram_.map.faces.size(), 0);
    for (std::size_t face = 0; face < air_.size(); ++face) {
      std::vector<int> vertices;
      for (paper::Walk walk : diagram_.map.faces[face]) {
        for (const paper::Corner& corner : walk) {
          if (sketch_.placed[corner.vertex]) vertices.push_back(corner.vertex);
        }
        std::erase_if(walk, [this](const paper::Corner& at) { return !sketch_.has(at.dart); });
        if (walk.empty()) continue;
        int back = paper::reverse_of(walk.back().dart);
        for (const paper::Corner& corner : walk) {
          if (const int degree = degrees[corner.vertex]; degree > 1) {
            double angle = has_bar[corner.vertex] ? kPi / (degree - 1) : 2 * kPi / degree;
            if (diagram_.opposites[corner.dart] == back) angle = kPi;
            joints_.push_back(
                {sketch_.along(back, 1), corner.vertex, sketch_.along(corner.dart, 1), angle});
          }
          back = paper::reverse_of(corner.dart);
        }
      }
      std::ranges::sort(vertices);
      vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
      face_points_[face].insert(face_points_[face].end(), vertices.begin(), vertices.end());
      if (face > 0)
        air_[face] =
            kPressure * std::sqrt(vertices.size()) + kPressureForRoom * std::sqrt(awaited_[face]);
    }
  }

  // Only what shares a face can meet.
  void find_neighbours() {
    const auto x_of = [this](int point) { return points_[point].real(); };
    near_pieces_.clear();
    near_spots_.clear();
    for (std::vector<int>& points : face_points_) {
      std::ranges::sort(points, {}, [&](int point) { return std::pair(x_of(point), point); });
      for (auto one = points.begin(); one != points.end(); ++one) {
        if (*one >= diagram_.spots) continue;
        for (auto other = one + 1; other != points.end() && x_of(*other) < x_of(*one) + kSpotReach;
             ++other) {
          if (*other < diagram_.spots && length(points_[*one] - points_[*other]) < kSpotReach)
            near_spots_.push_back({*one, *other});
        }
      }
    }
    for (int index = 0; index < std::ssize(pieces_); ++index) {
      const Piece& piece = pieces_[index];
      const Point a = points_[piece.from];
      const Point run = points_[piece.to] - a;
      const Point middle = a + run / 2.0;
      const double radius = kReach + length(run) / 2;
      for (const int face : {piece.left, piece.right}) {
        const std::vector<int>& points = face_points_[face];
        for (auto point = std::ranges::lower_bound(points, middle.real() - radius, {}, x_of);
             point != points.end() && x_of(*point) < middle.real() + radius; ++point) {
          const Point offset = points_[*point] - middle;
          if (dot(offset, offset) < radius * radius && *point != piece.from && *point != piece.to)
            near_pieces_.push_back({*point, index});
        }
        if (piece.left == piece.right) break;
      }
    }
  }

  // Also measures the room that each point and piece has.
  void add_repulsion() {
    point_room_.assign(points_.size(), kReach);
    piece_room_.assign(pieces_.size(), kReach);
    for (const Pair& pair : near_pieces_) {
      const Piece& piece = pieces_[pair.other];
      const Point a = points_[piece.from];
      const Point run = points_[piece.to] - a;
      const double share = nearest_share(points_[pair.point], a, run);
      const Point away = points_[pair.point] - a - share * run;
      const double squared = dot(away, away);
      if (squared >= kReach * kReach) continue;
      const double gap = std::sqrt(squared);
      point_room_[pair.point] = std::min(point_room_[pair.point], gap);
      piece_room_[pair.other] = std::min(piece_room_[pair.other], gap);
      // A piece pushes sideways only, or else each line would stretch itself.
      const double sideways = cross(run, away) * cross(run, away) / (dot(run, run) * squared);
      const double closeness = 1 / gap - 1 / kReach;
      const double weight = pair.point < diagram_.spots ? 3 : 1;
      const Point push = kRepulsion * weight * sideways * closeness * closeness / gap * away;
      forces_[pair.point] += push;
      forces_[piece.from] -= (1 - share) * push;
      forces_[piece.to] -= share * push;
    }
    for (const Pair& pair : near_spots_) {
      const Point away = points_[pair.point] - points_[pair.other];
      const double gap = length(away);
      const double closeness = std::max(0.0, 1 / gap - 1 / kSpotReach);
      const Point push = kSpotRepulsion * closeness * closeness / gap * away;
      forces_[pair.point] += push;
      forces_[pair.other] -= push;
    }
  }

  void add_tension_and_pressure() {
    std::vector<double> pressures(air_.size());
    for (const Piece& piece : pieces_) {
      const double area = cross(points_[piece.from], points_[piece.to]) / 2;
      pressures[piece.left] += area;
      pressures[piece.right] -= area;
    }
    for (std::size_t face = 0; face < air_.size(); ++face)
      pressures[face] = air_[face] / std::max(pressures[face], 0.01);
    for (const Piece& piece : pieces_) {
      const Point run = points_[piece.to] - points_[piece.from];
      // A short piece pushes back, so that no edge shrinks to nothing.
      const double span = length(run);
      const Point pull = (kTension - kSpringiness * std::max(0.0, kShortPiece - span)) / span * run;
      const Point swell = (pressures[piece.right] - pressures[piece.left]) / 2 * turned_left(run);
      forces_[piece.from] += swell + pull;
      forces_[piece.to] += swell - pull;
    }
  }

  void add_stiffness() {
    for (const Joint& joint : joints_) {
      const Point out = points_[joint.next] - points_[joint.apex];
      const Point back = points_[joint.previous] - points_[joint.apex];
      const double angle = angle_between(out, back);
      const double torque =
          (joint.angle == kPi ? kStiffness : kForkStiffness) * (joint.angle - angle);
      // Very short pieces would make the steps unstable.
      const Point on_previous = torque / std::max(dot(back, back), 0.3) * turned_left(back);
      const Point on_next = -torque / std::max(dot(out, out), 0.3) * turned_left(out);
      forces_[joint.previous] += on_previous;
      forces_[joint.next] += on_next;
      forces_[joint.apex] -= on_previous + on_next;
      if (joint.apex < diagram_.map.vertices) continue;
      const Point tangent = (out - back) / length(out - back);
      forces_[joint.apex] += kEvenness * (length(out) - length(back)) * tangent;
    }
  }

  // Gathers the parts that no line joins, into the shape of a page.
  void add_gravity() {
    const double strength = kGravity / static_cast<double>(20 + diagram_.map.vertices);
    for (int vertex = 0; vertex < diagram_.map.vertices; ++vertex) {
      const Point at = points_[vertex];
      forces_[vertex] -= strength * Point(at.real() / kWidthToHeight, at.imag());
    }
  }

  void advance(double momentum, double time) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      for (const int end : {pieces_[index].from, pieces_[index].to})
        point_room_[end] = std::min(point_room_[end], piece_room_[index]);
    }
    for (std::size_t point = 0; point < points_.size(); ++point) {
      Point& velocity = velocities_[point];
      velocity = momentum * velocity + time * forces_[point];
      const double allowed = std::min(kLongestStep, 0.3 * point_room_[point]);
      if (const double speed = length(velocity); speed > allowed) velocity *= allowed / speed;
      points_[point] += velocity;
    }
  }

  // The shortcut sweeps a triangle, which is empty if it is lower than both pieces have room.
  bool may_drop(const std::vector<int>& chain, std::size_t at, std::size_t piece_before) const {
    const Point a = points_[chain[at - 1]];
    const Point bead = points_[chain[at]];
    const Point b = points_[chain[at + 1]];
    const double height = distance_to_piece(bead, a, b);
    return length(bead - a) + length(b - bead) < 1.4 * kPieceLength &&
           2 * height < std::min(piece_room_[piece_before], piece_room_[piece_before + 1]);
  }

  // Keeps the pieces near their length, as the lines grow and shrink.
  void resample() {
    const int vertices = diagram_.map.vertices;
    std::vector<Point> points(points_.begin(), points_.begin() + vertices);
    std::vector<Point> velocities(velocities_.begin(), velocities_.begin() + vertices);
    std::size_t piece = 0;
    for (std::vector<int>& chain : sketch_.chains) {
      if (chain.empty()) continue;
      std::vector<int> fresh{chain.front()};
      const auto add_between = [&](int one, int other) {
        fresh.push_back(static_cast<int>(points.size()));
        points.push_back((points_[one] + points_[other]) / 2.0);
        velocities.push_back((velocities_[one] + velocities_[other]) / 2.0);
      };
      int spare = static_cast<int>(chain.size()) - 2 - kLeastBeads;
      bool dropped = false;
      for (std::size_t at = 1; at < chain.size(); ++at, ++piece) {
        if (length(points_[chain[at]] - points_[chain[at - 1]]) > 1.5 * kPieceLength)
          add_between(chain[at - 1], chain[at]);
        if (at + 1 == chain.size()) continue;
        dropped = !dropped && spare > 0 && may_drop(chain, at, piece);
        if (dropped) {
          --spare;
        } else {
          add_between(chain[at], chain[at]);
        }
      }
      fresh.push_back(chain.back());
      chain = std::move(fresh);
    }
    points_ = std::move(points);
    velocities_ = std::move(velocities);
  }

  const Diagram& diagram_;
  const std::vector<int>& awaited_;
  const std::vector<int> face_of_;
  Sketch& sketch_;
  std::vector<Point>& points_;
  std::vector<Point> velocities_;
  std::vector<Point> forces_;
  std::vector<Piece> pieces_;
  std::vector<Joint> joints_;
  std::vector<std::vector<int>> face_points_;
  std::vector<double> air_;  // A face's pressure times its area.
  std::vector<Pair> near_pieces_;
  std::vector<Pair> near_spots_;
  std::vector<double> point_room_;
  std::vector<double> piece_room_;
};

}  // namespace

void relax(const Diagram& diagram, const std::vector<int>& awaited, int rounds, Sketch& sketch) {
  Relaxation(diagram, awaited, sketch).run(rounds);
}

}  // namespace sprouts::picture
