#include "master/run/warm_start.h"

#include <algorithm>

namespace sprouts {
namespace {

constexpr std::size_t kBatchRecords = 8192;
// A store of this many facts is sent within seconds, so their order does not matter.
constexpr std::uint64_t kMostUnsortedFacts = 3'000'000;
// A few saved facts in a hundred cost this much.
constexpr Effort kVeryCostly = 12;
// Reading this many records takes as long as sending one.
constexpr std::uint64_t kReadsPerSend = 4;

}  // namespace

TableUpdate table_update_of(std::span<const Hint> hints) {
  TableUpdate update;
  for (const Hint& hint : hints) {
    update.hints.add(FactView{hint.land, Knowledge::exactly(hint.nimber)});
  }
  return update;
}

WarmStart::WarmStart(Store& store, StoreThread& thread, Master& master, Generation horizon)
    : store_(store), thread_(thread), master_(master), horizon_(horizon), counts_(store.counts()) {}

void WarmStart::cover(std::span<const Key> lands) {
  const auto add = [&](Variant variant) {
    if (!covered_.insert(variant).second) return;
    const std::uint64_t facts = counts_.facts + counts_.partial_facts;
    const bool large = facts > std::min(room(), kMostUnsortedFacts);
    if (facts > 0) streams_.push_back({variant, large ? Pass::kCensus : Pass::kAll});
    if (counts_.hints > 0) streams_.push_back({variant, Pass::kHints});
  };
  for (const Key& land : lands) {
    if (variant_of(land) == Variant::kSurface) add(Variant::kPlane);
    add(variant_of(land));
  }
}

// Half of the smallest table, so that the search has room for what it finds.
std::uint64_t WarmStart::room() const {
  return std::ranges::min(master_.roster(), {}, &Member::fact_capacity).fact_capacity / 2;
}

bool WarmStart::advance(std::uint64_t records) {
  if (asked_) return true;
  if (streams_.empty() || sent_ >= room()) return false;
  if (std::max(sent_, read_ / kReadsPerSend) >= records) return false;
  if (!master_.has_room()) return true;
  asked_ = true;
  streams_.front().ample = sent_ + kBatchRecords < room() / 8;
  thread_.post([this, stream = streams_.front()]() mutable -> StoreThread::Reply {
    Batch batch = read(stream);
    return [this, stream, batch = std::move(batch)]() mutable {
      send(std::move(stream), std::move(batch));
    };
  });
  return true;
}

// In the store's thread.
WarmStart::Batch WarmStart::read(Stream& stream) const {
  if (stream.pass == Pass::kHints) {
    const std::vector<Hint> hints = store_.scan_hints(stream.variant, stream.after, kBatchRecords);
    if (!hints.empty()) stream.after = hints.back().land;
    return {hints.size(), table_update_of(hints)};
  }
  const std::vector<Fact> facts =
      store_.scan_facts_until(horizon_, stream.variant, stream.after, kBatchRecords);
  if (!facts.empty()) stream.after = facts.back().land;
  Batch batch{facts.size()};
  for (const Fact& fact : facts) {
    if (fact.knowledge.empty()) continue;
    bool wanted = stream.pass == Pass::kAll;
    if (stream.pass == Pass::kCostliest) wanted = stream.census.take(fact.effort);
    if (stream.pass == Pass::kCensus) {
      stream.census.count(fact.effort);
      wanted = stream.ample && fact.effort >= kVeryCostly;
    }
    if (wanted) batch.update.facts.add(fact);
  }
  return batch;
}

void WarmStart::send(Stream stream, Batch batch) {
  asked_ = false;
  streams_.pop_front();
  if (batch.read == 0) {
    if (stream.pass != Pass::kCensus) return;
    // Even if all fit: facts that the search saves meanwhile take the places of older ones.
    left_out_ = true;
    stream.census.trim(room() - std::min(room(), sent_));
    streams_.push_back({stream.variant, Pass::kCostliest, {}, stream.census});
    return;
  }
  streams_.push_back(std::move(stream));
  read_ += batch.read;
  const std::size_t count = batch.update.facts.size() + batch.update.hints.size();
  sent_ += count;
  if (count > 0) master_.send_update(std::move(batch.update));
}

}  // namespace sprouts
