#include "common/paper/fitting_lines.h"

#include <algorithm>

namespace sprouts::paper {
namespace {

bool is_on_line(int spot, const WrittenMove& written) {
  return spot == written.from || spot == written.to || spot == written.made;
}

// The spots on the faces that can be reached from one face without entering the newest.
std::vector<bool> spots_outside(const Board& board, int outside) {
  const std::vector<Face>& faces = board.map().faces;
  const std::vector<int> face_of = faces_of_darts(board.map());
  std::vector<bool> spots(board.spots());
  std::vector<bool> met(faces.size());
  met[outside] = met.back() = true;
  for (std::vector<int> waiting{outside}; !waiting.empty();) {
    const Face& face = faces[waiting.back()];
    waiting.pop_back();
    for (const Walk& walk : face) {
      for (const Corner& corner : walk) {
        spots[corner.vertex] = true;
        if (corner.dart == kNoDart) continue;
        const int beyond = face_of[reverse_of(corner.dart)];
        if (!met[beyond]) waiting.push_back(beyond);
        met[beyond] = true;
      }
    }
  }
  return spots;
}

class LineFitter {
 public:
  LineFitter(const Board& board, const WrittenMove& written) : board_(board), written_(written) {}

  std::vector<FittingLine> fit() {
    check_spots();
    fault_ = spot_name(written_.from) + " and " + spot_name(written_.to) + " share no region";
    for (int face = 0; face < std::ssize(board_.map().faces); ++face) try_face(face);
    if (lines_.empty()) refuse_record(fault_);
    return std::move(lines_);
  }

 private:
  void check_spots() const {
    if (!board_.has_move()) refuse_record("the game is over");
    if (written_.made != board_.spots()) {
      refuse_record("the new spot must be " + std::to_string(board_.spots() + 1) + ", not " +
                    std::to_string(written_.made + 1));
    }
    for (const int spot : {written_.from, written_.to, written_.reaches.value_or(written_.to)}) {
      if (spot >= board_.spots()) refuse_record("there is no " + spot_name(spot));
      if (board_.lives(spot) == 0) refuse_record(spot_name(spot) + " is dead: it has three lines");
    }
    if (written_.from == written_.to && board_.lives(written_.from) < 2)
      refuse_record(spot_name(written_.from) + " has one life, and a loop takes two");
    if (written_.reaches == written_.from || written_.reaches == written_.to)
      refuse_record("an end of the line tells no region from another, so it cannot follow '@'");
    if (written_.listed.empty()) return;
    if (written_.listed.back() > written_.made)
      refuse_record("there is no " + spot_name(written_.listed.back()));
    if (std::ranges::all_of(written_.listed, [&](int spot) { return is_on_line(spot, written_); }))
      refuse_record("its list has only spots of the line itself, which it cannot cut off");
  }

  void try_face(int index) {
    const Face& face = board_.map().faces[index];
    const std::vector<Site> starts = sites_of(face, written_.from);
    const std::vector<Site> ends = sites_of(face, written_.to);
    if (starts.empty() || ends.empty()) return;
    if (written_.reaches && sites_of(face, *written_.reaches).empty()) {
      if (!in_a_region_) fault_ = "the new spot cannot reach " + spot_name(*written_.reaches);
      return;
    }
    in_a_region_ = true;
    if (starts[0].walk != ends[0].walk && !written_.listed.empty())
      refuse_record("the line makes no new region, so it cuts nothing off");

    std::vector<int> enclosed;
    for (int walk = 0; walk < std::ssize(face); ++walk) {
      const auto listed = [&](const Corner& corner) {
        return holds(written_.listed, corner.vertex);
      };
      if (walk != starts[0].walk && std::ranges::any_of(face[walk], listed))
        enclosed.push_back(walk);
    }
    for (const Site start : starts) {
      for (const Site end : ends) {
        try_move({index, start, end, false, enclosed}, false);
        if (start.walk == end.walk) try_move({index, end, start, start == end, enclosed}, true);
      }
    }
  }

  void try_move(const Move& move, bool backwards) {
    Board after = board_.after(move);
    const Spots region = bystanders(board_, move.face, written_);
    Spots inside;
    Spots strays;
    if (move.splits()) {
      const int newest = static_cast<int>(after.map().faces.size()) - 1;
      inside = bystanders(after, newest, written_);
      std::vector<bool> outside;
      for (const int spot : without(written_.listed, inside)) {
        if (!sites_of(after.map().faces[newest], spot).empty()) continue;
        if (outside.empty()) outside = spots_outside(after, move.face);
        if (!outside[spot]) continue;
        // No record says where a dead boundary lies, so a dead spot never makes a move illegal.
        if (board_.lives(spot) == 0) {
          strays.push_back(spot);
          continue;
        }
        fault_ = holds(region, spot)
                     ? "no such line has " + spot_list_text(written_.listed) + " on one side"
                     : spot_name(spot) + " is not in the region of the line";
        return;
      }
    }
    std::vector<int> signature = after.signature();
    lines_.push_back({move, std::move(after), std::move(signature), backwards ? move.to : move.from,
                      backwards ? move.from : move.to, backwards, region, inside, strays});
  }

  const Board& board_;
  const WrittenMove& written_;
  std::vector<FittingLine> lines_;
  std::string fault_;
  bool in_a_region_ = false;
};

}  // namespace

std::vector<FittingLine> fitting_lines(const Board& board, const WrittenMove& written) {
  return LineFitter(board, written).fit();
}

bool fits_list_better(const FittingLine& line, const FittingLine& other) {
  if (line.move.face != other.move.face) return false;
  return line.strays.size() != other.strays.size() ? line.strays.size() < other.strays.size()
                                                   : is_smaller_set(line.inside, other.inside);
}

Spots bystanders(const Board& board, int face, const WrittenMove& written) {
  Spots spots = board.live_spots(face);
  std::erase_if(spots, [&](int spot) { return is_on_line(spot, written); });
  return spots;
}

std::vector<Site> sites_of(const Face& face, int spot) {
  std::vector<Site> sites;
  for (int walk = 0; walk < std::ssize(face); ++walk) {
    for (int index = 0; index < std::ssize(face[walk]); ++index) {
      if (face[walk][index].vertex == spot) sites.push_back({walk, index});
    }
  }
  return sites;
}

bool holds(const Spots& spots, int spot) { return std::ranges::binary_search(spots, spot); }

bool is_smaller_set(const Spots& part, const Spots& whole) {
  return part.size() < whole.size() && std::ranges::includes(whole, part);
}

Spots without(const Spots& spots, const Spots& others) {
  Spots rest;
  std::ranges::set_difference(spots, others, std::back_inserter(rest));
  return rest;
}

std::string spot_name(int spot) { return "spot " + std::to_string(spot + 1); }

}  // namespace sprouts::paper
