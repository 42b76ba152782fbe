#include "common/paper/choices.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/game/games.h"
#include "common/host/work_guard.h"

namespace sprouts::paper {
namespace {

class ChoiceLister {
 public:
  explicit ChoiceLister(const Board& board) : board_(board), open_faces_(board.spots()) {
    std::vector<int> faces;
    for (int face = 0; face < std::ssize(board.map().faces); ++face) {
      if (board.lives_in(face) < 2) continue;
      faces.push_back(face);
      for (const int spot : board.live_spots(face)) ++open_faces_[spot];
    }
    for (const int face : faces) list_face(face);
  }

  std::vector<Choice> choices;

 private:
  using Kind = std::vector<int>;  // Walks that can trade places.

  const Walk& walk_at(int walk) const { return board_.map().faces[move_.face][walk]; }

  // The live corners of a walk, with nothing of their numbers that does not matter to the game.
  Boundary pattern(const Walk& walk) const {
    Boundary boundary;
    for (const Corner& corner : walk) {
      const int spot = corner.vertex;
      if (board_.lives(spot) == 0) continue;
      const bool named =
          open_faces_[spot] == 2 || std::ranges::count(walk, spot, &Corner::vertex) == 2;
      boundary.push_back(named ? kFirstName + spot : 3 - board_.lives(spot));
    }
    return pattern_of(boundary);
  }

  void list_face(int face) {
    move_.face = face;
    kinds_.clear();
    std::map<Boundary, std::size_t> kind_of;
    for (int walk = 0; walk < std::ssize(board_.map().faces[face]); ++walk) {
      const Boundary marks = pattern(walk_at(walk));
      if (marks.empty()) continue;
      const auto [entry, is_new] = kind_of.try_emplace(marks, kinds_.size());
      if (is_new) kinds_.emplace_back();
      kinds_[entry->second].push_back(walk);
    }
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      const int walk = kinds_[kind][0];
      if (kinds_[kind].size() > 1) join(walk, kinds_[kind][1]);
      for (std::size_t other = kind + 1; other < kinds_.size(); ++other)
        join(walk, kinds_[other][0]);
      join(walk, walk);
    }
  }

  void join(int first, int second) {
    for (int from = 0; from < std::ssize(walk_at(first)); ++from) {
      const int start = walk_at(first)[from].vertex;
      if (board_.lives(start) == 0) continue;
      for (int to = first == second ? from : 0; to < std::ssize(walk_at(second)); ++to) {
        const int end = walk_at(second)[to].vertex;
        if (board_.lives(end) < (start == end ? 2 : 1)) continue;
        move_.from = {first, from};
        move_.to = {second, to};
        share_out(first == second ? 0 : kinds_.size());
      }
    }
  }

  // Encloses each number of the walks of this kind, and of the later ones.
  void share_out(std::size_t kind) {
    if (kind == kinds_.size()) {
      add();
      return;
    }
    const std::size_t before = move_.enclosed.size();
    share_out(kind + 1);
    for (const int walk : kinds_[kind]) {
      if (walk == move_.from.walk) continue;
      move_.enclosed.push_back(walk);
      share_out(kind + 1);
    }
    move_.enclosed.resize(before);
  }

  void add() {
    std::string position = position_text(board_.after(move_));
    if (seen_.insert(position).second) choices.push_back({move_, std::move(position)});
    WorkGuard::note_work(3000, choices.size());
  }

  const Board& board_;
  std::vector<int> open_faces_;  // For each spot, the faces in which it can be used.
  std::vector<Kind> kinds_;
  Move move_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<Choice> choices_of(const Board& board) {
  require_playable(simplified(board.position()), Play::kNormal);
  return ChoiceLister(board).choices;
}

}  // namespace sprouts::paper
