#include "master/run/steer.h"

#include <algorithm>

#include "common/base/text.h"
#include "common/game/surface/surface_game.h"

namespace sprouts {
namespace {

void require_few(const std::vector<SteeredReply>& replies) {
  if (replies.size() <= Steering::kMostMarks) return;
  throw Failure(ExitCode::kBadInput,
                "a target takes at most " + std::to_string(Steering::kMostMarks) +
                    " positions to try first or last; --unsteer drops those of earlier legs");
}

std::vector<std::uint64_t> marks_of(Engine& engine, std::span<const SteeredReply> replies,
                                    Play play) {
  std::vector<std::uint64_t> marks;
  for (const SteeredReply& reply : replies) {
    engine.log().info("trying " + reply.position + (reply.first ? " first" : " last"));
    const Sum sum = engine.games().encode(read_position(reply.position), play);
    marks.push_back(Steering::mark(sum, reply.first));
  }
  return marks;
}

// Rules may make a region with fewer, and never touch one with more.
int untouched_in_large_regions(const Position& position) {
  constexpr int kLeastSpots = 3;
  int all = 0;
  for (const Region& region : position.regions) {
    const auto own = static_cast<int>(std::ranges::count(region.boundaries, Boundary{0}));
    all += own >= kLeastSpots ? own : 0;
  }
  return all;
}

// Empty if play may lead there, as far as counting tells.
std::string obstacle_between(const Position& target, const Position& reply) {
  if (surface::is_plane(target) && !surface::is_plane(reply)) return "it is not on the plane";
  if (untouched_in_large_regions(reply) > untouched_in_large_regions(target))
    return "it has more untouched spots";
  const int lives = surface::flatten(reply).lives();
  if (lives == 0) return "it has no move";
  return lives >= surface::flatten(target).lives() ? "it has no fewer lives" : "";
}

}  // namespace

void warn_of_unreachable(const Position& target, const Question& question, const Log& log) {
  for (const SteeredReply& reply : steering_in(question)) {
    const std::string obstacle = obstacle_between(target, read_position(reply.position));
    if (obstacle.empty()) continue;
    log.warning((reply.first ? "--first " : "--avoid ") + in_quotes(reply.position) +
                " has no effect: no play leads there from " + printable(to_text(target)) +
                ", since " + obstacle);
  }
}

std::vector<SteeredReply> steering_in(const Question& question) {
  std::vector<SteeredReply> replies;
  for (const bool first : {true, false}) {
    for (const std::string& text : first ? question.first : question.avoid) {
      const Position position = read_position(text, {first ? "--first" : "--avoid"});
      require_playable(position, question.play);
      // A reply is steered beside any heap.
      const SteeredReply reply{to_text(simplified({position.regions})), first};
      if (std::ranges::count(replies, SteeredReply{reply.position, !first}) > 0)
        throw Failure(ExitCode::kBadInput, in_quotes(text) + " cannot be both first and avoided");
      if (std::ranges::count(replies, reply) == 0) replies.push_back(reply);
    }
  }
  require_few(replies);
  return replies;
}

void steer(Engine& engine, const std::string& target, const Question& question) {
  std::vector<SteeredReply> kept;
  if (engine.store() != nullptr) kept = steering_of(*engine.store(), target);
  std::vector<SteeredReply> replies = question.unsteer ? std::vector<SteeredReply>() : kept;
  for (const SteeredReply& reply : steering_in(question)) {
    std::erase_if(replies, [&](const SteeredReply& old) { return old.position == reply.position; });
    replies.push_back(reply);
  }
  require_few(replies);
  if (engine.own_store() != nullptr && replies != kept)
    put_steering(*engine.store(), target, replies);
  engine.master().set_steering(marks_of(engine, replies, question.play));
}

std::vector<std::uint64_t> stone_marks(Engine& engine, const std::string& stone,
                                       std::span<const std::uint64_t> target_marks) {
  std::vector<SteeredReply> kept;
  if (engine.store() != nullptr) kept = steering_of(*engine.store(), stone);
  const std::size_t room = std::min(kept.size(), Steering::kMostMarks - target_marks.size());
  std::vector<std::uint64_t> marks = marks_of(engine, std::span(kept).last(room), Play::kNormal);
  marks.insert(marks.end(), target_marks.begin(), target_marks.end());
  return marks;
}

}  // namespace sprouts
