#include "common/checker/hint_finder/hint_finder.h"

#include "common/checker/hint_finder/spelling.h"

namespace sprouts::checker {

HintFinder::HintFinder(bool misere, std::size_t lemma_bytes, std::ostream* hinted,
                       FactSupply supply)
    : misere_(misere),
      hinted_(hinted),
      segment_(misere, *this),
      citations_(misere, segment_, std::move(supply)),
      lemma_steps_(
          misere, lemma_bytes, segment_,
          [this](std::string_view text, std::vector<int> numbers) {
            hints = {std::move(numbers)};
            submit(text, Line(text, misere_));
          },
          [this](std::string_view text) { add(text); }) {
  if (hinted_ != nullptr) *hinted_ << "segment\n";
}

void HintFinder::give(std::string_view text) {
  Line line(text, misere_);
  assert(line.given);
  line.advice = {};
  has_given_ = true;
  submit(text, line);
  line.kind == Line::kFact ? citations_.note_fact() : citations_.note_lemma();
}

void HintFinder::add(std::string_view text) {
  if (text.starts_with("given ")) return give(text);
  const Line line(text, misere_);
  hints.numbers.clear();
  hints.used = 0;
  thorough_ = false;
  if (line.kind == Line::kClaim) {
    submit(text, line);
  } else if (line.kind == Line::kFact) {
    add_fact(text, line);
  } else {
    require(!has_given_, "a lemma may not be proved after a given line");
    lemma_steps_.prove(line);
  }
  if (line.kind == Line::kFact) citations_.note_fact();
  if (line.kind == Line::kLemma) citations_.note_lemma();
}

void HintFinder::add_fact(std::string_view text, const Line& line) {
  try {
    submit(text, line);
  } catch (const Refusal&) {
    // A "not" fact may have been found for a child that is needed for a smaller nimber. In misère
    // play the move may have been guessed wrong.
    if (misere_ ? line.value.exact : !line.value.exact || line.value.nimber == 0) throw;
    hints = {};
    thorough_ = true;
    submit(text, line);
    thorough_ = false;
  }
}

// The line's advice, or else the first move whose result is shown to have the value.
void HintFinder::look_for_move(const Line& line, const Position& written) {
  if (!line.advice.empty()) return add_move_hints(written, line.advice, hints.numbers);
  if (misere_ && !thorough_ && guesser_.guess(line.left, hints.numbers)) return;
  simplifier_.simplify(written, simple_);
  const int weight = weight_of(simple_);
  for (const auto effort : {CitationFinder::kFirstOrder, CitationFinder::kAllOrders}) {
    const bool none = for_each_move(written, [&](const Move& move) {
      play(written, move, child_);
      simplifier_.simplify(child_, simple_);
      spare_hints_.clear();
      if (!citations_.find(simple_, {true, line.value.nimber}, weight, effort, spare_hints_)) {
        return true;
      }
      add_move_hints(written, move, hints.numbers);
      return false;
    });
    if (!none) return;
  }
  throw Refusal(Refusal::kUnproved,
                "no earlier line with fewer lives shows that a child " +
                    (misere_ ? "loses" : "has nimber " + std::to_string(line.value.nimber)));
}

void HintFinder::look_at(const Position& position, Value wanted, int weight_limit) {
  const auto find = [&](Value value) {
    return citations_.find(position, value, weight_limit, CitationFinder::kAllOrders,
                           hints.numbers);
  };
  for (int smaller = 0; thorough_ && smaller < wanted.nimber; ++smaller) {
    if (find({true, smaller})) return;
  }
  if (misere_ &&
      citations_.find(position, wanted, weight_limit, CitationFinder::kFirstOrder, hints.numbers))
    return;
  if (find(wanted)) return;
  const std::string nimber = "nimber " + std::to_string(wanted.nimber);
  throw Refusal(Refusal::kUnproved,
                "no earlier line with fewer lives shows that " + write_position(position) +
                    (misere_ ? (wanted.exact ? " loses" : " wins")
                             : (wanted.exact ? " has " : " does not have ") + nimber));
}

void HintFinder::submit(std::string_view text, const Line& line) {
  constexpr std::size_t kLineBytes = 300;
  constexpr std::size_t kCharacterBytes = 12;
  segment_.add(line);
  bytes_ += kLineBytes + kCharacterBytes * line.subject.size();
  if (hinted_ == nullptr) return;
  hinted_line_ = take_until(text, " ; ");
  if (!line.given && !hints.numbers.empty()) {
    hinted_line_ += " ;";
    for (const int number : hints.numbers) (hinted_line_ += ' ') += std::to_string(number);
  }
  require(static_cast<bool>(*hinted_ << hinted_line_ << '\n'), "cannot write the hints",
          Refusal::kStorage);
}

}  // namespace sprouts::checker
