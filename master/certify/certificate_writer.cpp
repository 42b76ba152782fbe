#include "master/certify/certificate_writer.h"

#include "common/game/notation.h"
#include "common/game/quick_math.h"

namespace sprouts {
namespace {

[[noreturn]] void refuse_false_fact(const Position& land) {
  throw Failure(ExitCode::kInternal, "a fact about " + to_text(land) + " contradicts its children");
}

}  // namespace

class CertificateWriter::Level {
 public:
  explicit Level(CertificateWriter& writer)
      : depth_(writer.depth_),
        list_(depth_ < writer.lists_.size() ? writer.lists_[depth_]
                                            : writer.lists_.emplace_back()) {
    ++depth_;
    list_.clear();
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

  ChildList& list() const { return list_; }

 private:
  std::size_t& depth_;
  ChildList& list_;
};

CertificateWriter::CertificateWriter(ProofSource& source, std::size_t memory_bytes,
                                     std::function<void(std::string_view)> write_line)
    : source_(source),
      write_line_(std::move(write_line)),
      mover_(std::make_unique<plane::PlaneGame>(memory_bytes / 8, plane::standard_rules())),
      reader_(std::make_unique<plane::PlaneGame>(memory_bytes / 8,
                                                 std::span<const std::string_view>())),
      written_(memory_bytes / 4 * 3) {}

void CertificateWriter::write_line(std::string_view line) {
  write_line_(line);
  ++summary_.lines;
}

void CertificateWriter::write_new_lemmas() {
  for (const std::size_t rule : std::span(mover_->rules_in_use()).subspan(lemmas_written_)) {
    write_line("lemma " + std::string(plane::standard_rules()[rule]));
    ++lemmas_written_;
  }
}

void CertificateWriter::write_fact(KeyView land, Fingerprint fingerprint, Knowledge knowledge,
                                   const std::string& rest, std::uint64_t lines_before) {
  write_new_lemmas();
  write_line(to_text(reader_->decode(land)) + rest);
  written_.add(fingerprint, knowledge, effort_of(summary_.lines - lines_before));
  if (written_.wants_to_grow()) written_.grow();
}

Nimber CertificateWriter::nimber_of(KeyView land, Fingerprint fingerprint) {
  Knowledge known = source_.known(fingerprint);
  while (!known.exact()) known = known.merged(source_.solve({Key(land), known.least()}));
  return known.least();
}

std::optional<Nimber> CertificateWriter::written_value(const ChildList& list,
                                                       const Child& child) const {
  Nimber value = child.heap;
  for (const Land& land : list.lands(child)) {
    const Knowledge written = written_.find(land.fingerprint);
    if (!written.exact()) return std::nullopt;
    value ^= written.least();
  }
  return value;
}

// Among the children known to have that nimber, the one that should add least to the proof.
std::optional<std::size_t> CertificateWriter::cheapest_known(const ChildList& list, Nimber nimber) {
  for (const Land& land : list.lands()) source_.prefetch(land.fingerprint);
  std::optional<std::size_t> cheapest;
  float least_cost = 0;
  for (std::size_t index = 0; index < list.children().size(); ++index) {
    const Child& child = list.children()[index];
    Nimber value = child.heap;
    const bool exact = std::ranges::all_of(list.lands(child), [&](const Land& land) {
      const Knowledge known =
          source_.known(land.fingerprint).merged(written_.find(land.fingerprint));
      value ^= known.least();
      return known.exact();
    });
    if (!exact || value != nimber) continue;
    float cost = 0;
    for (const Land& land : list.lands(child)) {
      if (written_.find(land.fingerprint).exact()) continue;
      const Difficulty guess =
          reader_->difficulty(list.key(land), source_.known(land.fingerprint).least());
      cost += guess.lose * quick_exp2(guess.rarity);
    }
    if (!cheapest || cost < least_cost) {
      cheapest = index;
      least_cost = cost;
    }
  }
  return cheapest;
}

std::optional<std::size_t> CertificateWriter::choose_reply(const ChildList& list, Nimber nimber,
                                                           bool may_give_up) {
  std::optional<std::size_t> reply = cheapest_known(list, nimber);
  if (!reply && source_.fetch(list)) reply = cheapest_known(list, nimber);
  if (reply || may_give_up) return reply;
  std::vector<Sum> sums;
  for (const Child& child : list.children()) {
    sums.push_back(list.sum(child));
    sums.back().heap ^= nimber;
  }
  return source_.find_losing(sums);
}

Nimber CertificateWriter::prove_sum(const ChildList& list, const Child& child) {
  Nimber value = child.heap;
  for (const Land& land : list.lands(child))
    value ^= prove_nimber(list.key(land), land.fingerprint);
  return value;
}

Nimber CertificateWriter::prove_nimber(KeyView land, Fingerprint fingerprint) {
  if (const Knowledge written = written_.find(fingerprint); written.exact()) return written.least();
  const std::uint64_t lines_before = summary_.lines;
  const Nimber nimber = nimber_of(land, fingerprint);
  const Level level(*this);
  ChildList& list = level.list();
  mover_->list_moves(land, list);
  for (const Land& part : list.lands()) {
    written_.prefetch(part.fingerprint);
  }
  for (const Child& child : list.children()) prove_sum_other_than(list, child, nimber);
  for (Nimber smaller = 0; smaller < nimber; ++smaller) {
    const std::optional<std::size_t> reply = choose_reply(list, smaller, false);
    if (!reply || prove_sum(list, list.children()[*reply]) != smaller)
      refuse_false_fact(reader_->decode(land));
  }
  write_fact(land, fingerprint, Knowledge::exactly(nimber), ' ' + std::to_string(nimber),
             lines_before);
  ++summary_.nimbers;
  return nimber;
}

// All lands but one need their nimbers. The one spared is the one whose nimber would cost most.
void CertificateWriter::prove_sum_other_than(const ChildList& list, const Child& child,
                                             Nimber nimber) {
  const Land* spared = nullptr;
  const auto cost = [&](const Land& land) {
    return std::pair(!source_.known(land.fingerprint).exact(),
                     reader_->difficulty(list.key(land), 0).lose);
  };
  for (const Land& land : list.lands(child)) {
    if (child.land_count > 1 && written_.find(land.fingerprint).exact()) continue;
    if (spared == nullptr || cost(land) > cost(*spared)) spared = &land;
  }
  Nimber heap = nimber ^ child.heap;
  for (const Land& land : list.lands(child)) {
    if (&land != spared) heap ^= prove_nimber(list.key(land), land.fingerprint);
  }
  if (spared != nullptr) {
    prove_other_than(list.key(*spared), spared->fingerprint, heap);
  } else if (heap == 0) {
    throw Failure(ExitCode::kInternal,
                  "a stored nimber is also that of one of the land's children");
  }
}

void CertificateWriter::prove_other_than(KeyView land, Fingerprint fingerprint, Nimber nimber) {
  if (written_.find(fingerprint).is_not(nimber)) return;
  const std::uint64_t lines_before = summary_.lines;
  const Level level(*this);
  ChildList& list = level.list();
  std::optional<std::size_t> reply;
  mover_->begin_moves(land);
  for (std::size_t seen = 0; nimber < kNimberLimit && !reply && mover_->next_moves(list);) {
    for (; !reply && seen < list.children().size(); ++seen) {
      if (written_value(list, list.children()[seen]) == nimber) reply = seen;
    }
  }
  if (!reply && nimber < kNimberLimit) reply = cheapest_known(list, nimber);
  if (!reply && nimber < kNimberLimit) {
    // A smaller nimber needs no such reply, and there may be none.
    const Knowledge known = source_.solve({Key(land), nimber});
    reply = choose_reply(list, nimber, known.exact() && known.least() < nimber);
  }
  if (!reply) {
    if (prove_nimber(land, fingerprint) == nimber) refuse_false_fact(reader_->decode(land));
    return;
  }
  const std::string rest = " !" + std::to_string(nimber) + ' ' + mover_->describe_move(*reply);
  mover_->note_refutation(*reply);
  if (prove_sum(list, list.children()[*reply]) != nimber) refuse_false_fact(reader_->decode(land));
  write_fact(land, fingerprint, Knowledge::other_than(nimber), rest, lines_before);
}

CertificateSummary CertificateWriter::write(const Position& position, bool claim_nimber) {
  const Sum sum = mover_->encode(position);
  ChildList root;
  for (const Key& land : sum.lands) root.add_land(land);
  root.finish_child(sum.heap);
  source_.fetch(root);

  const bool exact = claim_nimber || source_.find_losing({&sum, 1});
  Nimber nimber = sum.heap;
  if (claim_nimber) {
    for (const Land& land : root.lands()) nimber ^= nimber_of(root.key(land), land.fingerprint);
  }
  summary_.claim = to_text(position) + (claim_nimber ? " nimber " + std::to_string(nimber)
                                        : exact      ? " loss"
                                                     : " win");
  write_line("sprouts-certificate 1");
  write_line("claim " + summary_.claim);
  write_new_lemmas();
  if (exact) {
    prove_sum(root, root.children().front());
  } else {
    prove_sum_other_than(root, root.children().front(), 0);
  }
  return summary_;
}

}  // namespace sprouts
