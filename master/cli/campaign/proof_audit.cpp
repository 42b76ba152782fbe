#include "master/cli/campaign/proof_audit.h"

#include <unistd.h>

#include <algorithm>

#include "master/cli/campaign/child_process.h"
#include "master/cli/certify_command.h"
#include "master/cli/driver/clock.h"
#include "master/cli/driver/log.h"
#include "master/cli/output.h"
#include "master/store/storage_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDigestDigits = 64;
constexpr std::uint64_t kLeastCheckerBytes = std::uint64_t{512} << 20;

// By the tool that readers of the ledger will use. Nothing if the run was stopped.
std::optional<std::string> sha256_of(const fs::path& file, const Session& session) {
  const auto result = run_child({"sha256sum", file}, [&] { return session.stopped(); });
  if (!result) return std::nullopt;
  // The line begins with a backslash if the file's name had to be escaped.
  const std::size_t begin = result->output.starts_with('\\') ? 1 : 0;
  if (result->exit_code != 0 || result->output.size() < begin + kDigestDigits) {
    throw Failure(ExitCode::kStorage, "sha256sum could not read " + printable(file.string()));
  }
  return result->output.substr(begin, kDigestDigits);
}

// Returns false if the run was stopped.
bool certify(Session& session, const Target& target, const RunOptions& options,
             LedgerEntry& entry) {
  const fs::path file = entry.certificate;
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) throw system_fault("create " + file.parent_path().string(), error.value());
  const double begun = seconds_since_start();
  try {
    CertificateFile output(file);
    const CertificateSummary summary = write_certificate(session, target, options, output);
    entry.proof_nimbers = summary.nimbers;
    entry.proof_lines = summary.lines;
    entry.certificate_bytes = summary.bytes;
  } catch (const Failure& failure) {
    if (failure.code() != ExitCode::kStopped) throw;
    return false;
  }
  entry.certify_seconds = seconds_since_start() - begun;
  const auto digest = sha256_of(file, session);
  entry.certificate_sha256 = digest.value_or("");
  return digest.has_value();
}

}  // namespace

ProofAuditor::ProofAuditor(const RunOptions& options) : options_(options) {
  const fs::path checker = fs::read_symlink("/proc/self/exe").parent_path() / "sprouts-check";
  if (access(checker.c_str(), X_OK) != 0) {
    throw Failure(ExitCode::kBadInput, "--check needs the program " + printable(checker.string()) +
                                           "; build or install it beside sprouts");
  }
  checker_ = {checker, "--json"};
  if (options.threads > 0)
    checker_.insert(checker_.end(), {"--threads", std::to_string(options.threads)});
  if (!options.progress) checker_.emplace_back("--quiet");
}

Audit ProofAuditor::audit(Session& session, const Target& target, const fs::path& file,
                          LedgerEntry& entry) const {
  const fs::path path = fs::absolute(file).lexically_normal();
  bool written = false;
  if (!entry.certificate_sha256.empty() && fs::exists(path)) {
    const auto digest = sha256_of(path, session);
    if (!digest) return entry.checked ? Audit::kAccepted : Audit::kStopped;
    written = *digest == entry.certificate_sha256;
  }
  if (written && entry.checked) return Audit::kAccepted;

  entry.checked = false;
  entry.certificate = path;
  if (!written) {
    if (!certify(session, target, options_, entry)) return Audit::kStopped;
    put_ledger_entry(*session.store(), entry);
  }
  const Audit verdict = check(session, target, entry);
  entry.checked = verdict == Audit::kAccepted;
  // The next campaign writes a new one.
  if (verdict == Audit::kRefused) entry.certificate_sha256.clear();
  put_ledger_entry(*session.store(), entry);
  return verdict;
}

Audit ProofAuditor::check(Session& session, const Target& target, LedgerEntry& entry) const {
  clear_progress();
  std::vector<std::string> words = checker_;
  // Left to their defaults, the two programs together would ask for more than a job has.
  const std::uint64_t bytes = options_.memory_bytes > 0
                                  ? options_.memory_bytes
                                  : std::max(session.memory_bytes() / 4, kLeastCheckerBytes);
  words.insert(words.end(), {"--memory", std::to_string(bytes >> 20) + "M", entry.certificate});
  const double begun = seconds_since_start();
  const auto result = run_child(words, [&] { return session.stopped(); });
  if (!result) return Audit::kStopped;
  entry.check_seconds = seconds_since_start() - begun;

  const auto code = static_cast<ExitCode>(result->exit_code);
  if (code == ExitCode::kCheckFailed || code == ExitCode::kBadInput) {
    log_error("sprouts-check REFUSED " + printable(entry.certificate));
    return Audit::kRefused;
  }
  if (code != ExitCode::kDone) {
    throw Failure(code == ExitCode::kStorage ? code : ExitCode::kInternal,
                  "sprouts-check ended with code " + std::to_string(result->exit_code) + " on " +
                      printable(entry.certificate));
  }
  // A true certificate of something else checks nothing.
  const std::string claim = target.label() + (entry.wins ? " win" : " loss");
  if (json_text_at(result->output, "claim") == claim) return Audit::kAccepted;
  log_error(printable(entry.certificate) + " does not prove " + in_quotes(claim));
  return Audit::kRefused;
}

}  // namespace sprouts
