#include "common/checker/options.h"

#include <algorithm>
#include <charconv>

#include "common/checker/machine.h"

namespace sprouts::checker {

const char* const kUsage =
    R"(Checks a certificate that `sprouts certify` wrote, trusting nothing in it.

Usage: sprouts-check FILE [OPTIONS]

FILE is a certificate of either format, or the folder of one in segments.

  --threads T      Threads to use. Default: the cores that this process may use.
  --memory SIZE    The cap, such as 512M or 4G. Default: half of the lowest limit.
  --temp-dir DIR   For what outgrows the cap. Default: $TMPDIR, or /tmp.
  --shard I/N      Check one of N shares. I runs from 0 to N-1, or from 1 to N.
  --receipts DIR   With --shard: record in DIR that the share holds.
  --combine DIR    Accept the claim if DIR has a receipt for every share of FILE.
  --segment-receipts DIR
                   Record in DIR each segment that holds, and trust those that it has already.
  --hints FILE     Also write the proof with its hints, for sprouts-kernel.
                   With --shard, it writes those of that share, and checks no links.
  --force          Let hints or a receipt replace a file of another kind, or of another claim.
  --json           Print the result, or the error, as one JSON object.
  --dry-run        Check the arguments and nothing else. FILE need not exist.
  --quiet          Show no progress.
  --help, --version

Examples:
  sprouts-check 21.cert.zst
  sprouts-check 33.proof/ --hints - | sprouts-kernel
  sprouts-check 47.cert.zst --shard 3/16 --receipts 47.receipts
  sprouts-check 47.cert.zst --combine 47.receipts

Exit codes: 0 accepted, 1 refused, 2 unreadable text or bad arguments, 74 storage failed.
)";

namespace {

constexpr std::uint64_t kMegabyte = 1 << 20;
constexpr std::uint64_t kFixedBytes = 20 * kMegabyte;  // The program, the decoder and the lemmas.
constexpr std::uint64_t kThreadBytes = 2 * kMegabyte;

[[noreturn]] void fail(const std::string& problem) {
  throw Refusal(Refusal::kUnreadable, problem + " (see --help)");
}

std::uint64_t read_count(const std::string& option, std::string_view text, std::uint64_t least,
                         std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    fail(option + " needs a number from " + std::to_string(least) + " to " + std::to_string(most) +
         ", not \"" + std::string(text) + "\"");
  }
  return value;
}

std::uint64_t read_size(const std::string& text) {
  double size = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), size).ptr;
  std::string unit(end, text.data() + text.size());
  for (char& c : unit) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool fits = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
    if (fits && size >= 1 && size < 1e14) return static_cast<std::uint64_t>(size);
    size *= 1024;
  }
  fail("--memory needs a size such as 512M or 4G, not \"" + text + "\"");
}

std::uint64_t least_memory(int threads) { return kFixedBytes + 2 * kThreadBytes * threads; }

// Only what the user gave can be wrong: a default yields to it, and both to the limits.
void require_memory(std::uint64_t memory, int threads) {
  if (memory >= least_memory(threads)) return;
  fail("--memory must be at least " + std::to_string(least_memory(threads) / kMegabyte) + "M for " +
       std::to_string(threads) + (threads == 1 ? " thread" : " threads"));
}

void divide_memory(std::uint64_t memory, int threads, Settings& settings) {
  if (memory == 0) memory = memory_limit() / 2;
  if (threads == 0) threads = usable_cores();
  // The other half is for stacks, arenas, and what the index sets aside but does not fill.
  memory = std::max(std::min(memory, address_space_left() / 2), least_memory(1));
  const std::uint64_t spare = memory - kFixedBytes;
  settings.threads = static_cast<int>(std::min<std::uint64_t>(threads, spare / (2 * kThreadBytes)));
  settings.memory_bytes = spare - kThreadBytes * settings.threads;
}

void read_shard(const std::string& text, Options& options) {
  Settings& settings = options.settings;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) fail("--shard needs I/N, such as 3/16");
  settings.shard_count = read_count("the N of --shard", text.substr(slash + 1), 1, 1'000'000);
  options.shard_as_given =
      read_count("the I of --shard", text.substr(0, slash), 0, settings.shard_count);
  settings.shard = options.shard_as_given % settings.shard_count;
}

}  // namespace

Options read_options(std::span<const std::string> arguments) {
  Options options;
  Settings& settings = options.settings;
  if (!environment("TMPDIR").empty()) settings.temp_dir = environment("TMPDIR");
  int threads = 0;
  std::uint64_t memory = 0;
  bool only_files = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::string name = argument.substr(0, argument.find('='));
    const auto value = [&] {
      std::string text = name != argument           ? argument.substr(name.size() + 1)
                         : i + 1 < arguments.size() ? arguments[++i]
                                                    : "";
      if (text.empty()) fail(name + " needs a value");
      return text;
    };
    if (only_files || !argument.starts_with('-')) {
      if (!settings.path.empty()) fail("give one certificate at a time");
      settings.path = argument;
    } else if (argument == "--") {
      only_files = true;
    } else if (argument == "--json") {
      options.json = true;
    } else if (argument == "--force") {
      options.force = true;
    } else if (argument == "--dry-run") {
      options.dry_run = true;
    } else if (argument == "--quiet") {
      options.quiet = true;
    } else if (argument == "--help" || argument == "-h") {
      options.help = true;
    } else if (argument == "--version") {
      options.version = true;
    } else if (name == "--threads") {
      threads = static_cast<int>(read_count(name, value(), 1, 4096));
    } else if (name == "--memory") {
      memory = read_size(value());
    } else if (name == "--temp-dir") {
      settings.temp_dir = value();
    } else if (name == "--shard") {
      read_shard(value(), options);
      options.sharded = true;
    } else if (name == "--receipts") {
      options.receipts = value();
    } else if (name == "--segment-receipts") {
      settings.segment_receipts = value();
    } else if (name == "--hints") {
      options.hints = value();
    } else if (name == "--combine") {
      options.combine = value();
    } else {
      fail("unknown option " + argument);
    }
  }
  if (options.help || options.version) return options;
  if (settings.path.empty()) fail("name the certificate to check");
  if (!options.receipts.empty() && !options.sharded) fail("--receipts needs --shard");
  if (!options.combine.empty() && options.sharded) fail("--combine and --shard exclude each other");
  if (!options.hints.empty() &&
      !(options.receipts + options.combine + settings.segment_receipts).empty())
    fail("--hints goes with none of --receipts, --combine and --segment-receipts");
  if (memory > 0) require_memory(memory, std::max(threads, 1));
  settings.summary_only = !options.combine.empty();
  if (!options.dry_run) divide_memory(memory, options.hints.empty() ? threads : 1, settings);
  return options;
}

bool asks_for_json(std::span<const std::string> arguments) {
  const auto end = std::ranges::find(arguments, "--");
  return std::find(arguments.begin(), end, "--json") != end;
}

}  // namespace sprouts::checker
