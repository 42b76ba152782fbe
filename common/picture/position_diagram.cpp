#include "common/picture/position_diagram.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "common/game/notation.h"
#include "common/paper/mirroring.h"

namespace sprouts::picture {
namespace {

using paper::kNoDart;

constexpr std::size_t kMostLinesAtJunction = 3;

// What each corner is called in a position's text, in the order of that text.
std::vector<std::string> corner_labels(const std::string& text) {
  std::vector<std::string> labels;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    if (text[at] == '*' || text[at] == '@') {
      end = std::min(text.find_first_of(".|+@", end), text.size());
      if (text[at] == '*') labels.insert(labels.end(), std::stoul(text.substr(at + 1)) - 1, "0");
    } else if (std::isalnum(static_cast<unsigned char>(text[at])) != 0) {
      if (text[end] == '(') end = text.find(')', end) + 1;
      std::string& label = labels.emplace_back(text.substr(at, end - at));
      std::erase_if(label, [](char c) { return c == '(' || c == ')'; });
    }
  }
  return labels;
}

class DiagramBuilder {
 public:
  explicit DiagramBuilder(const Position& written) {
    const std::string text = to_text(written);
    const Position position = read_position(text);
    std::optional<paper::Mirroring> mirroring = paper::mirroring_of(position);
    result_.regions = static_cast<int>(position.regions.size());
    result_.apart = !mirroring;
    if (!mirroring) {
      mirroring = {std::vector<bool>(result_.regions), std::vector<int>(result_.regions)};
      std::iota(mirroring->outermost.begin(), mirroring->outermost.end(), 0);
    }
    map_.faces.resize(1 + position.regions.size());
    add_spots(position, corner_labels(text), mirroring->mirrored);
    for (std::size_t visit = 0; visit < visits_.size(); ++visit) {
      if (visits_[visit].exit < 0) close_gap(visit);
    }
    add_boundaries();
    for (const int region : mirroring->outermost) add_frame(region);
    straighten();
  }

  PositionDiagram take() { return std::move(result_); }

 private:
  // One corner of the position. Its boundary comes to the spot from the vertex `entry`, and goes
  // on from `exit` to the next corner's entry.
  struct Visit {
    int region = 0;
    int spot = 0;
    int stems = 0;         // The edges at the spot that its own boundary follows.
    std::size_t twin = 0;  // The visit whose entry is this one's exit.
    std::size_t next = 0;
    int entry = -1;
    int exit = -1;
    int arrival = kNoDart;  // From the entry to the spot.
    int onward = kNoDart;   // From the exit to the next entry, unless they are one junction.
  };

  int add_spot(const std::string& label) {
    result_.labels.push_back(label);
    ++result_.diagram.spots;
    return map_.vertices++;
  }
  int add_edge() { return 2 * map_.edges++; }

  void add_spots(const Position& position, const std::vector<std::string>& labels,
                 const std::vector<bool>& mirrored) {
    std::map<Spot, std::size_t> first_visits;
    auto label = labels.begin();
    for (int region = 0; region < result_.regions; ++region) {
      paper::Face& face = map_.faces[1 + region];
      if (const int genus = position.regions[region].genus; genus != 0)
        face.push_back({{add_spot('@' + std::to_string(genus)), kNoDart}});
      for (const Boundary& boundary : position.regions[region].boundaries) {
        if (boundary[0] == 0) {
          face.push_back({{add_spot(*label++), kNoDart}});
          continue;
        }
        const std::size_t first = visits_.size();
        const std::size_t size = boundary.size();
        boundaries_.push_back(first);
        for (std::size_t at = 0; at < size; ++at, ++label) {
          const bool named = boundary[at] >= kFirstName && !result_.apart;
          Visit visit{region, 0, named ? 2 : int{boundary[at] == 1}, first + at,
                      first + (at + (mirrored[region] ? size - 1 : 1)) % size};
          if (named) visit.twin = first_visits.try_emplace(boundary[at], first + at).first->second;
          visit.spot = visit.twin == first + at ? add_spot(*label) : visits_[visit.twin].spot;
          if (visit.stems > 0) visit.arrival = add_edge();
          visits_.push_back(visit);
          visits_[visit.twin].twin = first + at;
        }
      }
    }
  }

  // The stretches between live spots close up in rings, with nothing alive behind them.
  void close_gap(std::size_t first) {
    std::vector<std::size_t> ring{first};
    while (visits_[visits_[ring.back()].next].twin != first)
      ring.push_back(visits_[visits_[ring.back()].next].twin);
    const bool is_junction =
        ring.size() <= kMostLinesAtJunction &&
        std::ranges::all_of(ring, [this](std::size_t visit) { return visits_[visit].stems > 0; });
    const int junction = is_junction ? map_.vertices++ : -1;
    for (const std::size_t index : ring) {
      Visit& visit = visits_[index];
      visit.exit = is_junction ? junction : visit.stems > 0 ? map_.vertices++ : visit.spot;
      visits_[visit.twin].entry = visit.exit;
      if (!is_junction) visit.onward = add_edge();
    }
    if (is_junction) return;
    paper::Walk& dead = map_.faces.emplace_back(1).front();
    for (auto index = ring.rbegin(); index != ring.rend(); ++index) {
      const Visit& visit = visits_[*index];
      dead.push_back({visits_[visit.next].entry, paper::reverse_of(visit.onward)});
    }
  }

  void add_boundaries() {
    for (const std::size_t first : boundaries_) {
      paper::Walk walk;
      std::size_t index = first;
      do {
        const Visit& visit = visits_[index];
        if (visit.stems > 0) {
          walk.push_back({visit.entry, visit.arrival});
          walk.push_back({visit.spot, paper::reverse_of(visits_[visit.twin].arrival)});
        }
        if (visit.onward != kNoDart) walk.push_back({visit.exit, visit.onward});
        index = visit.next;
      } while (index != first);
      map_.faces[1 + visits_[first].region].push_back(std::move(walk));
    }
  }

  void add_frame(int region) {
    const int vertex = map_.vertices++;
    const int dart = add_edge();
    map_.faces[1 + region].push_back({{vertex, dart}});
    map_.faces[0].push_back({{vertex, paper::reverse_of(dart)}});
    ++result_.frames;
  }

  // Lines run straight through a vertex of two edges, and along the edge of a dead face.
  void straighten() {
    std::vector<int> degrees(map_.vertices);
    for (const int tail : paper::tails_of_darts(map_)) ++degrees[tail];
    result_.diagram.opposites.assign(2 * static_cast<std::size_t>(map_.edges), kNoDart);
    for (int face = 0; face < std::ssize(map_.faces); ++face) {
      for (const paper::Walk& walk : map_.faces[face]) {
        int back = paper::reverse_of(walk.back().dart);
        for (const paper::Corner& corner : walk) {
          if (degrees[corner.vertex] == 2 || face > result_.regions) {
            result_.diagram.opposites[corner.dart] = back;
            result_.diagram.opposites[back] = corner.dart;
          }
          back = paper::reverse_of(corner.dart);
        }
      }
    }
  }

  PositionDiagram result_;
  paper::PlaneMap& map_ = result_.diagram.map;
  std::vector<Visit> visits_;
  std::vector<std::size_t> boundaries_;  // The first visit of each.
};

}  // namespace

PositionDiagram diagram_of(const Position& position) { return DiagramBuilder(position).take(); }

}  // namespace sprouts::picture
