#include "master/training/store_lessons.h"

#include "common/proof/local_prover.h"
#include "master/store/store_reading.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

// Walking a proof twice takes about this long, for each fact in the store.
constexpr std::uint64_t kExpansionsPerStoredFact = 4;
// Cheap facts are not saved. Finding them again may take this part of the search's own work.
constexpr std::uint64_t kExpansionsPerRepeat = 4;

// Smaller proofs are mostly chance.
int least_taught_start(Play play) { return play == Play::kNormal ? 15 : 12; }

// Only of the shipped network is it certain that it has studied the proofs of its starts.
int studied_start(const Teacher& teacher, const Model& model, Play play) {
  const Model& shipped = *shipped_model();
  const bool descends = model.of(play) == shipped.of(play) ||
                        (teacher.holds_model && descends_from_shipped(*teacher.store));
  return descends ? std::min(model.largest_start(play), shipped.largest_start(play)) : 0;
}

}  // namespace

StoreLessons::StoreLessons(const Teacher& teacher, const Model& model, Play play,
                           std::size_t memory_bytes)
    : teacher_(teacher),
      store_(*teacher.store),
      play_(play),
      memory_bytes_(memory_bytes),
      learned_start_(std::max(studied_start(teacher, model, play), least_taught_start(play) - 1)),
      walked_starts_(teacher.holds_model ? walked_starts(store_, play) : 0) {}

// Keys are in order of lives, so this takes some of each size, however large the store.
void StoreLessons::teach_facts(Learner& learner) const {
  const Variant variant = plane_variant(play_);
  const float warmth = warmth_of(store_);
  for (int lives = 0; lives <= UINT8_MAX; ++lives) {
    const Key first{static_cast<char>(variant), static_cast<char>(lives)};
    const std::vector<Fact> facts = store_.scan_facts(variant, first, kFactsPerScan);
    if (facts.empty()) return;
    for (const Fact& fact : facts) learner.study(fact, warmth);
    lives = lives_of(facts.back().land);
    WorkGuard::note_work(100 * facts.size(), 0);
  }
}

void StoreLessons::teach(Learner& learner, std::uint64_t expansions) {
  const StoreCounts counts = store_.counts();
  const std::uint64_t stored = counts.facts + counts.partial_facts;
  if (std::exchange(teacher_.has_old_facts, false)) teach_facts(learner);
  const std::uint64_t earned = expansions - taught_at_;
  if (earned < kExpansionsPerStoredFact * stored) return;
  const std::vector<int> starts = solved_starts(store_, play_);
  // Starts are not solved in order: 53 is far cheaper than 45.
  const auto new_starts = static_cast<int>(
      std::ranges::count_if(starts, [&](int spots) { return spots > learned_start_; }));
  if (new_starts <= std::exchange(walked_starts_, new_starts)) return;
  // Before the walk, or one that outlasts a leg would take the end of every leg.
  if (teacher_.keeps_model) put_walked_starts(store_, play_, new_starts);
  taught_at_ = expansions;
  teach_proof(learner, starts, expansions / kExpansionsPerRepeat);
}

void StoreLessons::teach_proof(Learner& learner, std::span<const int> starts,
                               std::uint64_t most_expansions) {
  SearchTables tables(memory_bytes_ / 4);
  load_plane(store_, play_, tables);
  LocalProver prover(tables, {.cache_bytes = memory_bytes_ / 8, .model = learner.model()});
  std::optional<ProofSketch> proof;
  try {
    const WorkGuard guard([&](std::size_t) {
      return prover.expansions() > most_expansions ? "the store lacks too much of the proof" : "";
    });
    proof.emplace(prover, subject_of_starts(starts, play_, learner.model()), memory_bytes_ / 8 * 5);
  } catch (const Interrupted&) {
    // If the run is ending, the fit that follows meets the same reason.
    return;
  }
  learner.lessons().study(*proof);
  ++proofs_taught_;
}

}  // namespace sprouts
