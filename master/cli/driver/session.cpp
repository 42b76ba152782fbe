#include "master/cli/driver/session.h"

#include <algorithm>
#include <utility>

#include "common/protocol/frame.h"
#include "master/cli/driver/leg.h"
#include "master/cli/driver/log.h"
#include "master/stepping_stones.h"

namespace sprouts {
namespace {

constexpr std::size_t kPositionsAtOnce = 8192;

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

std::string result_text(const Answer& answer) {
  if (answer.outcome == Outcome::kUnknown) return {};
  return answer.outcome == Outcome::kWin ? "win" : "loss";
}

}  // namespace

struct Session::State {
  explicit State(const RunOptions& options) : engine(options), meter(engine) {}

  // Whether some sum loses, and which; nothing after a stop.
  std::optional<std::optional<std::size_t>> find_losing(Leg& leg, std::span<const Sum> sums,
                                                        const std::string& name, bool ask_workers);
  std::vector<std::optional<Nimber>> find_values(Leg& leg, std::span<const Sum> sums, Play play,
                                                 const std::string& name);
  std::optional<Nimber> known_nimber(const Sum& sum);
  bool cross_stones(Leg& leg, const Position& position, const Sum& sum);
  void answer(Leg& leg, const Question& question, Answer& answer);
  void note_stop();

