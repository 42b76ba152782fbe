#include "master/session/session.h"

#include <algorithm>

#include "common/game/position_heaps.h"
#include "common/picture/position_picture.h"
#include "master/certify/certify.h"
#include "master/run/certification.h"
#include "master/run/solver.h"
#include "master/run/steer.h"

namespace sprouts {
namespace {

// Of a list: this many positions at once, or about this much text.
constexpr std::size_t kPositionsAtOnce = 8192;
constexpr std::size_t kTextAtOnce = std::size_t{1} << 17;

Position position_of(const Question& question) {
  if (question.want_nimber && question.play == Play::kMisere)
    throw Failure(ExitCode::kBadInput, "misere play has no nimbers");
  Position position = read_position(question.position);
  require_playable(position, question.play);
  return position;
}

}  // namespace

const char* outcome_name(Outcome outcome) {
  if (outcome == Outcome::kUnknown) return "unknown";
  return outcome == Outcome::kWin ? "win" : "loss";
}

struct Session::State {
  explicit State(const SessionOptions& options) : engine(options) {}

  // Makes what a stop has saved durable, and returns the reason.
  std::string note_stop() {
    std::string reason = engine.stop_reason();
    const bool saved = engine.make_durable();
    if (std::exchange(told_reason, reason) != reason) {
      const char* kept = engine.store() == nullptr ? ". Without --db nothing is kept" : "";
      engine.log().info("stopped: " + reason +
                        (saved ? ". All is saved, and the same command goes on" : kept));
    }
    engine.forget_cancellation();
    return reason;
  }

