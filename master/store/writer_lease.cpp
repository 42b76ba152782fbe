#include "master/store/writer_lease.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <random>
#include <utility>

#include "common/base/clock.h"
#include "common/io/descriptor.h"
#include "common/io/files.h"
#include "master/store/storage_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;
using Seconds = std::chrono::duration<double>;

constexpr std::string_view kLease = "writer.";
// A lease that is being made or thrown away. It gives no right.
constexpr std::string_view kScrap = "claim.";
constexpr const char* kOwner = "owner";
constexpr const char* kBriefMark = "brief";
constexpr double kRenewSeconds = 2;
// A process that was just killed needs a moment to go.
constexpr double kDyingSeconds = 1.5;
constexpr std::size_t kTokenDigits = 18;

fs::path named(const fs::path& folder, std::string_view kind, const std::string& token) {
  return folder / (std::string(kind) + token);
}

std::vector<std::string> tokens_in(const fs::path& folder, std::string_view kind) {
  std::vector<std::string> tokens;
  for (const std::string& name : names_in(folder)) {
    if (name.starts_with(kind) && name.size() == kind.size() + kTokenDigits &&
        name.find_first_not_of("0123456789", kind.size()) == std::string::npos) {
      tokens.push_back(name.substr(kind.size()));
    }
  }
  return tokens;
}

std::optional<LeaseHolder> holder_of(const fs::path& folder, const std::string& token) {
  const fs::path lease = named(folder, kLease, token);
  const auto text = read_file(lease / kOwner);
  // Before the last look at the lease, so that one which is just going does not seem to last.
  const bool brief = path_exists(lease / kBriefMark);
  struct stat facts {};
  if (stat((text ? lease / kOwner : lease).c_str(), &facts) != 0) return std::nullopt;
  return LeaseHolder{
      token, WriterIdentity::from_text(text.value_or("")),
      static_cast<double>(facts.st_mtim.tv_sec) + static_cast<double>(facts.st_mtim.tv_nsec) / 1e9,
      brief};
}

void remove_scrap(const fs::path& folder, const std::string& token) {
  std::error_code ignored;
  fs::remove_all(named(folder, kScrap, token), ignored);
}

Failure in_use(const fs::path& folder, const std::string& holder) {
  return {ExitCode::kStorage, "the store " + folder.string() + " is in use by another run, " +
                                  holder +
                                  ". Wait for it or stop it, or use another --db; `sprouts status` "
                                  "and `sprouts db backup` work meanwhile"};
}

// Returns why the holder may be replaced, or nothing if it left by itself.
std::optional<std::string> outwait(const fs::path& folder, const LeaseHolder& first,
                                   const WriterIdentity& self, const StoreOptions& options) {
  const auto begun = std::chrono::steady_clock::now();
  double ask_slurm_at = 0;
  bool job_ended = false;
  bool told = false;
  while (const auto holder = holder_of(folder, first.token)) {
    const double waited = Seconds(std::chrono::steady_clock::now() - begun).count();
    const Liveness liveness = ask_kernel(holder->identity, self);
    if (liveness == Liveness::kDead) return "is dead";
    if (holder->brief) {
      if (waited > options.lease_seconds) return "was to hold it only for a moment";
    } else if (liveness == Liveness::kAlive ? waited > kDyingSeconds
                                            : holder->renewed_at != first.renewed_at) {
      throw in_use(folder, holder->identity.description());
    } else if (liveness == Liveness::kUnknown) {
      // Clocks differ between hosts and writers outlive jobs, so neither an old date nor Slurm's
      // word is enough until a renewal has failed to come.
      const bool watched = waited > 2 * kRenewSeconds;
      if (watched && job_ended) return "has ended, says Slurm";
      if (waited > options.lease_seconds ||
          (watched && unix_time() - holder->renewed_at > options.lease_seconds)) {
        return "let its lease run out";
      }
      if (watched && options.warn && !std::exchange(told, true)) {
        options.warn("waiting up to " + std::to_string(static_cast<int>(options.lease_seconds)) +
                     " s for the lease of " + holder->identity.description() + " to run out");
      }
      // Last, because the answer may take long, and the lease must then be read again.
      if (!job_ended && waited >= ask_slurm_at) {
        job_ended = ask_slurm(holder->identity, self) == Liveness::kDead;
        ask_slurm_at = waited + 10;
      }
    }
    std::this_thread::sleep_for(Seconds(liveness == Liveness::kAlive ? 0.01 : 0.1));
  }
  return std::nullopt;
}

