// A store's facts.
#include <algorithm>

#include "common/base/quick_math.h"
#include "common/game/games.h"
#include "common/game/notation.h"
#include "master/store/store_state.h"

namespace sprouts {

using namespace store_format;

namespace {

// All that one put knows about a land, beside what was stored.
struct Update {
  KeyView land;
  Knowledge knowledge;
  Effort effort = 0;
  Knowledge stored;
  Generation outcome_since = kLastGeneration;
  std::string bytes = {};

  void merge(const Fact& fact) {
    if (knowledge.contradicts(fact.knowledge)) {
      throw Failure(ExitCode::kInternal, "two facts contradict each other: " + land_text(land) +
                                             " " + knowledge_text(land, fact.knowledge) +
                                             ", and also " + knowledge_text(land, knowledge) +
                                             ". The later one was not stored");
    }
    knowledge = knowledge.merged(fact.knowledge);
    effort = std::max(effort, fact.effort);
  }
};

// One for each land, in key order, which RocksDB takes fastest.
std::vector<Update> updates_of(std::span<const Fact> facts) {
  std::vector<const Fact*> order;
  order.reserve(facts.size());
  for (const Fact& fact : facts) {
    if (!is_land(fact.land) || !fact.knowledge.well_formed()) {
      throw Failure(ExitCode::kInternal, "a malformed fact was about to be stored");
    }
    if (!fact.knowledge.empty()) order.push_back(&fact);
  }
  std::ranges::sort(order, [](const Fact* a, const Fact* b) { return a->land < b->land; });
  std::vector<Update> updates;
  updates.reserve(order.size());
  for (const Fact* fact : order) {
    if (updates.empty() || updates.back().land != fact->land)
      updates.emplace_back().land = fact->land;
    updates.back().merge(*fact);
  }
  return updates;
}

}  // namespace

std::string land_text(KeyView land) {
  try {
    return to_text(Games(std::size_t{1} << 20).decode(land));
  } catch (const Failure&) {
    return "a land with an unreadable key";
  }
}

std::string knowledge_text(KeyView land, Knowledge knowledge) {
  if (variant_of(land) == Variant::kMisere) {
    return knowledge.is(0) ? "loses in misere play" : "wins in misere play";
  }
  if (knowledge.exact()) return "has nimber " + std::to_string(knowledge.least());
  std::string values;
  for (Nimber value = 0; value < kNimberLimit; ++value) {
    if (knowledge.is_not(value)) values += (values.empty() ? "" : ", ") + std::to_string(value);
  }
  return "has a nimber other than " + values;
}

void Store::begin_generation() {
  constexpr float kGenerationsPerDoubling = 6;
  const StoreCounts now = counts();
  const float doublings = quick_log2(static_cast<float>(1 + now.facts + now.partial_facts));
  state_->generation = static_cast<Generation>(
      std::min<float>(kGenerationsPerDoubling * doublings, kLastGeneration));
}

Generation Store::horizon_of(const Sum& sum, bool nimber) const {
  const bool by_outcome = !nimber && sum.lands.size() == 1 && sum.heap == 0;
  Generation latest = 0;
  for (const Key& land : sum.lands) {
    const auto value = state_->database->get(land);
    if (!value) return kLastGeneration;
    const Generations own = generations_in(*value);
    latest = std::max(latest, by_outcome ? own.outcome : own.fact);
  }
  return latest < state_->generation ? latest : kLastGeneration;
}

std::size_t Store::put(std::span<const Fact> facts, Generation horizon) {
  State& state = *state_;
  std::vector<Update> updates = updates_of(facts);
  std::vector<std::string_view> lands;
  lands.reserve(updates.size());
  for (const Update& update : updates) lands.push_back(update.land);

  State::Batch batch;
  batch.changes.reserve(updates.size() + 1);
  std::unique_lock lock(state.write_mutex);
  state.database->get_many(lands, [&](std::size_t i, std::string_view value) {
    const Fact stored = state.well_formed(read_fact(lands[i], value));
    updates[i].stored = stored.knowledge;
    if (stored.knowledge.settles(0)) updates[i].outcome_since = generations_in(value).outcome;
    updates[i].merge(stored);
  });
  batch.counts = state.counts;
  const Generation now = std::min(horizon, state.generation.load());
  std::vector<Fact> news;
  for (Update& update : updates) {
    if (update.knowledge == update.stored) continue;
    update.bytes =
        fact_bytes(update.knowledge, update.effort, {now, std::min(now, update.outcome_since)});
    batch.changes.push_back(
        {update.land, std::string_view(update.bytes.data(), update.bytes.size())});
    if (!update.stored.empty()) --batch.counts.partial_facts;
    count_fact(update.land, update.knowledge, batch.counts);
    if (state.counts.hints > 0) news.push_back({Key(update.land), update.knowledge, 0});
  }
  const std::size_t learned = batch.changes.size();
  state.judge_hints(news, batch);
  state.commit(batch);
  lock.unlock();
  state.report_refuted(batch);
  return learned;
}

Knowledge Store::find(KeyView land) const {
  const auto value = state_->database->get(land);
  return value ? state_->well_formed(read_fact(land, *value)).knowledge : Knowledge();
}

std::vector<Fact> Store::look_up(std::span<const Key> lands, Generation horizon) const {
  std::vector<std::string_view> keys(lands.begin(), lands.end());
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::vector<Fact> facts;
  state_->database->get_many(keys, [&](std::size_t i, std::string_view value) {
    if (generations_in(value).fact <= horizon)
      facts.push_back(state_->well_formed(read_fact(keys[i], value)));
  });
  return facts;
}

std::vector<Fact> Store::scan_facts_until(Generation horizon, Variant variant, KeyView after,
                                          std::size_t limit) const {
  std::vector<Fact> facts;
  const std::string prefix(1, static_cast<char>(variant));
  state_->database->scan(prefix, Key(after) + '\0', [&](auto land, auto value) {
    if (facts.size() == limit) return false;
    facts.push_back(generations_in(value).fact <= horizon
                        ? state_->well_formed(read_fact(land, value))
                        : Fact{Key(land), {}});
    return facts.size() < limit;
  });
  return facts;
}

}  // namespace sprouts
