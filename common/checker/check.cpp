#include "common/checker/check.h"

#include <future>
#include <mutex>
#include <optional>

#include "common/checker/lemma_prover.h"
#include "common/checker/line_source.h"
#include "common/checker/misere_verifier.h"
#include "common/checker/normal_verifier.h"

namespace sprouts::checker {
namespace {

constexpr std::size_t kBatchLines = 256;

// One reading of the file. Threads take batches from it until it ends or a line fails.
class Pass {
 public:
  explicit Pass(const Settings& settings) : settings_(settings), source_(settings.path) {
    if (next_header_line() != "sprouts-certificate 1") {
      const bool other_version = header_.line().starts_with("sprouts-certificate ");
      throw Refusal(Refusal::kUnreadable,
                    other_version ? "this program reads only version 1 of the format"
                                  : "expected \"sprouts-certificate 1\", in ASCII or UTF-8",
                    header_.number());
    }
    const std::string_view line = next_header_line();
    try {
      claim_ = read_claim(line);
    } catch (const Refusal& refusal) {
      throw Refusal(refusal.kind, refusal.what(), header_.number());
    }
  }

  const Claim& claim() const { return claim_; }
  LineNumber claim_line() const { return header_.number(); }
  std::string claim_text() const { return std::string(header_.line().substr(6)); }
  std::string digest() const { return source_.digest(); }

  // Runs `work` on every thread. Each calls `next` with the same batch until that returns false.
  void run(const char* name, const std::function<void(Batch&)>& work) {
    std::vector<std::future<void>> threads(settings_.threads);
    for (auto& thread : threads) thread = std::async(std::launch::async, [&] { guard(work); });
    for (auto& thread : threads) {
      while (thread.wait_for(std::chrono::seconds(1)) != std::future_status::ready) {
        const std::scoped_lock lock(mutex_);
        if (settings_.progress) {
          settings_.progress(name, source_.lines_read(), source_.fraction_read());
        }
      }
      thread.get();
    }
    if (failure_) throw Refusal(*failure_);
  }

  bool next(Batch& batch) {
    const std::scoped_lock lock(mutex_);
    return !failure_ && source_.read(batch, kBatchLines);
  }

 private:
  std::string_view next_header_line() {
    while (source_.read(header_, 1)) {
      if (header_.next()) return header_.line();
    }
    throw Refusal(Refusal::kUnreadable, "the file ends before its claim");
  }

  // Batches go out in order and are finished, so the earliest failure is always found.
  void guard(const std::function<void(Batch&)>& work) {
    Batch batch;
    try {
      work(batch);
    } catch (Refusal& refusal) {
      if (refusal.line == 0 && refusal.kind != Refusal::kStorage) refusal.line = batch.number();
      const std::scoped_lock lock(mutex_);
      if (!failure_ || refusal.line < failure_->line) failure_ = refusal;
    }
  }

  const Settings& settings_;
  LineSource source_;
  Batch header_;
  Claim claim_;
  std::mutex mutex_;
  std::optional<Refusal> failure_;
};

class Proof {
 public:
  explicit Proof(const Settings& settings)
      : settings_(settings), facts_(settings.index_bytes, settings.temp_dir) {}

  Summary read(bool keep) {
    Pass pass(settings_);
    summary_.claim = pass.claim_text();
    summary_.misere = pass.claim().misere;
    pass.run("reading", [&](Batch& batch) { read_lines(pass, batch, keep); });
    summary_.digest = pass.digest();
    return summary_;
  }

  void verify() {
    index_lemmas();
    facts_.seal();
    Pass pass(settings_);
    pass.run("checking", [&](Batch& batch) { verify_lines(pass, batch); });
    if (pass.digest() != summary_.digest) {
      throw Refusal(Refusal::kUnreadable, "the file changed while it was being checked");
    }
    if (!make_verifier()->settles(pass.claim().statement)) {
      throw Refusal(Refusal::kUnproved, "the claim does not follow from the facts",
                    pass.claim_line());
    }
  }

 private:
  std::unique_ptr<Verifier> make_verifier() const {
    if (!summary_.misere) return std::make_unique<NormalVerifier>(facts_, rules_);
    return std::make_unique<MisereVerifier>(facts_, rules_, replacements_,
                                            settings_.cache_bytes / 2);
  }

  void read_lines(Pass& pass, Batch& batch, bool keep) {
    StatementReader reader(summary_.misere);
    const auto verifier = make_verifier();
    std::string records;
    while (pass.next(batch)) {
      std::array<std::uint64_t, 3> counts{};
      records.clear();
      while (batch.next()) {
        const Statement& statement = reader.read(batch.line());
        ++counts[statement.kind];
        if (!keep) continue;
        if (statement.kind == Statement::kLemma) {
          const std::scoped_lock lock(mutex_);
          lemma_lines_.emplace_back(batch.number(), batch.line());
        } else if (const std::string* key = verifier->key_of(statement.position)) {
          FactIndex::append_record(*key, statement, batch.number(), records);
        }
      }
      const std::scoped_lock lock(mutex_);
      facts_.add(records);
      summary_.exact_facts += counts[Statement::kIs];
      summary_.not_facts += counts[Statement::kIsNot];
      summary_.lemmas += counts[Statement::kLemma];
    }
  }

  // In the order of the file, so that the verdict does not depend on the threads.
  void index_lemmas() {
    std::ranges::sort(lemma_lines_);
    StatementReader reader(summary_.misere);
    MisereVerifier misere(facts_, rules_, replacements_, settings_.cache_bytes);
    for (const auto& [number, line] : std::exchange(lemma_lines_, {})) {
      try {
        const Statement& lemma = reader.read(line);
        const auto connects = [](const Position& side) {
          return std::ranges::any_of(side.corners(), is_connector);
        };
        if (summary_.misere && !connects(lemma.position) && !connects(lemma.right)) {
          misere.add_replacement(lemma, replacements_);
        } else {
          rules_.add(lemma);
        }
      } catch (const Refusal& refusal) {
        throw Refusal(refusal.kind, refusal.what(), number);
      }
    }
  }

  void verify_lines(Pass& pass, Batch& batch) const {
    StatementReader reader(summary_.misere);
    LemmaProver prover(summary_.misere, settings_.cache_bytes / 2);
    const auto verifier = make_verifier();
    while (pass.next(batch)) {
      while (batch.next()) {
        if (batch.number() % settings_.shard_count != settings_.shard) continue;
        const Statement& statement = reader.read(batch.line());
        if (statement.kind == Statement::kLemma) {
          prover.prove(statement);
        } else {
          verifier->verify(statement, batch.number());
        }
      }
    }
  }

  const Settings& settings_;
  std::mutex mutex_;
  Summary summary_;
  std::vector<std::pair<LineNumber, std::string>> lemma_lines_;
  FactIndex facts_;
  RuleBook rules_;
  Replacements replacements_;
};

}  // namespace

Summary check(const Settings& settings) {
  Proof proof(settings);
  Summary summary = proof.read(true);
  proof.verify();
  return summary;
}

Summary summarize(const Settings& settings) { return Proof(settings).read(false); }

}  // namespace sprouts::checker
