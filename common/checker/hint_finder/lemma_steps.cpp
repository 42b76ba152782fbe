#include "common/checker/hint_finder/lemma_steps.h"

#include "common/checker/hint_finder/make_room.h"
#include "common/checker/hint_finder/spelling.h"

namespace sprouts::checker {
namespace {

constexpr std::size_t kStepBytes = 600;

}  // namespace

void check_lemma_text(const Line& lemma) {
  constexpr int kMostLives = 36;  // So every hint fits in a byte.
  Position written;
  Position simple;
  for (const std::string_view side : {lemma.right, lemma.left}) {
    read_position(side, true, written);
    Simplifier().simplify(written, simple);
    expect(simple.corners().size() <= 2 * kMostLives && weight_of(simple) <= 2 * kMostLives,
           "a side of a lemma has at most 36 lives");
  }
  expect(simple.regions() <= GroupFilter::kMaxRegions ||
             std::ranges::none_of(simple.corners(), is_connector),
         "the left side of a lemma has at most 8 regions");
}

LemmaSteps::LemmaSteps(bool misere, std::size_t max_bytes, const Segment& segment,
                       AddLemma add_lemma, AddFact add_fact)
    : misere_(misere),
      segment_(segment),
      add_lemma_(std::move(add_lemma)),
      add_fact_(std::move(add_fact)),
      bytes_left_(max_bytes),
      groups_(misere, max_bytes) {}

// What is known of groups is kept for the next lemma, while there is room.
void LemmaSteps::prove(const Line& lemma) {
  check_lemma_text(lemma);
  const bool fresh = !std::exchange(used_, true);
  try {
    add_steps(lemma);
  } catch (const GroupClasses::NoRoom&) {
    if (fresh) throw;
    groups_ = GroupClasses(misere_, bytes_left_);
    lemmas_.clear();
    outcomes_.clear();
    add_steps(lemma);
  }
}

void LemmaSteps::note_step() {
  groups_.spend(kStepBytes);
  bytes_left_ -= kStepBytes;
}

void LemmaSteps::add_steps(const Line& lemma) {
  std::array<Position, 2> simple;
  std::array<Spelling, 2> sides;
  for (const int s : {0, 1}) {
    Position written;
    read_position(s == 0 ? lemma.left : lemma.right, true, written);
    Simplifier().simplify(written, simple[s]);
    sides[s] = groups_.find(written);
  }
  const GroupClasses::Worth left = groups_[sides[0].group].worth;
  const GroupClasses::Worth right = groups_[sides[1].group].worth;
  require(left.model == right.model && (left.heap ^ right.heap) == lemma.value.nimber,
          "the two sides of the lemma do not match");
  std::vector<int> hints;
  if (simple[0] != simple[1]) {
    hints.push_back(0);
    match(sides[0], sides[1], hints);
  }
  add_lemma_(lemma.subject, std::move(hints));
}

void LemmaSteps::match(const Spelling& one, const Spelling& other, std::vector<int>& hints) {
  for (const Spelling* side : {&one, &other}) cite(*side, one.group == other.group, hints);
}

void LemmaSteps::cite(const Spelling& spelling, bool trivial, std::vector<int>& hints) {
  hints.push_back(lemma_for(spelling.group, trivial));
  groups_.add_hints(spelling.placement, hints);
}

int LemmaSteps::lemma_for(int id, bool trivial) {
  const GroupClasses::Group& group = groups_[id];
  trivial = trivial || group.worth.model == id;
  make_room(lemmas_, id + 1);
  if (const int known = lemmas_[id][trivial ? 1 : 0]; known > 0) return known - 1;
  note_step();
  const GroupClasses::Worth worth = trivial ? GroupClasses::Worth{id} : group.worth;
  add_lemma_("lemma " + group.text + " = " + groups_[worth.model].text +
                 (worth.heap == 0 ? "" : " + *" + std::to_string(worth.heap)),
             trivial ? std::vector<int>() : round_of(id));
  return (lemmas_[id][trivial ? 1 : 0] = static_cast<int>(segment_.lemmas().size())) - 1;
}

// In the order of Segment::prove_lemma. GroupClasses has found that every answer exists.
std::vector<int> LemmaSteps::round_of(int id) {
  const GroupClasses::Group& group = groups_[id];
  const GroupClasses::Worth like = group.worth;
  const GroupClasses::Group& model = groups_[like.model];
  const Spelling whole_model = groups_.find(model.position);
  std::vector<int> hints{1};
  for (std::size_t c = 0; c < group.erasures.size(); ++c) {
    match(group.erasures[c].result, model.erasures[c].result, hints);
  }
  for (const int side : {id, like.model}) {
    for (const Option& move : groups_[side].moves) {
      const GroupClasses::Worth result = groups_.worth(move);
      if (const Option* answer = groups_.move_to(side == id ? like.model : id, move.label,
                                                 {result.model, result.heap ^ like.heap})) {
        hints.push_back(0);
        groups_.add_hints(answer->move, hints);
        match(move.result, answer->result, hints);
      } else if (result.model == like.model && result.heap < like.heap) {
        hints.insert(hints.end(), {2, result.heap});
        match(move.result, whole_model, hints);
      } else {
        const Option& second = *groups_.move_to(move.result.group, 0, like);
        hints.push_back(1);
        cite(move.result, true, hints);
        groups_.add_hints(second.move, hints);
        match(second.result, whole_model, hints);
      }
    }
  }
  for (int heap = 0; heap < like.heap; ++heap) {
    const Option& move = *groups_.move_to(id, 0, {like.model, heap});
    groups_.add_hints(move.move, hints);
    match(move.result, whole_model, hints);
  }
  if (misere_ && model.moves.empty()) add_outcome(id);
  return hints;
}

// The facts that prove the misère outcome of a small position.
void LemmaSteps::add_outcome(int id) {
  const GroupClasses::Group& group = groups_[id];
  if (group.moves.empty() || !outcomes_.insert(id).second) return;
  note_step();
  for (const Option& move : group.moves) {
    if (group.wins && groups_[move.result.group].wins) continue;
    add_outcome(move.result.group);
    if (group.wins) break;
  }
  add_fact_(group.text + (group.wins ? " W" : " L"));
}

}  // namespace sprouts::checker
