#include "master/run/solver.h"

#include <algorithm>

#include "common/base/bytes.h"
#include "master/run/known_answer.h"
#include "master/run/steer.h"
#include "master/run/stepping_stones.h"

namespace sprouts {
namespace {

std::vector<Key> lands_of(std::span<const Sum> sums) {
  std::vector<Key> lands;
  for (const Sum& sum : sums) lands.insert(lands.end(), sum.lands.begin(), sum.lands.end());
  std::ranges::sort(lands);
  lands.erase(std::unique(lands.begin(), lands.end()), lands.end());
  return lands;
}

// Stored with the checkpoint: what is asked, then the sum.
std::string checkpoint_name(char asked, const Sum& sum) {
  std::string name{asked, static_cast<char>(sum.heap)};
  for (const Key& land : lands_of({&sum, 1})) {
    append_little_endian(name, land.size(), 2);
    name += land;
  }
  return name;
}

}  // namespace

std::optional<std::optional<std::size_t>> Solver::find_losing(std::span<const Sum> sums,
                                                              const std::string& name,
                                                              bool ask_workers) {
  Master& master = engine_.master();
  const std::vector<Key> lands = lands_of(sums);
  engine_.recall(lands);
  if (ask_workers) engine_.gather({0, lands, 0, 0});
  const bool settled =
      leg_.pursue(Goal::losing_sum(engine_.games(), sums, master.facts()), lands, name);
  // However cheap these facts were, they let the next run answer without a search.
  master.save(lands);
  if (!settled) return std::nullopt;
  return std::make_optional(master.goal().losing_index());
}

std::vector<std::optional<int>> Solver::find_values(std::span<const Sum> sums, Play play,
                                                    const std::string& name) {
  Master& master = engine_.master();
  // In key order, so small lands come first: the large ones are made of them.
  const std::vector<Key> lands = lands_of(sums);
  engine_.recall(lands);
  leg_.pursue(play == Play::kMisere ? Goal::outcomes(lands, master.facts())
                                    : Goal::nimbers(lands, master.facts()),
              lands, name);
  master.save(lands);
  const auto found = [&](const Key& land) {
    return master.goal().values()[std::ranges::lower_bound(lands, land) - lands.begin()];
  };
  std::vector<std::optional<int>> values;
  for (const Sum& sum : sums) {
    const Answer answer = known_answer(sum, play, found);
    values.push_back(answer.nimber);
    if (play == Play::kMisere && answer.complete)
      values.back() = answer.outcome == Outcome::kWin ? 1 : 0;
  }
  return values;
}

Answer Solver::known(const Sum& sum, Play play) {
  return known_answer(
      sum, play, [&](KeyView land) { return engine_.master().facts().find(fingerprint_of(land)); });
}

bool Solver::is_settled(const Sum& start) {
  engine_.recall(start.lands);
  return start.lands.empty() ||
         engine_.master().facts().find(fingerprint_of(start.lands[0])).settles(start.heap);
}

// Returns false after a stop.
bool Solver::cross_stones(const Position& position, const Sum& sum) {
  const std::vector<int> stones = stepping_stones(position);
  if (stones.empty() || is_settled(sum)) return true;
  Master& master = engine_.master();
  const std::vector<std::uint64_t> own_marks = master.steering();
  for (const int fewer : stones) {
    const std::string label = label_of(starting_position(fewer), Play::kNormal);
    const Sum stone = engine_.games().encode(starting_position(fewer));
    // A stone shares its checkpoint with a search for that start, and so must share its steering.
    if (!is_settled(stone)) {
      master.set_steering(stone_marks(engine_, label, own_marks));
      engine_.follow_outlines(label);
    }
    leg_.begin_stone(label);
    const bool settled = find_losing({&stone, 1}, checkpoint_name('o', stone), false).has_value();
    leg_.end_stone(known(stone, Play::kNormal).outcome);
    if (!settled) return false;
  }
  master.set_steering(own_marks);
  engine_.follow_outlines(label_of(position, Play::kNormal));
  return true;
}

Answer Solver::answer(const Position& position, const Question& question) {
  Answer answer;
  try {
    const WorkGuard guard = engine_.guard();
    fill_in(position, question, answer);
  } catch (const Interrupted&) {
    assert(!engine_.stop_reason().empty());
  }
  answer.outlined = leg_.outlined();
  if (!answer.complete) answer.reason = engine_.stop_reason();
  if (!answer.complete && engine_.master().graph() != nullptr) {
    answer.proof_number = engine_.master().root_numbers().win;
    answer.disproof_number = engine_.master().root_numbers().lose;
  }
  return answer;
}

std::vector<std::optional<int>> Solver::values(std::span<const Position> positions, Play play) {
  try {
    const WorkGuard guard = engine_.guard();
    std::vector<Sum> sums;
    for (const Position& position : positions)
      sums.push_back(engine_.games().encode(position, play));
    return find_values(sums, play, {});
  } catch (const Interrupted&) {
    return std::vector<std::optional<int>>(positions.size());
  }
}

std::optional<std::size_t> Solver::find_loss(std::span<const std::string> positions, Play play) {
  try {
    const WorkGuard guard = engine_.guard();
    std::vector<Sum> sums;
    for (const std::string& text : positions) {
      const Position position = read_position(text);
      require_playable(position, play);
      sums.push_back(engine_.games().encode(position, play));
    }
    const auto losing = find_losing(sums, {}, true);
    if (losing) return losing->value_or(sums.size());
  } catch (const Interrupted&) {
    assert(!engine_.stop_reason().empty());
  }
  return std::nullopt;
}

void Solver::fill_in(const Position& position, const Question& question, Answer& answer) {
  const bool normal = question.play == Play::kNormal;
  const Sum sum = engine_.games().encode(position, question.play);
  const bool outlined = engine_.follow_outlines(label_of(position, question.play));
  if (normal && !outlined && !cross_stones(position, sum)) return;
  // The outcome comes first, so that a stop in the search for the nimber still has it.
  const auto losing = find_losing({&sum, 1}, checkpoint_name('o', sum), false);
  if (!losing) return;
  answer.outcome = losing->has_value() ? Outcome::kLoss : Outcome::kWin;
  if (normal)
    answer.nimber = answer.outcome == Outcome::kLoss ? 0 : known(sum, question.play).nimber;

  if (question.want_move && answer.outcome == Outcome::kWin) {
    std::vector<std::string> moves;
    std::vector<Sum> children;
    for_each_move(position, [&](const Position& move) {
      moves.push_back(to_text(move));
      children.push_back(engine_.games().encode(move, question.play));
    });
    // In misère play, a position without a move wins as it stands.
    if (!moves.empty() || normal) {
      const auto move = find_losing(children, checkpoint_name('m', sum), true);
      if (!move) return;
      if (!*move) throw Failure(ExitCode::kInternal, "a position that wins has no winning move");
      answer.winning_move = moves[**move];
    }
  }
  if (normal && question.want_nimber && !answer.nimber) {
    answer.nimber = find_values({&sum, 1}, question.play, checkpoint_name('n', sum)).front();
    if (!answer.nimber) answer.not_nimbers = known(sum, question.play).not_nimbers;
    if (!answer.nimber) return;
  }
  answer.complete = true;
}

Answer Solver::look_up(const Position& position, Play play) {
  engine_.gather({0, engine_.games().encode(position, play).lands, 0, 0});
  return recall(position, {.position = {}, .play = play, .want_move = false});
}

Answer Solver::recall(const Position& position, const Question& question) {
  const Sum sum = engine_.games().encode(position, question.play);
  engine_.recall(sum.lands);
  Answer answer = known(sum, question.play);
  answer.complete = answer.complete && (answer.nimber || !question.want_nimber) &&
                    (answer.outcome == Outcome::kLoss || !question.want_move);
  return answer;
}

}  // namespace sprouts