  Engine engine;
  Meter meter;
  bool stopped = false;
};

std::optional<std::optional<std::size_t>> Session::State::find_losing(Leg& leg,
                                                                      std::span<const Sum> sums,
                                                                      const std::string& name,
                                                                      bool ask_workers) {
  Master& master = engine.master();
  const std::vector<Key> lands = lands_of(sums);
  engine.recall(lands);
  if (ask_workers) engine.gather({0, lands, 0, 0});
  const bool settled =
      leg.pursue(Goal::losing_sum(engine.games(), sums, master.facts()), lands, name);
  // However cheap these facts were, they let the next run answer without a search.
  master.save(lands);
  if (!settled) return std::nullopt;
  return std::make_optional(master.goal().losing_index());
}

std::vector<std::optional<Nimber>> Session::State::find_values(Leg& leg, std::span<const Sum> sums,
                                                               Play play, const std::string& name) {
  Master& master = engine.master();
  // In key order, so small lands come first: the large ones are made of them.
  const std::vector<Key> lands = lands_of(sums);
  engine.recall(lands);
  leg.pursue(play == Play::kMisere ? Goal::outcomes(lands, master.facts())
                                   : Goal::nimbers(lands, master.facts()),
             lands, name);
  master.save(lands);
  std::vector<std::optional<Nimber>> values;
  for (const Sum& sum : sums) {
    std::optional<Nimber> value = sum.heap;
    for (const Key& land : sum.lands) {
      const Knowledge known =
          master.goal().values()[std::ranges::lower_bound(lands, land) - lands.begin()];
      if (value && (play == Play::kMisere ? known.settles(0) : known.exact())) {
        *value ^= known.least();
      } else {
        value.reset();
      }
    }
    if (value && play == Play::kMisere) value = *value == 0 ? 0 : 1;
    values.push_back(value);
  }
  return values;
}

std::optional<Nimber> Session::State::known_nimber(const Sum& sum) {
  Nimber nimber = sum.heap;
  for (const Key& land : sum.lands) {
    const Knowledge known = engine.master().facts().find(fingerprint_of(land));
    if (!known.exact()) return std::nullopt;
    nimber ^= known.least();
  }
  return nimber;
}

// Returns false after a stop.
bool Session::State::cross_stones(Leg& leg, const Position& position, const Sum& sum) {
  const int spots =
      position.regions.empty() ? 0 : static_cast<int>(position.regions[0].boundaries.size());
  const std::vector<int> stones = stepping_stones(spots);
  if (stones.empty() || position != starting_position(spots)) return true;
  engine.recall(sum.lands);
  if (engine.master().facts().find(fingerprint_of(sum.lands[0])).settles(sum.heap)) return true;
  for (const int fewer : stones) {
    const Sum stone = engine.games().encode(starting_position(fewer));
    if (!find_losing(leg, {&stone, 1}, checkpoint_name('o', stone), false)) return false;
  }
  return true;
}

void Session::State::answer(Leg& leg, const Question& question, Answer& answer) {
  const bool normal = question.play == Play::kNormal;
  const Sum sum = engine.games().encode(question.position, question.play);
  if (normal && !cross_stones(leg, question.position, sum)) return;
  // The outcome comes first, so that a stop in the search for the nimber still has it.
  const auto losing = find_losing(leg, {&sum, 1}, checkpoint_name('o', sum), false);
  if (!losing) return;
  answer.outcome = losing->has_value() ? Outcome::kLoss : Outcome::kWin;
  if (normal) answer.nimber = answer.outcome == Outcome::kLoss ? 0 : known_nimber(sum);

  if (question.want_move && answer.outcome == Outcome::kWin) {
    const std::vector<Position> moves = moves_of(question.position);
    std::vector<Sum> children;
    for (const Position& move : moves)
      children.push_back(engine.games().encode(move, question.play));
    // In misère play, a position without a move wins as it stands.
    if (!moves.empty() || normal) {
      const auto move = find_losing(leg, children, checkpoint_name('m', sum), true);
      if (!move) return;
      if (!*move) throw Failure(ExitCode::kInternal, "a position that wins has no winning move");
      answer.winning_move = moves[**move];
    }
  }
  if (normal && question.want_nimber && !answer.nimber) {
    answer.nimber = find_values(leg, {&sum, 1}, question.play, checkpoint_name('n', sum)).front();
    if (!answer.nimber) return;
  }
  answer.complete = true;
}

void Session::State::note_stop() {
  if (std::exchange(stopped, true)) return;
  if (engine.store() == nullptr) {
    log_info("stopped: " + engine.stop_reason() + ". Without --db nothing is kept");
    return;
  }
  engine.store()->sync();
  log_info("stopped: " + engine.stop_reason() + ". All is saved, and the same command goes on");
}

Session::Session(const RunOptions& options) : state_(std::make_unique<State>(options)) {}

Session::~Session() {
  try {
    close();
  } catch (const std::exception& error) {
    // One that is already on its way up has the same cause.
    if (std::uncaught_exceptions() == 0) log_error(error.what());
  }
}

Answer Session::solve(const Question& question) {
  Leg leg(state_->engine, question.label, true);
  Answer answer;
  try {
    state_->answer(leg, question, answer);
  } catch (const std::exception& error) {
    leg.fail(error.what());
    throw;
  }
  leg.finish(answer.complete ? RunState::kSolved : RunState::kStopped, result_text(answer));
  if (!answer.complete) state_->note_stop();
  answer.cost = leg.cost();
  return answer;
}

std::vector<std::optional<Nimber>> Session::values(std::span<const Position> positions, Play play) {
  Leg leg(state_->engine, "values", false);
  std::vector<std::optional<Nimber>> values;
  while (values.size() < positions.size()) {
    std::vector<Sum> sums;
    for (const Position& position : positions.subspan(values.size())) {
      if (sums.size() == kPositionsAtOnce) break;
      sums.push_back(games().encode(position, play));
    }
    std::ranges::copy(state_->find_values(leg, sums, play, {}), std::back_inserter(values));
  }
  leg.finish(RunState::kSolved, {});
  if (std::ranges::find(values, std::optional<Nimber>()) != values.end()) state_->note_stop();
  return values;
}

void Session::close() { state_->engine.close(); }
bool Session::stopped() const { return !state_->engine.stop_reason().empty(); }
Cost Session::total_cost() const { return state_->meter.cost(); }
std::uint64_t Session::memory_bytes() const { return state_->engine.memory().cap; }
int Session::threads() const { return state_->engine.local_threads(); }
Games& Session::games() { return state_->engine.games(); }
Store* Session::store() { return state_->engine.store(); }
SearchTables* Session::tables() { return state_->engine.crew().tables(); }

}  // namespace sprouts
