#include "master/certify/certificate_import.h"

#include "common/host/child_process.h"
#include "common/io/sha256.h"

namespace sprouts {
namespace {

// What a line cost is not recorded. This keeps it in a full table longer than a cheap fact.
constexpr Effort kImportedEffort = 8;
constexpr std::string_view kProved = "proved: ";

// Nothing unless the position is one land, perhaps beside a heap.
std::optional<Fact> fact_of(const Need& line, Play play, Games& games) try {
  const Sum sum = games.encode(read_position(line.text), play);
  if (sum.lands.size() != 1 || lives_of(sum.lands[0]) == 0) return std::nullopt;
  const bool exact = line.knowledge.exact();
  const auto nimber = static_cast<Nimber>(
      sum.heap ^ (exact ? line.knowledge.least() : std::countr_zero(line.knowledge.bits())));
  if (nimber >= kNimberLimit) return std::nullopt;
  return Fact{sum.lands[0], exact ? Knowledge::exactly(nimber) : Knowledge::other_than(nimber),
              kImportedEffort};
} catch (const Failure& failure) {
  if (failure.code() != ExitCode::kBadInput) throw;
  return std::nullopt;
}

std::string claim_accepted_by(std::vector<std::string> checker, const std::filesystem::path& file,
                              const std::function<bool()>& stop) {
  checker.insert(checker.end(), {"--", file});
  const ChildResult result = run_child(checker, stop).value();
  if (result.exit_code != 0 || !result.output.starts_with(kProved)) {
    const auto code = static_cast<ExitCode>(result.exit_code);
    const bool known =
        code == ExitCode::kCheckFailed || code == ExitCode::kBadInput || code == ExitCode::kStorage;
    throw Failure(
        known ? code : ExitCode::kInternal,
        "sprouts-check has not accepted " + printable(file.string()) + ", so nothing was imported");
  }
  return result.output.substr(kProved.size(), result.output.find('\n') - kProved.size());
}

}  // namespace

// Some facts, packed as needs. None at the end.
std::string CheckedCertificate::next_lines() {
  constexpr std::size_t kBatchBytes = 1 << 18;
  std::string lines;
  for (std::optional<Need> line; lines.size() < kBatchBytes && (line = reader_->next());) {
    lemmas_ += line->is_lemma() ? 1 : 0;
    if (!line->is_lemma()) line->append_to(lines);
  }
  return lines;
}

CheckedCertificate::CheckedCertificate(const std::filesystem::path& path,
                                       std::vector<std::string> checker, const Tick& tick,
                                       const Known& known) {
  const std::filesystem::path file = manifest_or_file(path);
  const auto go_on = [&] {
    tick(0);
    return false;
  };
  const std::optional<std::string> before = sha256_of_file(file, go_on);
  const std::optional<std::string> claim = known(before.value());
  claim_ = claim ? *claim : claim_accepted_by(std::move(checker), file, go_on);
  reader_.emplace(file);
  bytes_ = std::filesystem::file_size(file);
  for (const std::string& name : reader_->manifest().names)
    bytes_ +=
        place_of_segment(file.parent_path() / kSegmentFolder, name).value_or(SegmentPlace()).bytes;
  for (std::string lines; !reader_->is_manifest() && !(lines = next_lines()).empty(); tick(0))
    lines_.add(lines);
  if (sha256_of_file(file, go_on) != before)
    throw Failure(ExitCode::kCheckFailed,
                  printable(file.string()) + " changed while it was imported");
}

ImportTally CheckedCertificate::store_facts(Store& store, Games& games, const Tick& tick) {
  ImportTally tally;
  const auto store_lines = [&](std::string_view lines) {
    std::vector<Fact> facts;
    while (const std::optional<Need> line = Need::take(lines)) {
      ++tally.lines;
      tally.nimbers += line->knowledge.exact() ? 1 : 0;
      std::optional<Fact> fact = fact_of(*line, reader_->claim().play, games);
      if (fact) facts.push_back(std::move(*fact));
      if (!fact) ++tally.unusable;
    }
    tally.learned += store.put(facts);
    tick(tally.lines);
  };
  for (auto taken = lines_.take(1); !taken.empty(); taken = lines_.take(1)) store_lines(taken[0]);
  for (std::string lines; !(lines = next_lines()).empty();) store_lines(lines);
  store.sync();
  return tally;
}

}  // namespace sprouts
