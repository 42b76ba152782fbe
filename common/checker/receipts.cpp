#include "common/checker/receipts.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "common/checker/stamp.h"

namespace sprouts::checker {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "sprouts-receipt-";
constexpr std::size_t kMaxReceiptBytes = 1 << 17;  // More than the longest claim needs.

std::string header() { return std::string(kFormat) + "3 checker " + source_hash() + "\n"; }

std::string receipt_text(LineNumber shard, LineNumber count, const Summary& summary) {
  return header() + "shard " + std::to_string(shard) + " of " + std::to_string(count) + "\nclaim " +
         summary.claim + "\nsha256 " + summary.sha256 + "\n";
}

std::string segment_receipt_text(const std::string& sha256, bool misere) {
  return header() + (misere ? "misere" : "normal") + " segment " + sha256 + "\n";
}

std::string read_receipt(const fs::path& path) {
  std::string text(kMaxReceiptBytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), std::ssize(text));
  text.resize(file.gcount());
  return text;
}

void write_text(const fs::path& path, const std::string& text) {
  std::ofstream file(path);
  file << text;
  file.close();
  if (!file)
    throw Refusal(Refusal::kStorage, "cannot write the receipt in " + path.parent_path().string());
}

}  // namespace

fs::path receipt_path(const std::string& folder, const Settings& settings) {
  return fs::path(folder) / ("shard-" + std::to_string(settings.shard) + "-of-" +
                             std::to_string(settings.shard_count));
}

void withdraw_receipt(const std::string& folder, const Settings& settings) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::remove(receipt_path(folder, settings), error);
  if (error) throw Refusal(Refusal::kStorage, "cannot write to " + folder + ": " + error.message());
}

void write_receipt(const std::string& folder, const Settings& settings, const Summary& summary) {
  write_text(receipt_path(folder, settings),
             receipt_text(settings.shard, settings.shard_count, summary));
}

void leave_verdict(const std::string& certificate, const Summary& summary) {
  constexpr std::string_view kVerdict = "sprouts-verdict 1\n";
  std::error_code error;
  const fs::path path = fs::is_directory(certificate, error)
                            ? fs::path(certificate) / "manifest.checked"
                            : fs::path(certificate + ".checked");
  if (fs::exists(fs::symlink_status(path, error)) &&
      !(fs::is_regular_file(fs::symlink_status(path, error)) &&
        read_receipt(path).starts_with(kVerdict)))
    return;
  std::ofstream(path) << kVerdict << "claim " << summary.claim << "\nsha256 " << summary.sha256
                      << "\nchecker " << source_hash() << '\n';
}

bool has_segment_receipt(const std::string& folder, const std::string& sha256, bool misere) {
  return read_receipt(fs::path(folder) / sha256) == segment_receipt_text(sha256, misere);
}

void write_segment_receipt(const std::string& folder, const std::string& sha256, bool misere) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  write_text(fs::path(folder) / sha256, segment_receipt_text(sha256, misere));
}

LineNumber combine_receipts(const std::string& folder, const Summary& summary) {
  std::error_code error;
  std::map<LineNumber, std::set<LineNumber>> shards_by_count;
  bool other_version = false;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    std::error_code ignored;
    if (!entry.is_regular_file(ignored)) continue;
    const std::string text = read_receipt(entry.path());
    if (!text.starts_with(header())) {
      other_version = other_version || text.starts_with(kFormat);
      continue;
    }
    std::string word;
    LineNumber shard = 0;
    LineNumber count = 0;
    std::istringstream(text.substr(header().size())) >> word >> shard >> word >> count;
    // Compared whole, so one that is cut off or altered counts for nothing.
    if (shard < count && text == receipt_text(shard, count, summary)) {
      shards_by_count[count].insert(shard);
    }
  }
  if (error) throw Refusal(Refusal::kUnreadable, "cannot read " + folder + ": " + error.message());
  std::string problem = folder + " holds no receipt for this certificate";
  for (const auto& [count, shards] : shards_by_count) {
    if (shards.size() == count) return count;
    LineNumber missing = 0;
    while (shards.contains(missing)) ++missing;
    problem = "only " + std::to_string(shards.size()) + " of " + std::to_string(count) +
              " shards have a receipt for this certificate; the first without one is " +
              std::to_string(missing) + "/" + std::to_string(count);
    if (missing == 0) problem += ", or " + std::to_string(count) + "/" + std::to_string(count);
  }
  // Another source may have had a fault. Formats 1 and 2 do not say which source wrote them.
  if (other_version) {
    problem +=
        "; receipts from another version of sprouts-check do not count: run the shards again";
  }
  throw Refusal(Refusal::kUnproved, problem);
}

}  // namespace sprouts::checker
