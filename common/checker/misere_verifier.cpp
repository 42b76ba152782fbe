#include "common/checker/misere_verifier.h"

namespace sprouts::checker {
namespace {

constexpr std::uint64_t kMaxWork = 1'000'000;
constexpr std::size_t kBytesOfCachedKey = 200;

}  // namespace

MisereVerifier::MisereVerifier(const FactIndex& facts, const Replacements& replacements,
                               std::size_t cache_bytes)
    : facts_(facts), replacements_(replacements), cache_bytes_(cache_bytes) {
  child_.add(1);
  child_.end_region();
  find_lands(child_, false);
  one_move_ = lands_[0];
}

const std::string* MisereVerifier::key_of(const Position& position) {
  find_lands(position, false);
  return &join_lands();
}

// A position loses if it has a move and all its children win.
void MisereVerifier::verify(const Statement& fact, LineNumber line) {
  const bool loses = fact.kind == Statement::kIs;
  bool has_move = false;
  const bool visited_all = for_each_move(fact.position, [&](const Move& move) {
    has_move = true;
    play(fact.position, move, child_);
    const Knowledge known = look_up(child_, line);
    return loses ? known.is_not(0) : !known.is(0);
  });
  if (loses && !has_move) throw Refusal(Refusal::kUnproved, "a player who cannot move wins");
  if (loses && !visited_all) {
    throw Refusal(Refusal::kUnproved,
                  "no earlier line shows that the child " + write_position(simple_) + " wins");
  }
  if (!loses && has_move && visited_all) {
    throw Refusal(Refusal::kUnproved, "no earlier line shows that a child loses");
  }
}

bool MisereVerifier::settles(const Statement& claim) {
  const Knowledge known = look_up(claim.position, kAfterAllLines);
  return claim.kind == Statement::kIs ? known.is(0) : known.is_not(0);
}

void MisereVerifier::add_lemma(const Statement& lemma, Replacements& replacements) {
  find_lands(lemma.position, false);
  if (lands_.size() != 1) {
    throw Refusal(Refusal::kUnreadable, "the left side of a misere lemma must be one land");
  }
  const std::string left(lands_[0]);
  find_lands(lemma.right, false);
  replacements.try_emplace(left, lands_.begin(), lands_.end());
}

Knowledge MisereVerifier::look_up(const Position& position, LineNumber before) {
  find_lands(position, true);
  return join_lands().empty() ? Knowledge{-1, 1} : facts_.find(key_, before);
}

void MisereVerifier::find_lands(const Position& position, bool replace) {
  if (least_keys_.size() * kBytesOfCachedKey > cache_bytes_) least_keys_.clear();
  lands_.clear();
  simplifier_.simplify(position, simple_);
  for (const Regions& land : simplifier_.lands(simple_)) {
    const std::string& key = least_key(land);
    const auto lemma = replace ? replacements_.find(key) : replacements_.end();
    if (lemma == replacements_.end()) {
      lands_.emplace_back(key);
    } else {
      lands_.insert(lands_.end(), lemma->second.begin(), lemma->second.end());
    }
  }
}

// A sum is looked up as a whole, so each of its lands needs one key for all its spellings.
const std::string& MisereVerifier::least_key(const Regions& land) {
  const auto [entry, is_new] = least_keys_.try_emplace(speller_.spell(simple_, land));
  std::string& least = entry->second;
  if (!is_new) return least;
  least = speller_.key();
  const std::uint64_t limit = speller_.work() + kMaxWork;
  while (speller_.work() < limit && speller_.next()) least = std::min(least, speller_.key());
  return least;
}

// Two lands that each last exactly one move cancel. Each key follows its length.
const std::string& MisereVerifier::join_lands() {
  if (std::erase(lands_, one_move_) % 2 == 1) lands_.emplace_back(one_move_);
  std::ranges::sort(lands_);
  key_.clear();
  for (const std::string_view land : lands_) {
    key_.append(land.size() / 255, '\xff').append(1, static_cast<char>(land.size() % 255));
    key_.append(land);
  }
  return key_;
}

}  // namespace sprouts::checker
