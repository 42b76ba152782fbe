#include "common/checker/program.h"

#include <unistd.h>

#include <chrono>
#include <optional>

#include "common/checker/check.h"
#include "common/checker/hints_file.h"
#include "common/checker/kept_files.h"
#include "common/checker/machine.h"
#include "common/checker/options.h"
#include "common/checker/receipts.h"
#include "common/checker/stamp.h"

namespace sprouts::checker {
namespace {

constexpr int kInternalError = 70;

// Bytes outside ASCII come only from file names, which need not be UTF-8.
std::string json_string(const std::string& text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c >= ' ' && c <= '~' ? c : '?';
  }
  return result + '"';
}

// One live line on a terminal; in a log, a plain line every half minute.
class Progress {
 public:
  explicit Progress(std::ostream& err) : err_(err) {}

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  void show(const char* pass, LineNumber lines, double fraction) {
    if (!terminal_ && seconds() < next_line_) return;
    next_line_ = seconds() + 30;
    clear();
    err_ << pass << ": " << static_cast<int>(100 * fraction) << "%, " << lines << " lines, "
         << static_cast<int>(seconds()) << " s" << (terminal_ ? "" : "\n") << std::flush;
    shown_ = terminal_;
  }
  void clear() {
    if (shown_) err_ << "\r\033[K" << std::flush;
    shown_ = false;
  }

 private:
  std::ostream& err_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  double next_line_ = 5;
};

Summary carry_out(const Options& options) {
  if (!options.combine.empty()) {
    Summary summary = check(options.settings);
    combine_receipts(options.combine, summary);
    leave_verdict(options.settings.path, summary);
    return summary;
  }
  if (!options.receipts.empty()) {
    require_replaceable(receipt_path(options.receipts, options.settings), "sprouts-receipt-",
                        "a receipt", options);
    withdraw_receipt(options.receipts, options.settings);
  }
  Summary summary = check(options.settings);
  if (!options.receipts.empty()) write_receipt(options.receipts, options.settings, summary);
  if (std::error_code error;
      !options.sharded && std::filesystem::is_directory(options.settings.path, error))
    leave_verdict(options.settings.path, summary);
  return summary;
}

void report(const Options& options, const Summary& summary, double seconds, std::ostream& out) {
  const std::string shard =
      std::to_string(options.shard_as_given) + "/" + std::to_string(options.settings.shard_count);
  if (options.json) {
    out << "{\"proved\":" << (options.sharded ? "false" : "true");
    if (options.sharded) out << ",\"shard\":" << json_string(shard);
    out << ",\"claim\":" << json_string(summary.claim)
        << (summary.misere ? ",\"losses\":" : ",\"nimbers\":") << summary.exact_facts
        << (summary.misere ? ",\"wins\":" : ",\"not_facts\":") << summary.not_facts
        << ",\"lemmas\":" << summary.lemmas << ",\"sha256\":" << json_string(summary.sha256)
        << ",\"seconds\":" << seconds << "}\n";
    return;
  }
  if (options.sharded && !options.hints.empty()) {
    out << "wrote the hints of shard " << shard << '\n';
    return;
  }
  if (options.sharded) {
    out << "shard " << shard << " holds; one shard alone does not settle the claim\n";
  } else {
    out << "proved: " << summary.claim << '\n';
  }
  out << summary.exact_facts << (summary.misere ? " losses, " : " nimbers, ") << summary.not_facts
      << (summary.misere ? " wins, " : " \"not\" facts, ") << summary.lemmas << " lemmas"
      << (options.sharded ? " in the whole file\n" : "\n");
}

}  // namespace

int run_program(std::span<const std::string> arguments, std::ostream& out, std::ostream& err) {
  Progress progress(err);
  Options options;
  options.json = asks_for_json(arguments);
  const auto refuse = [&](int code, const std::string& reason, LineNumber line) {
    progress.clear();
    err << "sprouts-check: " << (code == Refusal::kUnproved ? "refused: " : "");
    if (!options.settings.path.empty()) err << options.settings.path << ": ";
    if (line > 0) err << "line " << line << ": ";
    err << reason << '\n';
    if (options.json) {
      out << "{\"proved\":false,\"error\":" << json_string(reason) << ",\"exit_code\":" << code;
      if (line > 0) out << ",\"line\":" << line;
      out << "}\n";
    }
    return code;
  };
  try {
    options = read_options(arguments);
    if (options.help) {
      out << kUsage;
      return 0;
    }
    if (options.version) {
      out << "sprouts-check " << release_text() << "\nsource " << source_hash() << '\n';
      return 0;
    }
    if (options.dry_run) {
      if (options.json) out << "{\"proved\":false,\"dry_run\":true}\n";
      return 0;
    }
    if (!options.quiet) options.settings.progress = std::bind_front(&Progress::show, &progress);
    std::optional<HintsFile> hints;
    if (!options.hints.empty())
      options.settings.hints = options.hints == "-" ? &out : &hints.emplace(options).stream();
    const Summary summary = carry_out(options);
    if (hints) hints->commit();
    progress.clear();
    report(options, summary, progress.seconds(), options.hints == "-" ? err : out);
    if (!out.flush()) throw Refusal(Refusal::kStorage, "cannot write the result");
    return 0;
  } catch (const Refusal& refusal) {
    return refuse(refusal.kind, refusal.what(), refusal.line);
  } catch (const std::bad_alloc&) {
    return refuse(out_of_memory().kind, out_of_memory().what(), 0);
  } catch (const std::exception& error) {
    return refuse(kInternalError, std::string("internal error: ") + error.what(), 0);
  }
}

}  // namespace sprouts::checker
