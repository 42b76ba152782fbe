#include "common/checker/format_1/file_check.h"

#include <map>
#include <unordered_set>

#include "common/checker/bounded_links.h"
#include "common/checker/format_1/fact_index.h"
#include "common/checker/format_1/pass.h"
#include "common/checker/format_1/strict_line.h"
#include "common/checker/hint_finder/hint_finder.h"

namespace sprouts::checker {
namespace {

using LemmaLines = std::map<LineNumber, std::string>;

// One thread's segment. It begins anew when it has filled its memory.
class GrowingSegment {
 public:
  GrowingSegment(bool misere, const LemmaLines& lemmas, const FactIndex& facts, std::size_t bytes,
                 std::ostream* hints)
      : misere_(misere), lemmas_(lemmas), facts_(facts), max_bytes_(bytes), hints_(hints) {}

  // Throws unless the line follows from the lemmas, and from the facts before this number.
  void verify(std::string_view text, LineNumber number) {
    if (!finder_ || finder_->bytes() > max_bytes_ + lemma_bytes_) begin();
    before_ = number;
    finder_->add(text);
  }
  std::string take_given_lines() { return std::exchange(given_lines_, {}); }

 private:
  void begin() {
    given_facts_.clear();
    finder_.emplace(misere_, 0, hints_, [this](Hash key) { give_facts(key); });
    for (const auto& [number, lemma] : lemmas_) give(lemma);
    lemma_bytes_ = finder_->bytes();
  }

  void give_facts(Hash key) {
    facts_.for_each(key, [&](LineNumber number, std::string_view text) {
      if (number < before_ && given_facts_.insert(number).second) give(text);
    });
  }

  void give(std::string_view text) {
    const std::size_t start = given_lines_.size();
    given_lines_.append("given ").append(text);
    finder_->give(std::string_view(given_lines_).substr(start));
    given_lines_ += '\n';
  }

  bool misere_;
  const LemmaLines& lemmas_;
  const FactIndex& facts_;
  std::size_t max_bytes_;
  std::ostream* hints_;
  std::optional<HintFinder> finder_;
  std::size_t lemma_bytes_ = 0;
  LineNumber before_ = 0;
  std::unordered_set<LineNumber> given_facts_;
  std::string given_lines_;
};

class FileCheck {
 public:
  explicit FileCheck(const Settings& settings)
      : settings_(settings), share_bytes_(settings.memory_bytes / 8 * 3) {}

  Summary read() {
    Pass pass(settings_);
    summary_.claim = pass.claim().substr(6);
    summary_.misere = pass.misere();
    facts_.emplace(share_bytes_ - pass.extra_window_bytes(), settings_.temp_dir);
    summary_.sha256 = pass.run("reading", [&](Batch& batch) { index_lines(pass, batch); });
    return summary_;
  }

  void verify() {
    // Format 1 takes this for granted.
    if (summary_.misere) lemmas_.emplace(0, "lemma 1+1 = !");
    facts_->seal();
    links_.emplace(summary_.misere, 2 * text_bytes_, settings_);
    const std::string claim = "claim " + summary_.claim;
    if (settings_.hints != nullptr) *settings_.hints << "sprouts-hints 2\n" << claim << '\n';
    Pass pass(settings_);
    prove_lemmas(pass);
    const std::string sha256 =
        pass.run("checking", [&](Batch& batch) { verify_lines(pass, batch); });
    expect(sha256 == summary_.sha256, "the file changed while it was being checked");
    verify_claim(claim, pass.claim_line());
    facts_.reset();
    links_->check(claim, summary_.lines());
  }

 private:
  bool is_ours(LineNumber number) const {
    return number % settings_.shard_count == settings_.shard;
  }

  void index_lines(Pass& pass, Batch& batch) {
    FactKeys keys;
    Position written;
    std::string text;
    while (pass.next(batch)) {
      LineCounts counts;
      LemmaLines lemmas;
      std::string records;
      while (batch.next()) {
        make_strict(batch.line(), summary_.misere, text);
        const Line line(text, summary_.misere);
        expect(line.kind != Line::kClaim, "a certificate has only one claim");
        counts.count(line);
        if (settings_.summary_only) continue;
        read_position(line.left, line.kind == Line::kLemma, written);
        if (line.kind == Line::kLemma) {
          check_lemma_text(line);
          lemmas.emplace(batch.number(), text);
        } else {
          FactIndex::append_record(keys.of(written, line.value), batch.number(),
                                   std::string_view(text).substr(0, text.find(" ; ")), records);
        }
      }
      const std::scoped_lock lock(mutex_);
      facts_->add(records);
      lemmas_.merge(lemmas);
      summary_.add(counts);
      text_bytes_ += records.size();
    }
  }

  // One thread has them all, since each builds on what earlier ones have found.
  void prove_lemmas(Pass& pass) {
    std::optional<HintFinder> finder;
    for (const auto& [number, lemma] : lemmas_) {
      links_->add(lemma);
      if (!is_ours(number)) continue;
      if (!finder || finder->bytes() > share_bytes_ / 2)
        finder.emplace(summary_.misere, share_bytes_, settings_.hints);
      try {
        finder->add(lemma);
      } catch (const Refusal& refusal) {
        return pass.fail(number, refusal);
      }
    }
  }

  void verify_lines(Pass& pass, Batch& batch) {
    GrowingSegment segment(summary_.misere, lemmas_, *facts_, share_bytes_ / settings_.threads,
                           settings_.hints);
    std::string text;
    while (pass.next(batch)) {
      std::string lines;
      while (batch.next()) {
        if (batch.line().starts_with("lemma ")) continue;
        make_strict(batch.line(), summary_.misere, text);
        if (is_ours(batch.number())) segment.verify(text, batch.number());
        lines.append(text).push_back('\n');
      }
      links_->add(lines + segment.take_given_lines());
    }
  }

  void verify_claim(const std::string& claim, LineNumber number) {
    GrowingSegment segment(summary_.misere, lemmas_, *facts_, share_bytes_, settings_.hints);
    try {
      segment.verify(claim, UINT64_MAX);
    } catch (const Refusal& refusal) {
      if (refusal.kind != Refusal::kUnproved) throw;
      throw Refusal(refusal.kind, "the claim does not follow from the facts", number);
    }
    links_->add(segment.take_given_lines() + claim);
  }

  const Settings& settings_;
  const std::uint64_t share_bytes_;  // For the index, and for the segments. Links take the rest.
  std::optional<BoundedLinks> links_;

  std::mutex mutex_;  // Guards all below in the first pass.
  Summary summary_;
  LemmaLines lemmas_;
  std::optional<FactIndex> facts_;
  std::uint64_t text_bytes_ = 0;
};

}  // namespace

Summary check_file(const Settings& settings) {
  FileCheck check(settings);
  Summary summary = check.read();
  if (settings.summary_only) return summary;
  settings.between_passes();
  check.verify();
  return summary;
}

}  // namespace sprouts::checker