void clear_the_way(const fs::path& folder, const WriterIdentity& self,
                   const StoreOptions& options) {
  for (const std::string& token : tokens_in(folder, kLease)) {
    const auto holder = holder_of(folder, token);
    const auto reason = holder ? outwait(folder, *holder, self, options) : std::nullopt;
    if (!reason || !move_path(named(folder, kLease, token), named(folder, kScrap, token))) continue;
    remove_scrap(folder, token);
    // A stalled holder may still have RocksDB's own lock.
    unlink((folder / "LOCK").c_str());
    if (options.warn) {
      options.warn("taking over the store from " + holder->identity.description() + ", which " +
                   *reason);
    }
  }
}

}  // namespace

WriterLease::WriterLease(fs::path folder, const StoreOptions& options)
    : folder_(std::move(folder)),
      self_(WriterIdentity::of_this_process()),
      patience_seconds_(options.lease_seconds) {
  std::random_device random;
  constexpr std::uint64_t kLeast = 100'000'000'000'000'000;
  token_ = std::to_string(std::uniform_int_distribution(kLeast, 10 * kLeast - 1)(random));
  detour_ = named(folder_, kLease, token_) / "..";
  owner_file_ = named(folder_, kLease, token_) / kOwner;

  for (int attempt = 1;; ++attempt) {
    clear_the_way(folder_, self_, options);
    if (claim(options.brief)) break;
    if (attempt == 50) throw in_use(folder_, "which is starting");
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 50));
  }
  for (const std::string& token : tokens_in(folder_, kScrap)) remove_scrap(folder_, token);
  // This needs no free space, and cannot bring a removed lease back.
  renewer_.emplace(std::min(kRenewSeconds, options.lease_seconds / 4),
                   [this] { utimensat(AT_FDCWD, owner_file_.c_str(), nullptr, 0); });
}

WriterLease::~WriterLease() {
  renewer_.reset();
  withdraw();
}

bool WriterLease::claim(bool brief) {
  const fs::path draft = named(folder_, kScrap, token_);
  if (mkdir(draft.c_str(), 0777) != 0) {
    const int error = errno;
    throw system_fault("write to the store " + folder_.string(), error);
  }
  try {
    write_file(draft / kOwner, self_.text());
    if (brief) write_file(draft / kBriefMark, "");
    if (move_path(draft, named(folder_, kLease, token_)) && held() &&
        tokens_in(folder_, kLease) == std::vector{token_}) {
      return true;
    }
  } catch (const Failure&) {
    // If the draft is gone, a faster rival swept it away.
    const bool swept = !path_exists(draft);
    withdraw();
    if (!swept) throw;
  }
  withdraw();
  return false;
}

void WriterLease::withdraw() noexcept {
  std::rename(named(folder_, kLease, token_).c_str(), named(folder_, kScrap, token_).c_str());
  remove_scrap(folder_, token_);
}

int WriterLease::look() const noexcept {
  for (;; std::this_thread::sleep_for(Seconds(0.05))) {
    // Unlike stat, open makes a network file system ask its server.
    const Descriptor owner(owner_file_, O_RDONLY);
    const int error = owner.is_open() ? 0 : errno;
    if (error == 0) {
      failing_since_ = 0;
      return 0;
    }
    if (error == ENOENT || error == ENOTDIR || error == ESTALE) return ENOENT;
    if (error == EMFILE || error == EACCES || error == EPERM) return error;
    const double now = seconds_since_start();
    if (failing_since_ == 0) failing_since_ = now;
    if (const double since = failing_since_; since > 0 && now - since > patience_seconds_)
      return error;
  }
}

bool WriterLease::held() const {
  const int error = look();
  if (error == 0 || error == ENOENT) return error == 0;
  throw system_fault("reach the store " + folder_.string(), error);
}

void WriterLease::require_held() const {
  if (!held()) throw replaced_writer(folder_);
}

std::optional<LeaseHolder> live_writer(const fs::path& folder) {
  for (const std::string& token : tokens_in(folder, kLease)) {
    auto holder = holder_of(folder, token);
    if (!holder) continue;
    const Liveness liveness = ask_kernel(holder->identity, WriterIdentity::of_this_process());
    const bool recent = unix_time() - holder->renewed_at < StoreOptions().lease_seconds;
    if (liveness == Liveness::kAlive || (liveness == Liveness::kUnknown && recent)) return holder;
  }
  return std::nullopt;
}

}  // namespace sprouts
