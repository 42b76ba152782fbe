#include "master/certify/need_levels.h"

#include <zlib.h>

#include <cassert>

#include "common/io/descriptor.h"
#include "common/io/files.h"
#include "common/io/system_fault.h"
#include "common/proof/certificate_line.h"

namespace sprouts {
namespace {

constexpr std::size_t kNeedChunkBytes = std::size_t{1} << 18;  // More than any record.
constexpr std::size_t kMostBufferedBytes = std::size_t{32} << 20;
constexpr std::size_t kOpenNeedBytes = 64;
constexpr std::uint32_t kOffered = 1U << 31;  // In an origin. The rest is then the segment.

std::uint64_t checksum_after(std::uint64_t checksum, std::string_view bytes) {
  return crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

NeedLevels::NeedLevels(std::filesystem::path folder, std::size_t memory_bytes, ProofState& state,
                       std::function<void()> tick)
    : folder_(std::move(folder)),
      memory_bytes_(memory_bytes),
      state_(state),
      tick_(std::move(tick)) {}

std::filesystem::path NeedLevels::file_of(int weight) const {
  return folder_ / ("needs-" + std::to_string(weight));
}

bool NeedLevels::are_whole() {
  for (const auto& [weight, level] : state_.levels) {
    std::error_code error;
    if (std::filesystem::file_size(file_of(weight), error) < level.bytes || error) return false;
    std::uint64_t checksum = 0;
    for (std::uint64_t offset = 0; offset < level.bytes; offset += kNeedChunkBytes, tick_()) {
      checksum = checksum_after(checksum, read(weight, offset));
    }
    if (checksum != level.checksum) return false;
  }
  return true;
}

void NeedLevels::add(const Need& need, int weight) {
  assert(state_.cursor.passes == 0 || weight < this->weight());
  ++state_.levels[weight].needs;
  append(need, weight);
}

void NeedLevels::offer(Need line, std::size_t segment) {
  line.origin = kOffered | static_cast<std::uint32_t>(segment);
  assert(waiting() == 0);
  append(line, weight_of(line.text));
}

void NeedLevels::append(const Need& need, int weight) {
  std::string& buffer = buffers_[weight];
  const std::size_t before = buffer.size();
  need.append_to(buffer);
  state_.levels[weight].bytes += buffer.size() - before;
  buffered_ += buffer.size() - before;
  if (buffered_ > std::min(memory_bytes_ / 8, kMostBufferedBytes)) flush();
}

// What a killed run wrote after its checkpoint is written over.
void NeedLevels::flush() {
  for (const auto& [weight, buffer] : buffers_) {
    LevelRecord& level = state_.levels.at(weight);
    Descriptor file(file_of(weight), O_WRONLY | O_CREAT);
    const auto offset = static_cast<off_t>(level.bytes - buffer.size());
    if (!file.is_open() || lseek(file.id(), offset, SEEK_SET) < 0 || !file.write(buffer) ||
        !file.close()) {
      throw system_fault("write " + file_of(weight).string(), errno);
    }
    level.checksum = checksum_after(level.checksum, buffer);
    unsynced_.insert(weight);
  }
  buffers_.clear();
  buffered_ = 0;
}

void NeedLevels::sync() {
  flush();
  for (const int weight : std::exchange(unsynced_, {})) sync_path(file_of(weight));
}

void NeedLevels::remove_finished() {
  for (const int weight : std::exchange(finished_, {})) unlink(file_of(weight).c_str());
}

// A chunk of the file, or else of the buffer. No record lies in both.
std::string NeedLevels::read(int weight, std::uint64_t offset) const {
  const auto buffer = buffers_.find(weight);
  const std::uint64_t stored =
      state_.levels.at(weight).bytes - (buffer == buffers_.end() ? 0 : buffer->second.size());
  if (offset >= stored) return buffer->second.substr(offset - stored, kNeedChunkBytes);
  std::string chunk(std::min(stored - offset, kNeedChunkBytes), '\0');
  const Descriptor file(file_of(weight), O_RDONLY);
  errno = file.is_open() ? EIO : errno;  // For a file that is too short.
  if (!file.is_open() || pread(file.id(), chunk.data(), chunk.size(), static_cast<off_t>(offset)) !=
                             std::ssize(chunk)) {
    throw system_fault("read " + file_of(weight).string(), errno);
  }
  return chunk;
}

void NeedLevels::scan(int weight, std::uint64_t end,
                      const std::function<void(const Need&)>& visit) {
  for (std::uint64_t offset = 0; offset < end; tick_()) {
    const std::string chunk = read(weight, offset);
    std::string_view rest = std::string_view(chunk).substr(0, end - offset);
    const std::size_t size = rest.size();
    while (const std::optional<Need> need = Need::take(rest)) visit(*need);
    if (rest.size() == size) throw system_fault("read " + file_of(weight).string(), EIO);
    offset += size - rest.size();
  }
}

void NeedLevels::for_each(const std::function<void(const Need&)>& visit) {
  for (const auto& [weight, level] : state_.levels) scan(weight, level.bytes, visit);
}

std::uint64_t NeedLevels::waiting() const {
  std::uint64_t needs = 0;
  for (const auto& [weight, level] : state_.levels) needs += level.needs;
  return needs;
}

// A pass takes the share of the level that fits in memory.
void NeedLevels::begin_pass() {
  LevelCursor& cursor = state_.cursor;
  open_.clear();
  scan(weight(), state_.levels.at(weight()).bytes, [&](const Need& need) {
    if (need.origin >= kOffered) return;
    const Fingerprint subject = fingerprint_of(need.text);
    if (subject.low % cursor.passes != cursor.pass) return;
    Knowledge& asked = open_[subject];
    asked = asked.merged(need.knowledge);
  });
  scan(weight(), cursor.offset, [&](const Need& need) { settle(need); });
  pass_begun_ = true;
  unread_ = {};
}

// Returns what is to be proved on account of this record, if anything.
std::optional<Knowledge> NeedLevels::settle(const Need& record) {
  const auto found = open_.find(fingerprint_of(record.text));
  if (found == open_.end()) return std::nullopt;
  const Knowledge asked = found->second;
  if (record.origin < kOffered) {
    open_.erase(found);
    return asked;
  }
  const std::uint32_t rest = asked.merged(record.knowledge).bits() & ~record.knowledge.bits();
  if (rest == asked.bits() || (asked.exact() && rest != 0)) return std::nullopt;
  state_.shared.at(record.origin - kOffered).used = true;
  found->second = Knowledge::from_bits(rest);
  if (rest == 0) open_.erase(found);
  return std::nullopt;
}

std::optional<Need> NeedLevels::next() {
  LevelCursor& cursor = state_.cursor;
  if (needs_at_this_weight() == 0) return std::nullopt;
  if (cursor.passes == 0) {
    cursor.passes = needs_at_this_weight() * kOpenNeedBytes / (memory_bytes_ / 4 * 3) + 1;
  }
  for (; cursor.pass < cursor.passes; ++cursor.pass, cursor.offset = 0, pass_begun_ = false) {
    if (!pass_begun_) begin_pass();
    while (!open_.empty()) {
      const std::size_t before = unread_.size();
      std::optional<Need> need = Need::take(unread_);
      if (!need) {
        tick_();
        unread_ = chunk_ = read(weight(), cursor.offset);
        continue;
      }
      cursor.offset += before - unread_.size();
      if (const std::optional<Knowledge> asked = settle(*need)) {
        need->knowledge = *asked;
        return need;
      }
    }
  }
  return std::nullopt;
}

void NeedLevels::finish_level() {
  assert(open_.empty());
  const int done = weight();
  if (const auto buffer = buffers_.extract(done)) buffered_ -= buffer.mapped().size();
  unsynced_.erase(done);
  finished_.push_back(done);
  state_.levels.erase(done);
  state_.cursor = {};
}

}  // namespace sprouts
