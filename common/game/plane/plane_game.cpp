#include "common/game/plane/plane_game.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "common/host/work_guard.h"

namespace sprouts::plane {
namespace {

// Fetches what a move will need, while others go first. Returns its promise.
float expect(const ShapeMove& move) {
  __builtin_prefetch(&move + 1);
  for (const Reshape& side : move.sides) {
    __builtin_prefetch(side.shape);
    __builtin_prefetch(side.sources);
  }
  return move.promise();
}

}  // namespace

PlaneGame::PlaneGame(std::size_t cache_bytes, std::span<const std::string_view> rules)
    : cache_bytes_(cache_bytes / 2), rules_(rules), writer_(catalog_, rule_book_, cache_bytes / 2) {
  rule_book_.load(rules_, catalog_, parent_);
  cache_bytes_ = std::max(cache_bytes_, 2 * catalog_.bytes());
}

void PlaneGame::trim_cache() {
  if (catalog_.bytes() <= cache_bytes_) return;
  catalog_.clear();
  rule_book_.load(rules_, catalog_, parent_);
}

void PlaneGame::load(KeyView land) {
  trim_cache();
  read_key(land, catalog_, parent_);
}

Sum PlaneGame::encode(const Position& position) {
  trim_cache();
  writer_.reset();
  writer_.blank().read(position);
  ChildList list;
  writer_.add(list);
  writer_.flush(list);
  Sum sum = list.sum(list.children().front());
  std::ranges::sort(sum.lands);
  return sum;
}

Position PlaneGame::decode(KeyView land) {
  load(land);
  return parent_.to_position();
}

const RegionGraph& PlaneGame::graph_of(KeyView land) {
  load(land);
  parent_.link();
  return parent_;
}

void PlaneGame::begin_moves(KeyView land) {
  load(land);
  writer_.reset();
  played_.clear();
  cursors_.clear();
  moves_left_ = 0;
  for (std::size_t region = 0; region < parent_.nodes().size(); ++region) {
    const Node& node = parent_.nodes()[region];
    const std::span<ShapeMove> moves = lister_.moves(*node.shape, node.zeros > 0);
    cursors_.push_back({moves, 0, expect(moves.front()), parent_.edges_after_move(region)});
    moves_left_ += moves.size();
  }
}

void PlaneGame::add_children(std::size_t region, ShapeMove& move, ChildList& children) {
  const int zeros = static_cast<int>(parent_.nodes()[region].zeros) - move.used_zeros;
  const int most = move.sides[1].shape == nullptr ? std::min(zeros, 0) : zeros;
  for (int first_side = 0; first_side <= most; ++first_side) {
    const bool stay_large = first_side > kRuleZeros && first_side <= most - kRuleZeros;
    if (!stay_large || !writer_.add_with_zero_moved(children)) {
      writer_.blank().play(parent_, region, cursors_[region].edges, move, first_side);
      writer_.add(children);
    }
    played_.push_back(
        {&move, static_cast<std::uint16_t>(region), static_cast<std::uint16_t>(first_side)});
  }
  // Colouring compares each region with each.
  const std::size_t regions = cursors_.size();
  WorkGuard::note_work((20 + regions * regions) * static_cast<std::size_t>(std::max(most, 0) + 1),
                       played_.size());
}

bool PlaneGame::next_moves(ChildList& children) {
  // The writer holds the latest child back until the moves run out.
  const auto written = [&] {
    return played_.size() - (moves_left_ > 0 && !played_.empty() ? 1 : 0);
  };
  [[maybe_unused]] const std::size_t written_before = written();
  const std::size_t before = children.children().size();
  while (moves_left_ > 0 && children.children().size() == before) {
    std::size_t region = 0;
    for (std::size_t other = 1; other < cursors_.size(); ++other) {
      region = cursors_[other].promise > cursors_[region].promise ? other : region;
    }
    Cursor& cursor = cursors_[region];
    assert(cursor.next < cursor.moves.size());
    add_children(region, cursor.moves[cursor.next++], children);
    cursor.promise = cursor.next < cursor.moves.size() ? expect(cursor.moves[cursor.next]) : -1;
    --moves_left_;
  }
  if (moves_left_ == 0) writer_.flush(children);
  // A dropped child would turn a win into a loss.
  assert(children.children().size() - before == written() - written_before);
  return children.children().size() > before;
}

// Only now may moves change places: a listing in progress would skip one.
void PlaneGame::note_refutation(std::size_t child) {
  assert(child < played_.size());
  ShapeMove* move = played_[child].move;
  move->refutations += 1;
  for (const Played& played : std::span(played_).first(child + 1)) played.move->note_try();
  const ShapeMove* first = cursors_[played_[child].region].moves.data();
  for (; move != first && move->promise() > move[-1].promise(); --move) std::swap(*move, move[-1]);
  writer_.reset();
  played_.clear();
  moves_left_ = 0;
}

// decode() writes a region's untouched spots first, and then its shape.
std::string PlaneGame::describe_move(std::size_t child) {
  const Played played = played_.at(child);
  const Node& node = parent_.nodes()[played.region];
  const ShapeTraits& traits = node.shape->traits;
  const int shape_corners = node.shape->lives - traits.two_life_spots + traits.pairs;
  const auto written = [&](int corner) {
    return corner < shape_corners ? node.zeros + corner : corner - shape_corners;
  };
  const int from = written(played.move->corners[0]);
  const int to = written(played.move->corners[1]);
  std::string text = std::to_string(played.region) + ':' + std::to_string(std::min(from, to)) +
                     '-' + std::to_string(std::max(from, to));
  if (!played.move->splits) return text;

  char separator = '/';
  const auto add_range = [&](int first, int last) {
    text += separator + std::to_string(first);
    if (last > first) text += '-' + std::to_string(last);
    separator = ',';
  };
  const int first_free = played.move->used_zeros;
  if (played.first_side_zeros > 0) add_range(first_free, first_free + played.first_side_zeros - 1);
  for (const int boundary : lister_.first_side_boundaries(*node.shape, *played.move)) {
    add_range(node.zeros + boundary, node.zeros + boundary);
  }
  return text;
}

}  // namespace sprouts::plane
