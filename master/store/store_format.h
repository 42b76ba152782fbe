// The store's format, version 2 (docs/storage.md). Changing any of it needs a new version.
//
//   key                value
//   LAND               32 bits, little-endian: Knowledge in the low 25, Effort in the next 5;
//                      then its Generation in a byte, unless that is 0, and in another that
//                      of its outcome, if that is earlier
//   'c'                the five StoreCounts, 64 bits each, little-endian
//   'h' LAND           a hint's nimber, one byte
//   'r' NAME           a record's text
//   'x' LAND           a false hint's nimber, one byte
//
// A land's first byte is its variant, which is below any of these letters.
#pragma once

#include <array>

#include "master/store/store.h"

namespace sprouts::store_format {

inline constexpr int kVersion = 2;

inline constexpr std::string_view kCountsKey = "c";
inline constexpr char kHintTag = 'h';
inline constexpr char kRecordTag = 'r';
inline constexpr char kFalseHintTag = 'x';

inline constexpr const char* kSyncedFile = "SYNCED";
inline constexpr const char* kCheckpointFolder = "checkpoints";
inline constexpr const char* kCertificateFolder = "certificates";
// Drafts, of a checkpoint and of a certificate that is being copied in. The next writer clears
// them.
inline constexpr const char* kDraftEnding = ".new";
inline constexpr const char* kCertificateDraft = "certificates/incoming.new";
// Holds the old files while a repair is unfinished.
inline constexpr const char* kRepairFolder = "unfinished-repair";
// Present in a copy until it is whole.
inline constexpr const char* kBackupMark = "UNFINISHED-BACKUP";

inline std::string tagged(char tag, std::string_view rest) { return tag + std::string(rest); }
bool is_land(std::string_view key);
void count_fact(KeyView land, Knowledge knowledge, StoreCounts& counts);

std::string fact_bytes(Knowledge knowledge, Effort effort, Generations generations);
std::string counts_bytes(const StoreCounts& counts);
Generations generations_in(std::string_view fact_bytes);
// Each gives nothing for bytes that no writer of this version makes.
std::optional<Fact> read_fact(KeyView land, std::string_view value);
std::optional<Hint> read_hint(KeyView land, std::string_view value);
std::optional<StoreCounts> read_counts(std::string_view value);

// The file FORMAT holds the version. Throws Failure unless this program can use the folder.
void require_known_version(const std::filesystem::path& folder);
// Does nothing if the file has this version already.
void write_version(const std::filesystem::path& folder);
void refuse_unfinished_backup(const std::filesystem::path& folder);
void remove_drafts(const std::filesystem::path& folder);
bool is_database_file(const std::string& name);
// False for a folder whose store was never begun, or was cut off before it could hold anything.
bool holds_store(const std::filesystem::path& folder);

// The file SYNCED holds how many changes were last known to be on the disk. RocksDB cannot tell a
// log that was cut short or deleted from one that ends there; with this number the store can.
// Nothing if the file is missing or cannot be understood.
std::optional<std::uint64_t> read_synced(const std::filesystem::path& folder);
void write_synced(const std::filesystem::path& folder, std::uint64_t changes);

}  // namespace sprouts::store_format
