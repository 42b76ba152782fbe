#include "common/proof/line_writer.h"

#include "common/base/quick_math.h"
#include "common/proof/certificate_reader.h"

namespace sprouts {

LineWriter::LineWriter(ProofSearch& search, std::size_t cache_bytes) : search_(search) {
  constexpr std::size_t kSpelledBytes = 160;
  spelled_.resize(std::clamp<std::size_t>(cache_bytes / kSpelledBytes, 1 << 10, 1 << 15));
}

ProofResult LineWriter::write(const ProofJob& job) {
  result_ = {};
  result_.id = job.id;

  search_.begin_job();
  search_.begin_trials();
  std::vector<Need> deferred;
  std::string_view needs = job.needs;
  while (const std::optional<Need> need = Need::take(needs)) {
    if (!try_to_meet(*need)) deferred.push_back(*need);
  }
  search_.end_trials();
  for (const Need& need : deferred) meet(need);
  cite_rules();
  search_.end_job(result_);
  return std::move(result_);
}

bool LineWriter::try_to_meet(const Need& need) {
  const std::size_t bytes = result_.lines.size();
  const std::uint64_t exact_facts = result_.exact_facts;
  try {
    meet(need);
    return true;
  } catch (const ProofSearch::Deferred&) {
    result_.lines.resize(bytes);
    result_.exact_facts = exact_facts;
    return false;
  }
}

void LineWriter::meet(const Need& need) {
  search_.let_grow();
  cited_ = 0;
  if (need.is_claim()) {
    const ClaimText claim(need.text);
    write_claim(read_position(claim.position), claim.nimber);
    add_line(need.text, "", false);
  } else {
    write_fact(need);
  }
  for (const auto& [land, fingerprint, knowledge] : std::span(citations_).first(cited_)) {
    Spelled& spelled = spelled_[fingerprint.high % spelled_.size()];
    if (spelled.land != fingerprint)
      spelled = {fingerprint, 0, {}, to_text(search_.games().decode(land))};
    if (std::exchange(spelled.job, result_.id) != result_.id) spelled.listed = {};
    if (spelled.listed.merged(knowledge) == spelled.listed) continue;
    spelled.listed = spelled.listed.merged(knowledge);
    Need{spelled.text, land, knowledge}.append_to(result_.needs);
    if (knowledge.exact() && search_.cited().add(fingerprint, knowledge, 1)) {
      result_.cited.add(FactView{land, knowledge});
    }
  }
}

void LineWriter::add_line(std::string_view subject, std::string_view rest, bool exact) {
  result_.lines.append(subject).append(rest).push_back('\n');
  result_.exact_facts += exact ? 1 : 0;
}

void LineWriter::cite(KeyView land, Fingerprint fingerprint, Knowledge knowledge) {
  if (cited_ == citations_.size()) citations_.emplace_back();
  citations_[cited_].land = land;
  citations_[cited_].fingerprint = fingerprint;
  citations_[cited_++].knowledge = knowledge;
}

void LineWriter::cite_lemma(std::string_view sides) {
  Need{"lemma " + std::string(sides)}.append_to(result_.needs);
}

float LineWriter::price(Fingerprint /*land*/, const Difficulty& guess) {
  return guess.lose * quick_exp2(guess.rarity);
}

}  // namespace sprouts
