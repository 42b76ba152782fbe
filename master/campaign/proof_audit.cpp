#include "master/campaign/proof_audit.h"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/clock.h"
#include "common/host/child_process.h"
#include "common/host/host.h"
#include "common/io/files.h"
#include "common/io/line_reader.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_reader.h"
#include "master/certify/certificate_place.h"
#include "master/certify/checker_command.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLeastCheckerBytes = std::uint64_t{512} << 20;
// For each part that the proved checker has in hand, with its finder of hints.
constexpr std::uint64_t kProvedPartBytes = std::uint64_t{2} << 30;

// What long work asks, so that it ends once the run is stopped.
std::function<bool()> stop_of(const Session& session) {
  return [&session] { return !session.stop_reason().empty(); };
}

// Under a key of the object that the checker printed. Empty if there is none.
std::string text_at(const std::string& output, const char* key) {
  const auto parsed = nlohmann::json::parse(output, nullptr, /*allow_exceptions=*/false);
  const auto found = parsed.find(key);
  return found != parsed.end() && found->is_string() ? found->get<std::string>() : "";
}

// The smaller results whose manifests in that folder are the very ones that were checked.
std::vector<fs::path> checked_manifests(Session& session, const Series& series,
                                        const fs::path& folder, int spots) {
  std::vector<fs::path> manifests;
  for (const LedgerEntry& entry : read_ledger(*session.store(), series.genus, series.misere)) {
    const fs::path file = folder / series.certificate_name(entry.spots, 2);
    if (entry.spots < spots && entry.checked && fs::exists(file) &&
        sha256_of_file(file, stop_of(session)) == entry.certificate_sha256) {
      manifests.push_back(file);
    }
  }
  return manifests;
}

fs::path proved_links(Session& session) { return session.store()->folder() / "proving"; }

// Whether the ledger has put a certificate there, and the file no longer reads as any.
bool is_own_and_damaged(const fs::path& file, const LedgerEntry& entry) {
  if (entry.certificate != file) return false;
  try {
    LineReader lines(file);
    return !lines.next() || !lines.text().starts_with("sprouts-certificate ");
  } catch (const Failure&) {
    return true;
  }
}

}  // namespace

ProofAuditor::ProofAuditor(AuditOptions options) : options_(std::move(options)) {
  checker_ = checker_command("--check", options_.threads, options_.quiet);
  checker_.emplace_back("--json");
  proved_checker_ = fs::path(checker_.front()).replace_filename("sprouts-check-proved");
  if (options_.proved && access(proved_checker_.c_str(), X_OK) != 0) {
    throw Failure(ExitCode::kBadInput, "--proved needs the program " + printable(proved_checker_) +
                                           "; scripts/proved builds it");
  }
}

int ProofAuditor::format_of(const LedgerEntry& entry) const {
  if (options_.format != 0) return options_.format;
  return !entry.certificate_sha256.empty() && entry.certificate.ends_with(".cert.zst") ? 1 : 2;
}

fs::path ProofAuditor::place_of(const Series& series, const LedgerEntry& entry) const {
  return fs::absolute(options_.folder / series.certificate_name(entry.spots, format_of(entry)))
      .lexically_normal();
}

void ProofAuditor::require_places(const Series& series, std::span<const int> starts,
                                  std::span<const LedgerEntry> ledger) const {
  std::error_code error;
  if (fs::exists(options_.folder, error) && !fs::is_directory(options_.folder, error))
    throw Failure(ExitCode::kBadInput, in_quotes(options_.folder.string()) + " is not a folder");
  for (const int spots : starts) {
    const auto found = std::ranges::find(ledger, spots, &LedgerEntry::spots);
    LedgerEntry entry = found != ledger.end() ? *found : LedgerEntry();
    entry.spots = spots;
    const fs::path file = place_of(series, entry);
    if (options_.force || is_own_and_damaged(file, entry)) continue;
    proof_replacement(series.label(spots), /*of_nimber=*/false).require_allowed(file);
  }
}

Audit ProofAuditor::audit(Session& session, const Series& series, LedgerEntry& entry) const {
  const Audit checked = certify_and_check(session, series, entry);
  if (checked != Audit::kAccepted || !options_.proved || entry.proved()) return checked;
  if (!session.stop_reason().empty()) return Audit::kStopped;
  const Audit verdict = prove(session, series, entry);
  if (verdict == Audit::kStopped) return verdict;
  (verdict == Audit::kAccepted ? entry.proved_sha256 : entry.unproved_sha256) =
      entry.certificate_sha256;
  put_ledger_entry(*session.store(), entry);
  return verdict;
}

// Returns false if the run was stopped.
bool ProofAuditor::certify(Session& session, const Series& series, const fs::path& file,
                           LedgerEntry& entry) const try {
  CertificateForm form{.format = format_of(entry),
                       .force = options_.force || is_own_and_damaged(file, entry)};
  entry.checked = false;
  make_folders(file.parent_path());
  if (form.format == 2)
    form.shared = checked_manifests(session, series, file.parent_path(), entry.spots);
  const Certificate summary =
      session.certify({to_text(series.start(entry.spots)), series.play()}, file, form);
  const std::optional<std::string> sha256 = sha256_of_file(file, stop_of(session));
  if (sha256) note_certificate(entry, file, *sha256, summary, options_.recorder);
  return sha256.has_value();
} catch (const Failure& failure) {
  if (failure.code() != ExitCode::kStopped) throw;
  return false;
}

