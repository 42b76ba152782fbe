// Misère play: facts about the outcomes of whole positions, since nothing adds up here.
#pragma once

#include <unordered_map>

#include "common/checker/fact_index.h"
#include "common/checker/simplifier.h"
#include "common/checker/speller.h"
#include "common/checker/verifier.h"

namespace sprouts::checker {

// The lemmas of a misère certificate: from the key of a land to those of the lands that replace it.
using Replacements = std::unordered_map<std::string, std::vector<std::string>>;

class MisereVerifier final : public Verifier {
 public:
  MisereVerifier(const FactIndex& facts, const Replacements& replacements, std::size_t cache_bytes);

  const std::string* key_of(const Position& position) override;
  void verify(const Statement& fact, LineNumber line) override;
  bool settles(const Statement& claim) override;

  void add_lemma(const Statement& lemma, Replacements& replacements);

 private:
  Knowledge look_up(const Position& position, LineNumber before);
  void find_lands(const Position& position, bool replace);
  const std::string& least_key(const Regions& land);
  const std::string& join_lands();

  const FactIndex& facts_;
  const Replacements& replacements_;
  std::size_t cache_bytes_;
  Simplifier simplifier_;
  Speller speller_;
  Position child_;
  Position simple_;
  std::unordered_map<std::string, std::string> least_keys_;
  std::vector<std::string_view> lands_;  // Into least_keys_ and replacements_.
  std::string one_move_;                 // The key of the land `1`.
  std::string key_;
};

}  // namespace sprouts::checker
