// One couple with its children: a Tally, which holds the exact logic, and the MovePicker that feeds
// it. Every search goes through this pair, the master's too.
#pragma once

#include "common/guide/move_picker.h"

namespace sprouts {

class Expansion {
 public:
  // The games must outlive later calls. After Interrupted, from any call, it must be made anew.
  void expand(ModelledGames& games, KeyView land, Fingerprint fingerprint, Nimber heap,
              const FactTable& facts, Guidance guidance = {}) {
    assert(fingerprint == fingerprint_of(land));
    tally_.begin(fingerprint, heap, facts);
    picker_.pick_moves(tally_, games, land, fingerprint, facts, guidance);
  }
  // A root with the given children and no land of its own. It "has nimber 0" if all of them win.
  void assign(ModelledGames& games, std::span<const Sum> children, const FactTable& facts,
              Guidance guidance = {}) {
    tally_.begin(std::nullopt, 0, facts);
    picker_.pick_sums(tally_, games, children, facts, guidance);
  }
  // Drops the children that are now known to win, and moves sums on to their next step.
  void refresh(const FactTable& facts) {
    if (settled()) return;
    tally_.refresh(facts);
    picker_.update(tally_);
  }
  // The same, if only this has been found since.
  void learn(Fingerprint land, Knowledge knowledge) {
    if (settled()) return;
    tally_.learn(land, knowledge);
    picker_.update(tally_);
  }

  // All that this expansion has shown about its land. The caller records it.
  Knowledge knowledge() const { return tally_.knowledge(); }
  bool settled() const { return tally_.settled(); }
  // After assign: the index of a child that is known to lose.
  std::optional<std::size_t> losing_child() const { return tally_.losing_child(); }
  // Every land that the children mention, for look-ups.
  const ChildList& children() const { return tally_.list(); }
  // Appends those of the open children whose nimbers are not known.
  void list_open_lands(std::vector<Key>& lands) const {
    if (settled()) return;
    for (const std::uint32_t child : tally_.open_children())
      tally_.for_open_lands(child,
                            [&](std::size_t land) { lands.emplace_back(children().key(land)); });
  }

  // Never empty until settled(). Moves in the heap are options too.
  std::span<const Option> options() const { return picker_.options(); }
  float work_beyond_options() const { return picker_.work_beyond_options(); }
  std::size_t open_moves() const { return picker_.open_moves(); }
  void remember(std::size_t option, ProofNumbers numbers) { picker_.remember(option, numbers); }
  bool reconsider(std::size_t option, float spent) {
    return picker_.reconsider(tally_, option, spent);
  }
  void note_spent(float spent) { picker_.note_spent(tally_, spent); }
  std::vector<Analogy> analogies() const { return picker_.analogies(tally_); }
  void heed(std::span<const Analogy> analogies) { picker_.heed(tally_, analogies); }

  std::size_t memory_bytes() const { return tally_.memory_bytes() + picker_.memory_bytes(); }
  // Adds the look-ups of children since the last call.
  void count(Counters& counters) { tally_.count(counters); }

 private:
  Tally tally_;
  MovePicker picker_;
};

}  // namespace sprouts