Audit ProofAuditor::certify_and_check(Session& session, const Series& series,
                                      LedgerEntry& entry) const {
  const auto stopped = stop_of(session);
  fs::path path = place_of(series, entry);
  bool written = holds_certificate(path, entry, stopped);
  if (!written && options_.keeps_others && path != entry.certificate &&
      holds_certificate(entry.certificate, entry, stopped)) {
    path = entry.certificate;
    written = true;
  }
  if (!written && stopped() && entry.checked && fs::exists(entry.certificate))
    return Audit::kAccepted;
  if (!written && !certify(session, series, path, entry)) return Audit::kStopped;
  if (std::exchange(entry.certificate, path) != path || !written)
    put_ledger_entry(*session.store(), entry);
  if (entry.checked) return Audit::kAccepted;

  const Audit verdict = check(session, series, entry);
  entry.checked = verdict == Audit::kAccepted;
  // The next campaign writes a new one.
  if (verdict == Audit::kRefused) entry.certificate_sha256.clear();
  put_ledger_entry(*session.store(), entry);
  return verdict;
}

// Left to their defaults, the two programs together would ask for more than a job has.
std::uint64_t ProofAuditor::checker_bytes(const Session& session) const {
  if (options_.memory_bytes > 0) return options_.memory_bytes;
  return std::max(session.memory_bytes() / 4, kLeastCheckerBytes);
}

int ProofAuditor::checker_threads() const {
  return choose_resources({.threads = options_.threads}, 1, 1).threads;
}

void ProofAuditor::finish(Session& session) const {
  std::error_code ignored;
  if (options_.proved) fs::remove_all(proved_links(session), ignored);
}

Audit ProofAuditor::check(Session& session, const Series& series, LedgerEntry& entry) const {
  options_.before_check();
  std::vector<std::string> words = checker_;
  words.insert(words.end(),
               {"--memory", std::to_string(checker_bytes(session) >> 20) + "M", entry.certificate});
  if (format_of(entry) == 2 && entry.certificate == place_of(series, entry)) {
    if (!receipts_) receipts_.emplace(fs::absolute(options_.folder / kSegmentFolder / "receipts"));
    words.insert(words.end(), {"--segment-receipts", receipts_->path()});
  }
  const double begun = seconds_since_start();
  const auto result = run_child(words, stop_of(session));
  if (!result) return Audit::kStopped;
  entry.check_seconds = seconds_since_start() - begun;
  entry.check_core_seconds = entry.check_seconds * checker_threads();

  const auto code = static_cast<ExitCode>(result->exit_code);
  // That is no verdict on the certificate.
  if (code == ExitCode::kBadInput &&
      text_at(result->output, "error").find("memory") != std::string::npos) {
    throw Failure(code, "sprouts-check has too little memory for " + printable(entry.certificate) +
                            "; raise --memory");
  }
  if (code == ExitCode::kCheckFailed || code == ExitCode::kBadInput) {
    options_.log.error("sprouts-check REFUSED " + printable(entry.certificate));
    return Audit::kRefused;
  }
  if (code != ExitCode::kDone) {
    throw Failure(code == ExitCode::kStorage ? code : ExitCode::kInternal,
                  "sprouts-check ended with code " + std::to_string(result->exit_code) + " on " +
                      printable(entry.certificate));
  }
  // A true certificate of something else checks nothing.
  const std::string claim = series.claim(entry.spots, entry.wins);
  if (text_at(result->output, "claim") == claim) return Audit::kAccepted;
  options_.log.error(printable(entry.certificate) + " does not prove " + in_quotes(claim));
  return Audit::kRefused;
}

// The links of the parts stay in the store, for the next result and for the next leg.
Audit ProofAuditor::prove(Session& session, const Series& series, const LedgerEntry& entry) const {
  options_.before_check();
  const std::string& certificate = entry.certificate;
  const std::uint64_t threads =
      std::clamp<std::uint64_t>(checker_bytes(session) / kProvedPartBytes, 1, checker_threads());
  std::vector<std::string> words{proved_checker_,         certificate,  "--threads",
                                 std::to_string(threads), "--receipts", proved_links(session)};
  if (options_.quiet) words.emplace_back("--quiet");
  const auto result = run_child(words, stop_of(session));
  if (!result) return Audit::kStopped;
  if (result->exit_code > static_cast<int>(ExitCode::kBadInput)) {
    const bool storage = static_cast<ExitCode>(result->exit_code) == ExitCode::kStorage;
    throw Failure(storage ? ExitCode::kStorage : ExitCode::kInternal,
                  "sprouts-proved ended with code " + std::to_string(result->exit_code) + " on " +
                      printable(certificate));
  }
  if (result->exit_code == 0 &&
      result->output == "proved: " + series.claim(entry.spots, entry.wins) + "\n")
    return Audit::kAccepted;
  options_.log.error("sprouts-proved REFUSED " + printable(certificate));
  return Audit::kRefused;
}

}  // namespace sprouts
