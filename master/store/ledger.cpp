#include "master/store/ledger.h"

#include "master/store/record_text.h"

namespace sprouts {
namespace {

std::string prefix_of(int genus, bool misere) {
  return std::string(kLedgerPrefix) + (misere ? "misere/" : "normal/") + std::to_string(genus) +
         "/";
}

}  // namespace

void put_ledger_entry(Store& store, const LedgerEntry& entry) {
  const Record record{prefix_of(entry.genus, entry.misere) + padded_number(entry.spots, 3),
                      record_text(entry)};
  store.put_records({&record, 1});
}

std::vector<LedgerEntry> read_ledger(const Store& store, int genus, bool misere) {
  std::vector<LedgerEntry> entries;
  for (const Record& record : store.scan_records(prefix_of(genus, misere))) {
    entries.push_back(read_record<LedgerEntry>(store, record.text));
  }
  return entries;
}

}  // namespace sprouts
