#include "master/play/proof/proof.h"

#include <algorithm>

#include "master/play/proof/parts.h"

namespace sprouts::proof {
namespace {

Fingerprint fingerprint_of_sum(const std::vector<Key>& lands) {
  std::string joined;
  for (const Key& land : lands) joined += std::to_string(land.size()) + ':' + land;
  return fingerprint_of(joined);
}

}  // namespace

void Proof::add_fact(const Position& position, Said said) {
  std::vector<Key> lands = plain_lands(position);
  while (claim.play == Play::kMisere && cancel_single_moves(lands)) {
  }
  entries_.push_back({fingerprint_of_sum(lands), said});
}

void Proof::finish() { std::ranges::sort(entries_, {}, &Entry::fingerprint); }

Said Proof::find(const std::vector<Key>& lands) const {
  Said said;
  const Fingerprint wanted = fingerprint_of_sum(lands);
  for (auto entry = std::ranges::lower_bound(entries_, wanted, {}, &Entry::fingerprint);
       entry != entries_.end() && entry->fingerprint == wanted; ++entry)
    said.merge(entry->said);
  return said;
}

}  // namespace sprouts::proof
