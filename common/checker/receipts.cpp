#include "common/checker/receipts.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace sprouts::checker {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHeader = "sprouts-receipt-1";

fs::path path_of(const std::string& folder, const Settings& settings) {
  return fs::path(folder) / ("shard-" + std::to_string(settings.shard) + "-of-" +
                             std::to_string(settings.shard_count));
}

}  // namespace

void withdraw_receipt(const std::string& folder, const Settings& settings) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::remove(path_of(folder, settings), error);
  if (error) throw Refusal(Refusal::kStorage, "cannot write to " + folder + ": " + error.message());
}

// The digest comes last, so a receipt that is cut off counts for nothing.
void write_receipt(const std::string& folder, const Settings& settings, const Summary& summary) {
  std::ofstream file(path_of(folder, settings));
  file << kHeader << ' ' << settings.shard << ' ' << settings.shard_count << ' ' << summary.digest
       << '\n';
  file.close();
  if (!file) throw Refusal(Refusal::kStorage, "cannot write the receipt in " + folder);
}

LineNumber combine_receipts(const std::string& folder, const Summary& summary) {
  std::error_code error;
  std::map<LineNumber, std::set<LineNumber>> shards_by_count;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    std::error_code ignored;
    if (!entry.is_regular_file(ignored) || entry.file_size(ignored) > 1000) continue;
    std::string header;
    std::string digest;
    LineNumber shard = 0;
    LineNumber count = 0;
    std::ifstream(entry.path()) >> header >> shard >> count >> digest;
    if (header == kHeader && digest == summary.digest && shard < count) {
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
  }
  throw Refusal(Refusal::kUnproved, problem);
}

}  // namespace sprouts::checker
