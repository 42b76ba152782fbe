// Carrying ledger entries to another store. An entry stays `checked` only if its certificate, by
// the ledger's SHA-256, is where the entry says.
#include <unistd.h>

#include <cassert>

#include "common/io/files.h"
#include "common/io/sha256.h"
#include "common/proof/certificate_reader.h"
#include "master/store/ledger.h"
#include "master/store/record_text.h"
#include "master/store/store_files.h"
#include "master/store/store_maintenance.h"
#include "master/store/store_state.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;
using namespace store_format;

class CertificateCarrier {
 public:
  // `to` is the receiving store, and `files` its writer's way there.
  CertificateCarrier(const fs::path& from, const fs::path& to, fs::path files,
                     std::function<void()> tick)
      : from_(from / kCertificateFolder), files_(std::move(files)), tick_(std::move(tick)) {
    std::error_code error;
    to_ = fs::absolute(to / kCertificateFolder, error).lexically_normal();
    if (error) throw system_fault("find " + to.string(), error.value());
  }

  // Where the entry's certificate is from now on. Nothing if it cannot be had.
  std::optional<fs::path> carry(const LedgerEntry& entry) const {
    const fs::path recorded = entry.certificate;
    // The store may have moved since the path was recorded.
    const fs::path name = recorded.filename();
    const fs::path copy = files_ / kCertificateFolder / name;
    if (is_whole(copy, entry)) return to_ / name;
    if (is_whole(from_ / name, entry)) {
      // Another file of that name is not ours to replace.
      if (path_exists(copy) || !bring_segments(from_ / name) || !bring(from_ / name, copy, entry))
        return std::nullopt;
      return to_ / name;
    }
    // One that --certificates put outside the store stays there.
    return is_whole(recorded, entry) ? std::optional(recorded) : std::nullopt;
  }

 private:
  bool never_stop() const {
    tick_();
    return false;
  }

  bool is_whole(const fs::path& file, const LedgerEntry& entry) const {
    return holds_certificate(file, entry, [&] { return never_stop(); });
  }

  // Before their manifest, so that it never stands without them.
  bool bring_segments(const fs::path& file) const {
    const std::optional<SegmentList> list = read_manifest(file);
    if (!list) return true;
    const fs::path folder = files_ / kCertificateFolder / kSegmentFolder;
    const fs::path draft = files_ / kCertificateDraft;
    make_folder(folder.parent_path());
    make_folder(folder);
    for (const std::string& name : list->names) {
      if (read_segment(folder, name)) continue;
      if (!copy_and_sync(segment_file(from_ / kSegmentFolder, name), draft, tick_) ||
          !move_path(draft, segment_file(folder, name)) || !read_segment(folder, name))
        return false;
    }
    sync_path(folder);
    return true;
  }

  bool bring(const fs::path& file, const fs::path& copy, const LedgerEntry& entry) const {
    const fs::path draft = files_ / kCertificateDraft;
    make_folder(draft.parent_path());
    try {
      // A campaign may have replaced the file since it was compared.
      if (copy_and_sync(file, draft, tick_) &&
          sha256_of_file(draft, [&] { return never_stop(); }) == entry.certificate_sha256 &&
          move_path(draft, copy)) {
        sync_path(copy.parent_path());
        sync_path(files_);
        return true;
      }
    } catch (const Failure&) {
      unlink(draft.c_str());
      throw;
    }
    remove_path(draft);
    return false;
  }

  fs::path from_;
  fs::path to_;
  fs::path files_;
  std::function<void()> tick_;
};

// A result that both stores have keeps its own cost, and gains a checked proof if it lacks one.
bool adopt_proof(LedgerEntry& own, const LedgerEntry& other, const CertificateCarrier& carrier) {
  if (own.checked || !other.checked || own.wins != other.wins) return false;
  const auto place = carrier.carry(other);
  if (!place) return false;
  static_cast<LedgerProof&>(own) = other;
  own.certificate = *place;
  return true;
}

}  // namespace

CertificateTally StoreMaintenance::copy_ledger(Store& store, const Store& source,
                                               bool with_certificates) {
  const Store::State& state = *store.state_;
  assert(state.lease);
  const CertificateCarrier carrier(source.folder(), store.folder(), state.files(), [&] { tick(); });
  CertificateTally tally;
  for (Record& record : source.scan_records(kLedgerPrefix)) {
    auto entry = read_ledger_entry(source, record.text);
    if (const auto text = store.find_record(record.name)) {
      auto own = read_ledger_entry(store, *text);
      if (!adopt_proof(own, entry, carrier)) continue;
      put_ledger_entry(store, own);
      ++tally.checked;
      continue;
    }
    if (entry.checked || !entry.certificate_sha256.empty()) {
      const auto place = with_certificates ? carrier.carry(entry) : std::nullopt;
      if (entry.checked) ++(place ? tally.checked : tally.unchecked);
      entry.certificate = place.value_or("");
      if (!place) {
        entry.checked = false;
        entry.certificate_sha256.clear();
      }
      record.text = record_text(entry);
    }
    store.put_records({&record, 1});
  }
  if (with_certificates && tally.unchecked > 0 && state.options.warn) {
    state.options.warn(
        "results that lack their certificate in " + store.folder().string() +
        ", and no longer count as checked there: " + std::to_string(tally.unchecked) +
        ". `sprouts campaign --check` checks them again");
  }
  return tally;
}

}  // namespace sprouts