  Engine engine;
  std::string told_reason;
  // A campaign asks for each row, and a hash takes longer than a small start.
  std::weak_ptr<const Model> hashed_model;
  std::string hash;
};

Session::Session(const SessionOptions& options) : state_(std::make_unique<State>(options)) {}

Session::~Session() {
  try {
    close();
  } catch (const std::exception& error) {
    // One that is already on its way up has the same cause.
    if (std::uncaught_exceptions() == 0) state_->engine.log().error(error.what());
  }
}

Answer Session::solve(const Question& question) {
  Engine& engine = state_->engine;
  const Position position = position_of(question);
  const std::string label = label_of(position, question.play);
  warn_of_unreachable(position, question, engine.log());
  steer(engine, label, question);
  Leg leg(engine, {.label = label, .is_look = !spots_of_any_start(position)});
  Answer answer;
  try {
    answer = Solver(engine, leg).answer(position, question);
    if (answer.complete && leg.cost().expansions > 0) engine.save_cheap_nimbers();
  } catch (const std::exception& error) {
    leg.fail(error.what());
    throw;
  }
  leg.finish(answer.complete ? RunState::kSolved : RunState::kStopped,
             answer.outcome == Outcome::kUnknown ? "" : outcome_name(answer.outcome),
             answer.reason);
  if (!answer.complete) state_->note_stop();
  answer.cost = leg.cost();
  return answer;
}

bool Session::solve_all(const QuestionList& list,
                        const std::function<void(std::size_t, const Answer&)>& take) {
  Engine& engine = state_->engine;
  const auto position_at = [&](std::size_t index) {
    return position_of({list.positions[index], list.asked.play, list.asked.want_nimber});
  };
  for (std::size_t index = 0; index < list.positions.size(); ++index) position_at(index);
  const RunTarget target{"list " + list.name, list.part_of};
  steer(engine, list.part_of.empty() ? target.label : list.part_of, list.asked);
  Leg leg(engine, target);
  std::size_t done = 0;
  std::string open_reason;  // Why a position was left open, if one was.
  Answer answer;
  try {
    for (; done < list.positions.size(); ++done) {
      const Meter meter(engine);
      engine.limit_question(list.seconds_each);
      answer = Solver(engine, leg).answer(position_at(done), list.asked);
      answer.cost = meter.cost();
      engine.limit_question({});
      if (!answer.complete && !engine.stop_reason().empty()) break;
      if (!answer.complete) open_reason = answer.reason;
      engine.flush();
      take(done, answer);
    }
    if (done == list.positions.size() && leg.cost().expansions > 0) engine.save_cheap_nimbers();
  } catch (const std::exception& error) {
    engine.limit_question({});
    leg.fail(error.what());
    throw;
  }
  const bool stopped = done < list.positions.size();
  const bool complete = !stopped && open_reason.empty();
  leg.finish(complete ? RunState::kSolved : RunState::kStopped, {},
             stopped ? engine.stop_reason() : open_reason);
  const std::string reason = stopped ? state_->note_stop() : "";
  for (; done < list.positions.size(); ++done) {
    if (answer.outcome == Outcome::kUnknown) {
      const Cost cost = answer.cost;
      answer = Solver(engine, leg).recall(position_at(done), list.asked);
      answer.cost = cost;
    }
    if (!answer.complete) answer.reason = reason;
    take(done, std::exchange(answer, {}));
  }
  return complete;
}

std::optional<int> Session::nimber(const std::string& position) {
  return solve({.position = position, .want_nimber = true, .want_move = false}).nimber;
}

std::vector<std::optional<int>> Session::values(std::span<const std::string> positions, Play play) {
  Engine& engine = state_->engine;
  Leg leg(engine, "values", false);
  std::vector<std::optional<int>> values;
  while (values.size() < positions.size()) {
    std::vector<Position> batch;
    std::size_t bytes = 0;
    for (const std::string& position : positions.subspan(values.size())) {
      if (batch.size() == kPositionsAtOnce || bytes > kTextAtOnce) break;
      batch.push_back(position_of({position, play}));
      bytes += position.size();
    }
    std::ranges::copy(Solver(engine, leg).values(batch, play), std::back_inserter(values));
    // What is left could only be looked up, and for a long list that would outlast the limit.
    if (!engine.stop_reason().empty()) values.resize(positions.size());
  }
  leg.finish(RunState::kSolved, {});
  if (std::ranges::count(values, std::optional<int>()) > 0) state_->note_stop();
  return values;
}

std::optional<std::size_t> Session::find_loss(std::span<const std::string> positions, Play play) {
  if (positions.empty()) return 0;
  Leg leg(state_->engine, positions.size() == 1 ? "outcome" : "winning move", false);
  const std::optional<std::size_t> found = Solver(state_->engine, leg).find_loss(positions, play);
  leg.finish(RunState::kSolved, {});
  if (!found) state_->note_stop();
  return found;
}

std::string Session::svg(const std::string& position) {
  return picture::position_picture(read_position(position)).html() + '\n';
}

std::vector<std::string> Session::moves(const std::string& position) {
  std::vector<std::string> texts;
  for_each_move(position_of({position}),
                [&](const Position& child) { texts.push_back(to_text(child)); });
  return texts;
}

Answer Session::look_up(const std::string& position, Play play) {
  Leg leg(state_->engine, {}, false);
  Answer answer = Solver(state_->engine, leg).look_up(position_of({position, play}), play);
  leg.finish(RunState::kSolved, {});
  if (!answer.complete) answer.reason = "it has not been solved";
  return answer;
}

Certificate Session::certify(const Question& question, const std::filesystem::path& path,
                             const CertificateForm& form) {
  Engine& engine = state_->engine;
  const Position position = heaps_as_lands(position_of(question));
  require_certifiable(position);
  if (engine.store() != engine.own_store())
    throw Failure(ExitCode::kBadInput, "a session that certifies must own its store");
  const CertificatePlace place(
      path, form.format,
      proof_replacement(label_of(position, question.play), question.want_nimber)
          .forced(form.force));
  Question without_move = question;
  without_move.want_move = false;
  const Answer answer = solve(without_move);
  if (!answer.complete) {
    throw Failure(ExitCode::kStopped,
                  "stopped before the result was known (" + answer.reason +
                      "), so there is no certificate yet; the same command goes on");
  }
  return certify_answer(engine, position, question, answer, place, form.shared);
}

void Session::cancel() noexcept { state_->engine.cancel(); }
std::string Session::stop_reason() const { return state_->engine.stop_reason(); }
void Session::close() { state_->engine.close(); }
std::uint64_t Session::facts() const { return state_->engine.facts(); }
std::uint64_t Session::memory_bytes() const { return state_->engine.memory().cap; }
Store* Session::store() { return state_->engine.store(); }

std::string Session::model_sha256() const {
  const SharedModel& model = state_->engine.model();
  if (state_->hashed_model.lock() != model) {
    state_->hash = model_hash(*model);
    state_->hashed_model = model;
  }
  return state_->hash;
}

}  // namespace sprouts
