#include "master/campaign/position_estimate.h"

#include "common/base/quantities.h"
#include "master/campaign/open_search.h"

namespace sprouts {
namespace {

// About a second.
constexpr std::uint64_t kTrialExpansions = 100'000;

CostEstimate estimate_by_trial(const Question& question, const SharedModel& model,
                               SessionOptions options, int cores) {
  assert(options.store_use == StoreUse::kRead);
  options.threads = 1;
  options.learning = false;
  options.log = {};
  options.progress = {};
  if (options.expansion_limit == 0) options.expansion_limit = kTrialExpansions;
  const Answer answer = Session(options).solve(question);
  if (!answer.complete && answer.cost.expansions == 0)
    throw Failure(ExitCode::kStopped, "the trial search was stopped: " + answer.reason);

  const double spent = std::max(1.0, static_cast<double>(answer.cost.expansions));
  Range all{spent / 2, spent, spent * 2};  // Another seed may halve or double it.
  if (!answer.complete) {
    ModelledGames games(std::size_t{8} << 20, model);
    const double guess = guess_of_sum(
        games.encode(read_position(question.position), question.play), question.want_nimber,
        [&](KeyView land, Nimber heap) { return games.difficulty(land, heap); });
    all = expansions_left({spent, answer.proof_number, answer.disproof_number, guess,
                           question.want_nimber, question.play == Play::kMisere}) +
          spent;
  }
  return {.outlay = outlay_of(all, 0, answer.cost.cpu_seconds / spent, cores),
          .basis = "from a trial search of " + count_text(answer.cost.expansions, "expansion") +
                   (answer.complete ? ", which solved it" : "")};
}

}  // namespace

CostEstimate estimate_position(const Question& question, const Store* store,
                               const SharedModel& model, SessionOptions trial, int cores) {
  const Position position = read_position(question.position);
  const std::string label = label_of(position, question.play);
  const std::optional<RunStatus> run = store != nullptr ? run_of(*store, label) : std::nullopt;
  std::optional<StoreView> view;
  const Answer known =
      store != nullptr ? view.emplace(*store).look_up(position, question.play) : Answer();
  CostEstimate estimate;
  if (known.complete && (known.nimber || !question.want_nimber)) {
    estimate = {.outlay = Outlay(), .basis = kSolvedBasis};
  } else if (run && is_under_way(*run)) {
    const auto spent = static_cast<double>(run->totals.expansions);
    estimate = {.outlay = outlay_of(left_of_run(*view, *run, question.want_nimber), spent,
                                    seconds_of_expansion(*run), cores),
                .basis = basis_of_run(*run)};
  } else {
    estimate = estimate_by_trial(question, model, std::move(trial), cores);
  }
  estimate.position = to_text(position);
  estimate.spent_core_hours = run ? run->totals.core_seconds / 3600 : 0;
  return estimate;
}

}  // namespace sprouts
