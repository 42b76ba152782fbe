#include "common/guide/outline/outline.h"

#include <algorithm>

#include "common/base/failure.h"
#include "common/guide/shipped_files.h"
#include "common/io/frame.h"

namespace sprouts {
namespace {

constexpr FrameKind kOutlineFrame{"SPRO", 1};
constexpr int kLabelSizeBytes = 4;

std::string sized_labels(std::span<const std::string> targets) {
  std::string labels;
  for (const std::string& target : targets) labels.append(target).push_back('\n');
  std::string bytes;
  append_little_endian(bytes, labels.size(), kLabelSizeBytes);
  return bytes + labels;
}

std::string_view labels_of(std::string_view file) {
  std::string_view content = content_of(file);
  if (content.size() >= kLabelSizeBytes) {
    const std::uint64_t size = take_little_endian(content, kLabelSizeBytes);
    if (size <= content.size() && Ribbon::is_well_formed(content.substr(size)))
      return content.substr(0, size);
  }
  throw Failure(ExitCode::kBadInput, "has parts of the wrong size");
}

}  // namespace

Outline::Outline(std::string_view file, std::shared_ptr<const std::string> owner)
    : owner_(std::move(owner)),
      file_(file),
      labels_(labels_of(file)),
      ribbon_(content_of(file).substr(kLabelSizeBytes + labels_.size())) {}

Ribbon::Solution Outline::encode(std::span<const std::string> targets,
                                 std::span<const Ribbon::Entry> entries, std::size_t most_bytes) {
  const std::string labels = sized_labels(targets);
  const std::size_t other_bytes = seal(kOutlineFrame, labels).size();
  const std::size_t room = std::clamp(most_bytes, other_bytes, kMostFileBytes) - other_bytes;
  Ribbon::Solution solution =
      Ribbon::solve(entries.first(std::min(entries.size(), Ribbon::capacity(room))));
  solution.bytes = seal(kOutlineFrame, labels + solution.bytes);
  return solution;
}

Outline Outline::decode(std::string file) {
  const std::string_view fault = unseal(kOutlineFrame, file).fault;
  if (!fault.empty()) throw Failure(ExitCode::kBadInput, std::string(fault));
  const auto owner = std::make_shared<const std::string>(std::move(file));
  return {*owner, owner};
}

Outline Outline::read(const std::string& path) {
  return read_framed_file(path, kOutlineFrame.magic, kMostFileBytes, "an outline", decode);
}

// They are part of the program, so a test checks their frames, and not every run.
std::optional<Outline> Outline::shipped(const std::string& target) {
  std::optional<Outline> smallest;
  for (std::string_view files = shipped_outline_files(); !files.empty();) {
    const Outline outline(take_frame(files), nullptr);
    if (outline.names(target) && (!smallest || outline.file_.size() < smallest->file_.size()))
      smallest = outline;
  }
  return smallest;
}

bool Outline::begins_one_of(std::string_view head, std::span<const std::string> targets) {
  const std::size_t content_at = begin_frame(kOutlineFrame, 0).size();
  return head.starts_with(kOutlineFrame.magic) && head.size() > content_at &&
         head.substr(content_at).starts_with(sized_labels(targets));
}

bool Outline::names(const std::string& target) const {
  return labels_.starts_with(target + '\n') || labels_.find('\n' + target + '\n') != labels_.npos;
}

}  // namespace sprouts
