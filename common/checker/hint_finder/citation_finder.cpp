#include "common/checker/hint_finder/citation_finder.h"

#include <cassert>

namespace sprouts::checker {
namespace {

// For one position. Only lemmas that grow it come near this.
constexpr int kMaxRewrittenForms = 20'000;
constexpr std::size_t kMaxSteps = 300;
// Lemmas may loop, as when one joins two spellings of a land. So a form this deep is noted before
// it is explored. Noting every form would slow the usual short way.
constexpr std::size_t kLoopDepth = 6;

bool is_one_move(const Position& position, int r) {
  return position.region(r).size() == 1 && position.region(r)[0] == 1;
}

// The value is a part of the key, so that a look-up touches no fact that it cannot use. Any exact
// value will do.
Hash fact_key(Hash colours, Value value) {
  return colours + (value.exact ? 0 : scatter(value.nimber));
}

}  // namespace

Hash FactKeys::of(const Position& written, Value value) {
  simplifier_.simplify(written, simple_);
  colours_.colour(simple_);
  return fact_key(colours_.hash(), value);
}

void CitationFinder::note_fact() {
  const Position& position = segment_.facts().back().position;
  Colouring& colours = fact_colours_.emplace_back(colour_memory_);
  colours.colour(position);
  colours.order_regions(position);
  facts_.add(fact_key(colours.hash(), segment_.facts().back().value),
             static_cast<int>(fact_colours_.size()) - 1);
  assert(fact_colours_.size() == segment_.facts().size());
}

void CitationFinder::note_lemma() {
  const Position& left = segment_.lemmas().back().sides[0];
  const int lemma = static_cast<int>(segment_.lemmas().size()) - 1;
  lemma_colours_.resize(lemma + 1);
  lemma_colours_[lemma].colour(left);
  lemma_colours_[lemma].order_regions(left);
  if (left.regions() == 2 && is_one_move(left, 0) && is_one_move(left, 1)) {
    cancellation_ = lemma;
    one_hash_ = lemma_colours_[lemma].region(0);
  } else if (std::ranges::none_of(left.corners(), is_connector)) {
    land_lemmas_.add(lemma_colours_[lemma].hash(), lemma);
  } else {
    expect(left.regions() <= GroupFilter::kMaxRegions,
           "the left side of a lemma has at most 8 regions");
    group_lemmas_.add(filter_.add(left), lemma);
  }
}

bool CitationFinder::find(const Position& position, Value wanted, int weight_limit, Effort effort,
                          std::vector<int>& hints) {
  wanted_ = wanted;
  weight_limit_ = weight_limit;
  effort_ = effort;
  forms_left_ = kMaxRewrittenForms;
  hints_ = &hints;
  steps_at_ = hints.size();
  hints.push_back(0);
  if (!dead_ends_.empty()) dead_ends_by_colours_ = {};
  dead_ends_.clear();
  if (forms_.empty()) forms_.emplace_back();
  forms_[0].position = &position;
  if (explore(0, 0)) return true;
  hints.resize(steps_at_);
  return false;
}

Residue CitationFinder::residue_of(const Position& position) {
  parts_.colours.colour(position);
  Residue sum;
  for (const Regions& land : parts_.splitter.lands(position)) {
    const auto [entry, is_new] = residues_.try_emplace(parts_.colours.hash(land));
    if (is_new) {
      land_.clear();
      for (const int r : land) land_.add_region(position, r, std::identity());
      // No fact has so little weight, so it goes on until no lemma applies.
      std::vector<int> unused;
      find(land_, Value(), 0, kFirstOrder, unused);
      for (int r = 0; r < last_form_->position->regions(); ++r) {
        const bool is_one = cancellation_ >= 0 && is_one_move(*last_form_->position, r);
        entry->second = entry->second + Residue{is_one ? 0 : last_form_->colours.region(r), is_one};
      }
    }
    sum = sum + entry->second;
  }
  return sum;
}

// The latest fact under this key that passes the test, or -1. Failing that it asks the supply.
template <typename Test>
int CitationFinder::find_fact(Hash key, Test test) {
  const int found = facts_.find(key, test);
  if (found >= 0 || !supply_) return found;
  const std::size_t known = fact_colours_.size();
  supply_(key);
  return fact_colours_.size() > known ? facts_.find(key, test) : -1;
}

bool CitationFinder::may_lose(Residue residue) {
  const Hash key = fact_key(residue.lands + (residue.has_one ? one_hash_ : 0), Value());
  return find_fact(key, [](int) { return true; }) >= 0;
}

bool CitationFinder::explore(std::size_t depth, int heap) {
  Form& form = forms_[depth];
  last_form_ = &form;
  const Position& position = *form.position;
  form.colours.colour(position);
  if (!dead_ends_.empty() && is_dead_end(form, heap)) return false;
  form.open_lands.clear();
  const std::size_t kept = hints_->size();
  if (misere_ ? cite_whole(form) : cite_lands(form, heap)) {
    (*hints_)[steps_at_] = static_cast<int>(depth);
    return true;
  }
  hints_->resize(kept);
  if (depth >= kLoopDepth) note_dead_end(form, heap);
  if (--forms_left_ > 0 && depth < kMaxSteps && position.corners().size() < kMostCorners &&
      rewrite(depth, heap)) {
    return true;
  }
  if (effort_ == kFirstOrder) forms_left_ = 0;
  if (forms_left_ > 0 && depth > 0 && depth < kLoopDepth) note_dead_end(form, heap);
  return false;
}

// Returns the fact that it has cited, or -1.
int CitationFinder::cite(Form& form, const Regions& regions, Value value) {
  const auto fits = [&](int index) {
    const Fact& fact = segment_.facts()[index];
    // The match would wait for each of these in turn.
    __builtin_prefetch(fact.position.corners().data());
    fact_colours_[index].prefetch();
    return fact.value.exact == value.exact && (value.exact || fact.value.nimber == value.nimber) &&
           fact.weight < weight_limit_ &&
           form.matcher.match_whole({fact.position, fact_colours_[index]},
                                    {*form.position, form.colours}, regions);
  };
  const int found = find_fact(fact_key(form.colours.hash(regions), value), fits);
  if (found < 0) return -1;
  hints_->push_back(found);
  form.matcher.add_hints(*hints_);
  return found;
}

bool CitationFinder::cite_lands(Form& form, int heap) {
  // Most children are one land with a "not" fact, and need not be split.
  list_regions(*form.position, form.open_regions);
  if (!wanted_.exact && cite(form, form.open_regions, {false, wanted_.nimber ^ heap}) >= 0)
    return true;
  for (const Regions& land : form.splitter.lands(*form.position)) {
    const int fact = cite(form, land, Value());
    if (fact < 0) form.open_lands.push_back(&land);
    if (fact >= 0) heap ^= segment_.facts()[fact].value.nimber;
  }
  if (form.open_lands.empty()) return Value{true, heap}.implies(wanted_);
  return !wanted_.exact && form.open_lands.size() == 1 &&
         cite(form, *form.open_lands[0], {false, wanted_.nimber ^ heap}) >= 0;
}

bool CitationFinder::cite_whole(Form& form) {
  if (form.position->regions() == 0) return !wanted_.exact;
  list_regions(*form.position, form.open_regions);
  if (weight_limit_ > 0 && cite(form, form.open_regions, wanted_) >= 0) return true;
  for (const Regions& land : form.splitter.lands(*form.position)) {
    if (effort_ == kFirstOrder && weight_limit_ > 0) {
      const Hash hash = form.colours.hash(land);
      const auto known = residues_.find(hash);
      if (known != residues_.end() && known->second.lands == hash) continue;
    }
    form.open_lands.push_back(&land);
  }
  return false;
}

// In the order that the solver takes: groups, then whole lands, then pairs of `1`.
bool CitationFinder::rewrite(std::size_t depth, int heap) {
  Form& form = forms_[depth];
  const auto try_all = [&](const HashChains& lemmas, Hash hash, const Regions& regions) {
    return lemmas.find(hash, [&](int lemma) { return apply(depth, heap, lemma, regions); }) >= 0;
  };
  Regions& open = form.open_regions;
  open.clear();
  for (const Regions* land : form.open_lands) open.insert(open.end(), land->begin(), land->end());
  bool found = false;
  form.groups.for_each(filter_, *form.position, open, [&](const Regions& group, Hash signature) {
    found = try_all(group_lemmas_, signature, group);
    return !found && forms_left_ > 0;
  });
  for (const Regions* land : form.open_lands) {
    found = found || try_all(land_lemmas_, form.colours.hash(*land), *land);
  }
  if (found || cancellation_ < 0) return found;
  std::erase_if(open, [&](int r) { return !is_one_move(*form.position, r); });
  if (open.size() < 2) return false;
  open.resize(2);
  return apply(depth, heap, cancellation_, open);
}

bool CitationFinder::apply(std::size_t depth, int heap, int lemma, const Regions& regions) {
  if (forms_left_ <= 0) return false;
  if (forms_.size() == depth + 1) forms_.emplace_back();
  Form& form = forms_[depth];
  Form& next = forms_[depth + 1];
  const Lemma& rule = segment_.lemmas()[lemma];
  const std::size_t kept = hints_->size();
  bool found = false;
  const auto go_on = [&] {
    step_.numbers.clear();
    step_.used = 0;
    form.matcher.add_hints(step_.numbers);
    placement_.begin(*form.position);
    placement_.lay(rule.sides[0], step_);
    placement_.replace(rule.sides[1], replaced_);
    simplifier_.simplify(replaced_, next.rewritten);
    next.position = &next.rewritten;
    hints_->push_back(lemma);
    hints_->insert(hints_->end(), step_.numbers.begin(), step_.numbers.end());
    found = explore(depth + 1, heap ^ rule.heap);
    if (!found) hints_->resize(kept);
    return found || --forms_left_ <= 0;
  };
  form.matcher.match_part({rule.sides[0], lemma_colours_[lemma]}, {*form.position, form.colours},
                          regions, std::ref(go_on));
  return found;
}

bool CitationFinder::is_dead_end(Form& form, int heap) {
  list_regions(*form.position, form.open_regions);
  return dead_ends_by_colours_.find(form.colours.hash(), [&](int index) {
    const DeadEnd& end = dead_ends_[index];
    return end.heap == heap &&
           form.matcher.match_whole({end.position, end.colours}, {*form.position, form.colours},
                                    form.open_regions);
  }) >= 0;
}

void CitationFinder::note_dead_end(const Form& form, int heap) {
  dead_ends_by_colours_.add(form.colours.hash(), static_cast<int>(dead_ends_.size()));
  dead_ends_.push_back({*form.position, form.colours, heap});
  dead_ends_.back().colours.order_regions(*form.position);
}

}  // namespace sprouts::checker
