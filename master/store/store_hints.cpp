// A store's hints. A hint stays until a fact settles it; one that was false is kept apart.
#include <map>
#include <utility>

#include "master/store/store_state.h"

namespace sprouts {

using namespace store_format;

namespace {

// Later ones are only counted: a wholly wrong file would otherwise flood the log.
constexpr std::uint64_t kMostReported = 20;

std::string hint_bytes(Nimber nimber) { return {static_cast<char>(nimber)}; }

}  // namespace

HintTally& HintTally::operator+=(const HintTally& other) {
  added += other.added;
  repeated += other.repeated;
  disputed += other.disputed;
  confirmed += other.confirmed;
  refuted += other.refuted;
  return *this;
}

void Store::State::refute(const Hint& hint, Knowledge truth, Batch& batch) const {
  std::string key = tagged(kFalseHintTag, hint.land);
  if (!database->get(key)) ++batch.counts.false_hints;
  batch.put(std::move(key), hint_bytes(hint.nimber));
  batch.refuted.emplace_back(hint, truth);
}

void Store::State::report_refuted(const Batch& batch) {
  if (!options.warn) return;
  for (const auto& [hint, truth] : batch.refuted) {
    const std::uint64_t earlier = reported++;
    if (earlier < kMostReported) {
      const bool misere = variant_of(hint.land) == Variant::kMisere;
      options.warn("an imported value is false: " + land_text(hint.land) + " " +
                   knowledge_text(hint.land, truth) +
                   (misere ? "" : ", and the import said " + std::to_string(hint.nimber)));
    } else if (earlier == kMostReported) {
      options.warn("more imported values are false; `sprouts db check` lists them all");
    }
  }
}

void Store::State::judge_hints(std::span<const Fact> facts, Batch& batch) const {
  std::vector<std::string> keys;
  keys.reserve(facts.size());
  for (const Fact& fact : facts) keys.push_back(tagged(kHintTag, fact.land));
  const std::vector<std::string_view> views(keys.begin(), keys.end());
  database->get_many(views, [&](std::size_t i, std::string_view value) {
    const Hint hint = well_formed(read_hint(facts[i].land, value));
    const Knowledge truth = facts[i].knowledge;
    if (!truth.settles(hint.nimber)) return;
    batch.erase(keys[i]);
    --batch.counts.hints;
    if (!truth.is(hint.nimber)) refute(hint, truth, batch);
  });
}

HintTally Store::put_hints(std::span<const Hint> hints) {
  State& state = *state_;
  struct Land {
    Knowledge truth;
    std::optional<Nimber> stored;
    std::optional<Nimber> hinted;
    bool refuted = false;
  };
  std::map<Key, Land> lands;
  std::vector<Key> keys;
  for (const Hint& hint : hints) {
    if (!is_land(hint.land)) throw Failure(ExitCode::kInternal, "a hint has a malformed key");
    if (lands.try_emplace(hint.land).second) keys.push_back(hint.land);
  }

  std::unique_lock lock(state.write_mutex);
  for (const Fact& fact : look_up(keys)) lands[fact.land].truth = fact.knowledge;
  for (const Hint& hint : look_up_hints(keys)) {
    lands[hint.land].stored = lands[hint.land].hinted = hint.nimber;
  }
  State::Batch batch;
  batch.counts = state.counts;
  HintTally tally;
  for (const Hint& hint : hints) {
    Land& land = lands[hint.land];
    if (land.truth.is(hint.nimber)) {
      ++tally.confirmed;
    } else if (land.truth.settles(hint.nimber)) {
      ++tally.refuted;
      if (!std::exchange(land.refuted, true)) state.refute(hint, land.truth, batch);
    } else {
      ++(!land.hinted ? tally.added : land.hinted == hint.nimber ? tally.repeated : tally.disputed);
      land.hinted = hint.nimber;
    }
  }
  for (const auto& [key, land] : lands) {
    if (!land.hinted || land.hinted == land.stored) continue;
    batch.put(tagged(kHintTag, key), hint_bytes(*land.hinted));
    if (!land.stored) ++batch.counts.hints;
  }
  state.commit(batch);
  lock.unlock();
  state.report_refuted(batch);
  return tally;
}

std::vector<Hint> Store::look_up_hints(std::span<const Key> lands) const {
  std::vector<std::string> keys;
  keys.reserve(lands.size());
  for (const Key& land : lands) keys.push_back(tagged(kHintTag, land));
  const std::vector<std::string_view> views(keys.begin(), keys.end());
  std::vector<Hint> hints;
  state_->database->get_many(views, [&](std::size_t i, std::string_view value) {
    hints.push_back(state_->well_formed(read_hint(lands[i], value)));
  });
  return hints;
}

std::vector<Hint> Store::State::scan_hints(char tag, Variant variant, KeyView after,
                                           std::size_t limit) const {
  std::vector<Hint> hints;
  const std::string prefix{tag, static_cast<char>(variant)};
  database->scan(prefix, tagged(tag, after) + '\0', [&](auto key, auto value) {
    if (hints.size() < limit) hints.push_back(well_formed(read_hint(key.substr(1), value)));
    return hints.size() < limit;
  });
  return hints;
}

std::vector<Hint> Store::scan_hints(Variant variant, KeyView after, std::size_t limit) const {
  return state_->scan_hints(kHintTag, variant, after, limit);
}

std::vector<Hint> Store::scan_false_hints(Variant variant, KeyView after, std::size_t limit) const {
  return state_->scan_hints(kFalseHintTag, variant, after, limit);
}

}  // namespace sprouts
