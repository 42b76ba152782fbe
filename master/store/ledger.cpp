#include "master/store/ledger.h"

#include <unistd.h>

#include <fstream>

#include "common/game/games.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_reader.h"
#include "master/store/record_text.h"
#include "master/store/store_format.h"

namespace sprouts {
namespace {

std::string prefix_of(int genus, bool misere) {
  return std::string(kLedgerPrefix) + (misere ? "misere/" : "normal/") + std::to_string(genus) +
         "/";
}

void follow_certificate(const Store& store, LedgerEntry& entry) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (entry.certificate.empty() || fs::exists(entry.certificate, error)) return;
  const fs::path own = fs::absolute(store.folder(), error) / store_format::kCertificateFolder /
                       fs::path(entry.certificate).filename();
  if (fs::exists(own, error)) entry.certificate = own.lexically_normal();
}

void hear_verdict(LedgerEntry& entry) {
  if (entry.checked || entry.certificate_sha256.empty() || entry.text_sha256.empty()) return;
  const std::string verdict = fmt::format(
      "sprouts-verdict 1\nclaim {} {}\nsha256 {}\n",
      label_of(starting_position(entry.spots), entry.misere ? Play::kMisere : Play::kNormal),
      entry.wins ? "win" : "loss", entry.text_sha256);
  std::string found(verdict.size(), '\0');
  std::ifstream(entry.certificate + ".checked").read(found.data(), std::ssize(found));
  entry.checked = found == verdict;
}

}  // namespace

LedgerEntry read_ledger_entry(const Store& store, const std::string& text) {
  auto entry = read_record<LedgerEntry>(store, text);
  follow_certificate(store, entry);
  hear_verdict(entry);
  return entry;
}

bool holds_certificate(const std::filesystem::path& file, const LedgerEntry& entry,
                       const std::function<bool()>& stop) {
  std::error_code unreachable;
  if (entry.certificate_sha256.empty() || !std::filesystem::is_regular_file(file, unreachable) ||
      access(file.c_str(), R_OK) != 0 || sha256_of_file(file, stop) != entry.certificate_sha256)
    return false;
  const std::optional<SegmentList> list = read_manifest(file);
  return !list || has_segments(file, *list, stop);
}

void put_ledger_entry(Store& store, const LedgerEntry& entry) {
  const Record record{prefix_of(entry.genus, entry.misere) + padded_number(entry.spots, 3),
                      record_text(entry)};
  store.put_records({&record, 1});
}

std::vector<LedgerEntry> read_ledger(const Store& store, int genus, bool misere) {
  std::vector<LedgerEntry> entries;
  for (const Record& record : store.scan_records(prefix_of(genus, misere))) {
    entries.push_back(read_ledger_entry(store, record.text));
  }
  return entries;
}

}  // namespace sprouts
