#include "master/store/store_format.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "common/base/bytes.h"
#include "common/io/files.h"
#include "master/store/storage_fault.h"

namespace sprouts::store_format {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMagic = "sprouts store ";
constexpr int kFactBytes = 4;
constexpr int kEffortShift = kNimberLimit + 1;
constexpr std::array kCountFields{&StoreCounts::facts, &StoreCounts::misere_facts,
                                  &StoreCounts::partial_facts, &StoreCounts::hints,
                                  &StoreCounts::false_hints};

std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string version_text(int version = kVersion) {
  return std::string(kMagic) + std::to_string(version) + "\n";
}

// The number twice at a fixed width, so that a read during a write is seen for what it is.
std::string synced_text(std::uint64_t changes) {
  const std::string line = fmt::format("{:020}\n", changes);
  return line + line;
}

}  // namespace

bool is_land(std::string_view key) {
  return key.size() >= 2 && variant_of(key) >= Variant::kPlane &&
         variant_of(key) <= Variant::kMisere;
}

void count_fact(KeyView land, Knowledge knowledge, StoreCounts& counts) {
  ++(knowledge.exact() ? counts.facts : counts.partial_facts);
  if (knowledge.exact() && variant_of(land) == Variant::kMisere) ++counts.misere_facts;
}

std::string fact_bytes(Knowledge knowledge, Effort effort, Generations generations) {
  assert(!knowledge.empty() && knowledge.well_formed());
  std::string bytes;
  append_little_endian(
      bytes, knowledge.bits() | std::min<std::uint32_t>(effort, 31) << kEffortShift, kFactBytes);
  if (generations.fact > 0) bytes.push_back(static_cast<char>(generations.fact));
  if (generations.outcome < generations.fact)
    bytes.push_back(static_cast<char>(generations.outcome));
  return bytes;
}

Generations generations_in(std::string_view fact_bytes) {
  if (fact_bytes.size() <= kFactBytes) return {};
  return {static_cast<Generation>(fact_bytes[kFactBytes]),
          static_cast<Generation>(fact_bytes.back())};
}

std::string counts_bytes(const StoreCounts& counts) {
  std::string bytes;
  for (const auto field : kCountFields) append_little_endian(bytes, counts.*field, 8);
  return bytes;
}

std::optional<Fact> read_fact(KeyView land, std::string_view value) {
  const auto [fact, outcome] = generations_in(value);
  if (value.size() != kFactBytes + (fact > 0 ? 1U : 0) + (outcome < fact ? 1U : 0))
    return std::nullopt;
  const auto bits = static_cast<std::uint32_t>(take_little_endian(value, kFactBytes));
  const Knowledge knowledge = Knowledge::from_bits(bits & ((1U << kEffortShift) - 1));
  if (knowledge.empty() || !knowledge.well_formed() || bits >> kEffortShift > 31)
    return std::nullopt;
  return Fact{Key(land), knowledge, static_cast<Effort>(bits >> kEffortShift)};
}

std::optional<Hint> read_hint(KeyView land, std::string_view value) {
  if (value.size() != 1 || !is_land(land)) return std::nullopt;
  return Hint{Key(land), static_cast<Nimber>(value[0])};
}

std::optional<StoreCounts> read_counts(std::string_view value) {
  if (value.size() != 8 * kCountFields.size()) return std::nullopt;
  StoreCounts counts;
  for (const auto field : kCountFields) counts.*field = take_little_endian(value, 8);
  return counts;
}

void require_known_version(const fs::path& folder) {
  const auto text = read_file(folder / "FORMAT");
  if (!text) {
    if (path_exists(folder / kSyncedFile)) throw DamagedStore(folder, "its file FORMAT is missing");
    // RocksDB would take such files for its own, and delete them.
    const auto names = names_in(folder);
    const auto foreign = std::ranges::find_if(names, is_database_file);
    if (foreign == names.end() || path_exists(folder / "FORMAT")) return;
    throw Failure(ExitCode::kStorage, folder.string() + " is not a Sprouts store, and its file " +
                                          *foreign + " would be in danger. Use another --db");
  }
  const std::uint64_t version =
      text->starts_with(kMagic) ? leading_number(text->substr(kMagic.size())) : 0;
  if (version == 0) throw DamagedStore(folder, "its file FORMAT cannot be understood");
  if (version <= kVersion) return;
  throw Failure(ExitCode::kStorage,
                "the store " + folder.string() + " has format " + std::to_string(version) +
                    ", from a newer version of sprouts; this one knows format " +
                    std::to_string(kVersion) +
                    ". Upgrade, or move the facts with the newer version's `sprouts db export`");
}

void write_version(const fs::path& folder) {
  if (read_file(folder / "FORMAT") == version_text()) return;
  write_file(folder / "FORMAT.new", version_text());
  move_path(folder / "FORMAT.new", folder / "FORMAT");
}

void refuse_unfinished_backup(const fs::path& folder) {
  if (!path_exists(folder / kBackupMark)) return;
  throw Failure(ExitCode::kStorage, folder.string() +
                                        " is a backup that is not finished. If nothing is writing "
                                        "it, run the same `sprouts db backup` again, or delete it");
}

void remove_drafts(const fs::path& folder) {
  // One that cannot be removed only takes room.
  for (const std::string& name : names_in(folder / kCheckpointFolder)) {
    if (name.ends_with(kDraftEnding)) unlink((folder / kCheckpointFolder / name).c_str());
  }
  unlink((folder / kCertificateDraft).c_str());
}

bool is_database_file(const std::string& name) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  if (digits != 0 && digits != std::string::npos) {
    const std::string ending = name.substr(digits);
    return ending == ".log" || ending == ".sst" || ending == ".ldb" || ending == ".blob";
  }
  return name == "CURRENT" || name.starts_with("MANIFEST-") || name.starts_with("OPTIONS-");
}

bool holds_store(const fs::path& folder) {
  const auto version = read_file(folder / "FORMAT");
  if (version && *version != version_text() && *version != version_text(1)) return true;
  return std::ranges::any_of(names_in(folder), [](const std::string& name) {
    return name == kSyncedFile || name == kRepairFolder || name == kBackupMark ||
           (is_database_file(name) && !name.starts_with("MANIFEST-"));
  });
}

std::optional<std::uint64_t> read_synced(const fs::path& folder) {
  const std::string text = read_file(folder / kSyncedFile).value_or("");
  const std::uint64_t changes = leading_number(text);
  return text == synced_text(changes) ? std::optional(changes) : std::nullopt;
}

void write_synced(const fs::path& folder, std::uint64_t changes) {
  overwrite_file(folder / kSyncedFile, synced_text(changes));
}

}  // namespace sprouts::store_format
