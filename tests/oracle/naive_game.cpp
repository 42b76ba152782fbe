#include "tests/oracle/naive_game.h"

#include <algorithm>
#include <numeric>

namespace sprouts::oracle {
namespace {

using Walk = NaivePosition::Walk;
using Face = NaivePosition::Face;
using Faces = std::vector<Face>;

Walk reversed(const Walk& walk) { return {walk.rbegin(), walk.rend()}; }

Walk joined(const Walk& first, const Walk& second, int spot) {
  Walk walk = first;
  walk.push_back(spot);
  walk.insert(walk.end(), second.begin(), second.end());
  walk.push_back(spot);
  return walk;
}

Walk closed(Walk walk, int spot) {
  walk.push_back(spot);
  return walk;
}

// `steps` steps along a walk, with both ends.
Walk stretch(const Walk& walk, std::size_t from, std::size_t steps) {
  Walk result;
  for (std::size_t i = 0; i <= steps; ++i) result.push_back(walk[(from + i) % walk.size()]);
  return result;
}

// Every surface up to an Euler genus.
Faces surfaces(int most) {
  Faces result;
  for (int genus = 0; genus <= most; ++genus) {
    if (genus % 2 == 0) result.push_back({{}, true, genus});
    if (genus > 0) result.push_back({{}, false, genus});
  }
  return result;
}

// Adds the other walks to the faces in every way. Without an orientation to keep, each may turn.
void share_out(const Faces& faces, std::vector<Walk> others, bool turn, std::vector<Faces>& out) {
  if (others.empty()) {
    out.push_back(faces);
    return;
  }
  const Walk walk = others.back();
  others.pop_back();
  for (std::size_t side = 0; side < faces.size(); ++side) {
    for (int way = 0; way < (turn && faces[side].orientable ? 2 : 1); ++way) {
      Faces next = faces;
      next[side].walks.push_back(way == 0 ? walk : reversed(walk));
      share_out(next, others, turn, out);
    }
  }
}

// Tries every surface for what is left, and keeps those that give the face back when the curve is
// rubbed out. That glues in a band, which adds 0, 1 or 2 to the Euler genus.
std::vector<Faces> cuts(const Face& face, const Walk& left, const Walk& right, int spot,
                        const std::vector<Walk>& others) {
  std::vector<Faces> out;
  const auto consider = [&](const Faces& faces, bool orientable, int euler_genus) {
    if (orientable == face.orientable && euler_genus == face.euler_genus) {
      share_out(faces, others, !face.orientable, out);
    }
  };
  for (Face rest : surfaces(face.euler_genus)) {
    rest.walks = {closed(left, spot)};
    for (Face other : surfaces(face.euler_genus)) {
      other.walks = {closed(right, spot)};
      consider({rest, other}, rest.orientable && other.orientable,
               rest.euler_genus + other.euler_genus);
    }
    rest.walks = {closed(left, spot), closed(right, spot)};
    consider({rest}, rest.orientable, rest.euler_genus + 2);
    rest.walks = {closed(left, spot), closed(reversed(right), spot)};
    consider({rest}, false, rest.euler_genus + 2);
    rest.walks = {joined(left, reversed(right), spot)};
    consider({rest}, false, rest.euler_genus + 1);
  }
  return out;
}

struct Corner {
  std::size_t walk;
  std::size_t index;
};

// What a face may become after a line from one corner to the same or a later one.
std::vector<Faces> outcomes(const NaivePosition& position, const Face& face, Corner from,
                            Corner to) {
  const int spot = static_cast<int>(position.lives.size());
  std::vector<Walk> others;
  for (std::size_t w = 0; w < face.walks.size(); ++w) {
    if (w != from.walk && w != to.walk) others.push_back(face.walks[w]);
  }
  const auto around = [&](Corner corner) {
    const Walk& walk = face.walks[corner.walk];
    const bool untouched = position.lives[walk[corner.index]] == 3;
    return stretch(walk, corner.index, untouched ? 0 : walk.size());
  };
  if (from.walk == to.walk) {
    const Walk& walk = face.walks[from.walk];
    const std::size_t steps = to.index - from.index;
    const Walk right = steps == 0 ? around(to) : stretch(walk, to.index, walk.size() - steps);
    return cuts(face, stretch(walk, from.index, steps), right, spot, others);
  }
  std::vector<Faces> out;
  for (int way = 0; way < (face.orientable ? 1 : 2); ++way) {
    Face merged{others, face.orientable, face.euler_genus};
    merged.walks.push_back(
        joined(around(from), way == 0 ? around(to) : reversed(around(to)), spot));
    out.push_back({merged});
  }
  return out;
}

// Names a position for the memo alone. It lists everything about the live spots, which it numbers
// afresh so that the order of earlier moves matters less.
std::string memo_key(const NaivePosition& position) {
  using Text = std::pair<std::string, std::string>;  // Lives, and the spots that have them.
  std::multiset<Text> faces;
  for (const Face& face : position.faces) {
    std::multiset<Text> walks;
    for (const Walk& walk : face.walks) {
      Text text;
      for (const int spot : walk) {
        if (position.lives[spot] == 0) continue;
        text.first += static_cast<char>('0' + position.lives[spot]);
        text.second += static_cast<char>(spot);
      }
      if (!text.first.empty()) walks.insert(text);
    }
    Text text{{face.orientable ? 'T' : 'P', static_cast<char>('0' + face.euler_genus), ':'}, ""};
    for (const auto& [lives, spots] : walks) {
      text.first += lives + '.';
      text.second += spots;
    }
    if (!walks.empty()) faces.insert(text);
  }
  std::string lives;
  std::string spots;
  for (const Text& face : faces) {
    lives += face.first;
    spots += face.second;
  }
  lives += '|';
  for (const char spot : spots) lives += static_cast<char>(spots.find(spot));
  return lives;
}

}  // namespace

NaivePosition::NaivePosition(const Position& position) {
  std::map<Spot, int> numbers;
  for (const Region& region : position.regions) {
    Face face{{}, region.genus >= 0, region.genus >= 0 ? 2 * region.genus : -region.genus};
    for (const Boundary& boundary : region.boundaries) {
      Walk& walk = face.walks.emplace_back();
      for (const Spot spot : boundary) {
        const int fresh = static_cast<int>(lives.size());
        walk.push_back(spot < kFirstName ? fresh : numbers.try_emplace(spot, fresh).first->second);
        if (walk.back() == fresh) lives.push_back(spot < kFirstName ? 3 - spot : 1);
      }
    }
    faces.push_back(face);
  }
}

Position NaivePosition::to_position() const {
  std::vector<int> corners(lives.size());
  for (const Face& face : faces) {
    for (const Walk& walk : face.walks) {
      for (const int spot : walk) ++corners[spot];
    }
  }
  Position position;
  for (const Face& face : faces) {
    Region region{{}, face.orientable ? face.euler_genus / 2 : -face.euler_genus};
    for (const Walk& walk : face.walks) {
      Boundary boundary;
      for (const int spot : walk) {
        if (lives[spot] == 0) continue;
        boundary.push_back(corners[spot] == 2 ? kFirstName + spot : 3 - lives[spot]);
      }
      if (!boundary.empty()) region.boundaries.push_back(boundary);
    }
    if (!region.boundaries.empty()) position.regions.push_back(region);
  }
  return position;
}

int NaivePosition::total_lives() const { return std::accumulate(lives.begin(), lives.end(), 0); }

std::vector<NaivePosition> NaivePosition::children() const {
  std::vector<NaivePosition> result;
  for (std::size_t f = 0; f < faces.size(); ++f) {
    std::vector<Corner> corners;
    for (std::size_t w = 0; w < faces[f].walks.size(); ++w) {
      for (std::size_t i = 0; i < faces[f].walks[w].size(); ++i) corners.push_back({w, i});
    }
    for (std::size_t a = 0; a < corners.size(); ++a) {
      for (std::size_t b = a; b < corners.size(); ++b) {
        const int from = faces[f].walks[corners[a].walk][corners[a].index];
        const int to = faces[f].walks[corners[b].walk][corners[b].index];
        if (lives[from] < 1 || lives[to] < (from == to ? 2 : 1)) continue;
        for (const Faces& outcome : outcomes(*this, faces[f], corners[a], corners[b])) {
          NaivePosition& child = result.emplace_back(*this);
          --child.lives[from];
          --child.lives[to];
          child.lives.push_back(1);
          child.faces[f] = outcome[0];
          if (outcome.size() == 2) child.faces.push_back(outcome[1]);
        }
      }
    }
  }
  return result;
}

int TreeTable::number(const std::set<int>& children) {
  const auto [entry, is_new] = trees_.try_emplace(children, static_cast<int>(size()));
  if (is_new) {
    std::set<int> seen;
    bool wins = children.empty();
    for (const int child : children) {
      seen.insert(nimber(child));
      wins = wins || !wins_misere(child);
    }
    int least = 0;
    while (seen.contains(least)) ++least;
    nimbers_.push_back(least);
    misere_.push_back(wins);
  }
  return entry->second;
}

int TreeTable::number(const NaivePosition& position) {
  std::string key = memo_key(position);
  if (const auto found = positions_.find(key); found != positions_.end()) return found->second;
  std::set<int> children;
  for (const NaivePosition& child : position.children()) children.insert(number(child));
  return positions_[std::move(key)] = number(children);
}

}  // namespace sprouts::oracle
