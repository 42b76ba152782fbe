#include "master/split/proof_forecast.h"

#include <algorithm>
#include <map>
#include <queue>

#include "common/host/work_guard.h"
#include "common/search/expansion.h"
#include "master/store/stored_steering.h"

namespace sprouts {
namespace {

// A reply that the proof has already is this much cheaper than it looks.
constexpr float kReuse = 4;

class Forecaster {
 public:
  Forecaster(StoreView& view, const SearchTree& tree, const std::string& target) : view_(view) {
    std::vector<std::uint64_t> marks;
    for (const SteeredReply& reply : steering_of(view.store(), target)) {
      const Sum sum =
          view.games().encode(read_position(reply.position), read_label(target)->second);
      marks.push_back(Steering::mark(sum, reply.first));
    }
    steering_.set(marks);
    std::vector<const TreeRow*> path;
    for (const TreeRow& row : tree) {
      path.resize(static_cast<std::size_t>(row.depth));
      if (!path.empty() && row.outcome == Outcome::kUnknown &&
          2 * row.expansions > path.back()->expansions)
        tried_.try_emplace(name_of(view.folded(path.back()->sum), false), row.sum.lands.at(0));
      path.push_back(&row);
    }
    claim(view.folded(tree.at(0).sum), tree[0].looks_lost);
    largest_.emplace(claims_[0].size, 0);
  }

  std::vector<Claim> run(std::size_t budget) && {
    for (; budget > 0 && !largest_.empty(); --budget) {
      const std::size_t index = largest_.top().second;
      largest_.pop();
      const Claim taken = claims_[index];
      const std::size_t first_new = claims_.size();
      std::vector<std::size_t> needs =
          taken.sum.lands.size() > 1 ? needs_of_sum(taken) : needs_of_couple(taken);
      share_out(taken.size, first_new);
      claims_[index].needs = std::move(needs);
      claims_[index].expanded = true;
      claims_[index].is_bet = taken.sum.lands.size() > 1 ||
                              (!taken.loses && !tried_.contains(name_of(taken.sum, false)));
      WorkGuard::note_work(100'000, claims_.size());
    }
    return std::move(claims_);
  }

 private:
  using Name = std::tuple<std::vector<Key>, Nimber, bool>;

  static Name name_of(const Sum& sum, bool loses) { return {sum.lands, sum.heap, loses}; }

  // Among the claims from `first` on. Left to themselves, the guesses below one wrong reply would
  // grow until nothing else counted.
  void share_out(double size, std::size_t first) {
    double all = 0;
    for (const Claim& need : std::span(claims_).subspan(first)) all += need.size;
    for (std::size_t index = first; index < claims_.size(); ++index) {
      claims_[index].size *= std::min(1.0, size / all);
      largest_.emplace(claims_[index].size, index);
    }
  }

  std::size_t claim(const Sum& sum, bool loses) {
    assert(!sum.lands.empty());
    const auto [entry, is_new] = indices_.try_emplace(name_of(sum, loses), claims_.size());
    if (!is_new) return entry->second;
    double size = 0;
    for (const Key& land : sum.lands) {
      const bool alone = sum.lands.size() == 1;
      const Difficulty guess = view_.guess(land, alone ? sum.heap : kAnyHeap);
      size += loses || !alone ? guess.lose : guess.win;
    }
    claims_.push_back({sum, loses, size});
    return entry->second;
  }

  // As in the search: the nimbers of all lands but the hardest, and then that one beside their sum.
  std::vector<std::size_t> needs_of_sum(const Claim& whole) {
    std::vector<Key> lands = whole.sum.lands;
    std::ranges::stable_sort(lands, {},
                             [&](const Key& land) { return view_.guess(land, kAnyHeap).lose; });
    std::vector<std::size_t> needs;
    Nimber heap = whole.sum.heap;
    for (const Key& land : std::span(lands).first(lands.size() - 1)) {
      NimberChances chances = view_.guess(land, kAnyHeap).nimbers;
      const Knowledge known = view_.store().find(land);
      for (Nimber nimber = 0; nimber < kGuessedNimbers; ++nimber) {
        if (known.is_not(nimber)) chances[nimber] = 0;
      }
      const auto likeliest =
          static_cast<Nimber>(std::ranges::max_element(chances) - chances.begin());
      needs.push_back(claim({{land}, likeliest}, true));
      heap ^= likeliest;
    }
    const Sum rest{{lands.back()}, heap};
    if (view_.outcome(rest) == Outcome::kUnknown) needs.push_back(claim(rest, whole.loses));
    return needs;
  }

  std::vector<std::size_t> needs_of_couple(const Claim& couple) {
    std::vector<Sum> open;
    std::vector<int> ranks;
    for (const Sum& child : view_.children(couple.sum)) {
      Sum rest = view_.folded(child);
      const Outcome outcome = view_.outcome(rest);
      if (outcome == Outcome::kLoss) return {};
      if (outcome != Outcome::kUnknown) continue;
      const int rank = steering_.rank(Steering::name_of(child));
      ranks.push_back(rank != Steering::kUsual ? rank : steering_.rank(Steering::name_of(rest)));
      open.push_back(std::move(rest));
    }
    if (open.empty()) return {};
    if (!couple.loses) {
      const std::size_t reply = reply_among(open, ranks, couple.sum);
      if (ranks[reply] == Steering::kFirst)
        tried_[name_of(couple.sum, false)] = open[reply].lands.at(0);
      return {claim(open[reply], true)};
    }
    std::vector<std::size_t> needs;
    for (const Sum& child : open) needs.push_back(claim(child, false));
    std::ranges::sort(needs);
    needs.erase(std::unique(needs.begin(), needs.end()), needs.end());
    return needs;
  }

  std::size_t reply_among(const std::vector<Sum>& open, std::span<const int> ranks,
                          const Sum& parent) {
    expansion_.assign(view_.games(), open, no_facts_);
    const std::span<const Option> options = expansion_.options();
    assert(options.size() == open.size());
    const auto tried = tried_.find(name_of(parent, false));
    std::vector<std::tuple<int, bool, float>> costs;
    for (std::size_t index = 0; index < open.size(); ++index) {
      const float cost = options[index].child_numbers(options[index].initial).lose;
      costs.emplace_back(
          ranks[index],
          tried == tried_.end() || std::ranges::count(open[index].lands, tried->second) == 0,
          indices_.contains(name_of(open[index], true)) ? cost / kReuse : cost);
    }
    return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
  }

  StoreView& view_;
  const FactTable no_facts_{std::size_t{1} << 16};
  Expansion expansion_;
  Steering steering_;
  // A land of the reply that the search is well into, or is steered to.
  std::map<Name, Key> tried_;
  std::vector<Claim> claims_;
  std::map<Name, std::size_t> indices_;
  std::priority_queue<std::pair<double, std::size_t>> largest_;
};

}  // namespace

std::vector<Claim> forecast_proof(StoreView& view, const std::string& target,
                                  const SearchTree& tree, std::size_t budget) {
  return Forecaster(view, tree, target).run(budget);
}

}  // namespace sprouts
