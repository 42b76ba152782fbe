#include "master/certify/certificate_import.h"

#include "common/host/child_process.h"
#include "common/io/line_reader.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_line.h"

namespace sprouts {
namespace {

// What a line cost is not recorded. This keeps it in a full table longer than a cheap fact.
constexpr Effort kImportedEffort = 8;
constexpr std::string_view kProved = "proved: ";

[[noreturn]] void refuse_change(const std::filesystem::path& file) {
  throw Failure(ExitCode::kCheckFailed,
                printable(file.string()) + " changed while it was imported");
}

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

}  // namespace

bool is_certificate(const std::filesystem::path& path) try {
  std::error_code error;
  if (std::filesystem::is_directory(path, error))
    return std::filesystem::exists(path / "manifest", error);
  if (path == "-" || !std::filesystem::is_regular_file(path, error)) return false;
  LineReader reader(path);
  return reader.next() && reader.text().starts_with("sprouts-certificate ");
} catch (const Failure&) {
  return false;
}

CheckedCertificate::CheckedCertificate(const std::filesystem::path& path,
                                       std::vector<std::string> checker, const Tick& tick)
    : file_(manifest_or_file(path)) {
  const auto go_on = [&] {
    tick(0);
    return false;
  };
  const std::optional<std::string> before = sha256_of_file(file_, go_on);
  checker.insert(checker.end(), {"--", file_});
  const ChildResult result = run_child(checker, go_on).value();
  if (result.exit_code != 0 || !result.output.starts_with(kProved)) {
    const auto code = static_cast<ExitCode>(result.exit_code);
    const bool known =
        code == ExitCode::kCheckFailed || code == ExitCode::kBadInput || code == ExitCode::kStorage;
    throw Failure(
        known ? code : ExitCode::kInternal,
        "sprouts-check has not accepted " + printable(path.string()) + ", so nothing was imported");
  }
  claim_ = result.output.substr(kProved.size(), result.output.find('\n') - kProved.size());
  segments_ = read_manifest(file_);
  if (!segments_) spool_lines(tick);
  if (sha256_of_file(file_, go_on) != before) refuse_change(file_);
}

// Only a newline ends a line, as in the checker: any other reading could find unchecked facts.
void CheckedCertificate::spool_lines(const Tick& tick) {
  InputFile file(file_);
  std::string pending;
  for (std::string_view bytes = file.read(); !bytes.empty(); bytes = file.read(), tick(0)) {
    const std::size_t whole = pending.append(bytes).rfind('\n') + 1;
    if (whole > 0) text_.add(std::string_view(pending).substr(0, whole));
    pending.erase(0, whole);
  }
}

ImportTally CheckedCertificate::store_facts(Store& store, Games& games, const Tick& tick) {
  const Play play = claim_.find(" misere ") == std::string::npos ? Play::kNormal : Play::kMisere;
  ImportTally tally;
  bool claimed = segments_.has_value();  // The heading of a file ends with its claim.
  const auto store_lines = [&](std::string_view text) {
    std::vector<Fact> facts;
    while (!text.empty()) {
      const std::string_view written = take_line(text);
      claimed = claimed || written.starts_with("claim ");
      if (!claimed || written.find_first_of("# \t\r") == 0) continue;
      const std::optional<Need> line = proved_by(written);
      if (!line || line->is_lemma()) continue;
      ++tally.lines;
      std::optional<Fact> fact = fact_of(*line, play, games);
      if (fact) facts.push_back(std::move(*fact));
      if (!fact) ++tally.unusable;
    }
    tally.learned += store.put(facts);
    tick(tally.lines);
  };
  for (const std::string& name : segments_ ? segments_->names : std::vector<std::string>()) {
    const std::optional<std::string> text =
        read_segment(file_.parent_path() / kSegmentFolder, name);
    if (!text) refuse_change(file_);
    store_lines(*text);
  }
  for (auto pieces = text_.take(16); !pieces.empty(); pieces = text_.take(16)) {
    for (const std::string& piece : pieces) store_lines(piece);
  }
  store.sync();
  return tally;
}

}  // namespace sprouts
