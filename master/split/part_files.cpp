#include "master/split/part_files.h"

#include <cassert>
#include <deque>
#include <fstream>

#include "common/io/output_file.h"
#include "master/query/list_file.h"
#include "master/store/store_files.h"

namespace sprouts {
namespace {

std::string part_heading(const std::string& target) { return std::string(kPartMark) + target; }

Replacement replacing_part(const std::string& target, bool force) {
  const auto is_own = [heading = part_heading(target)](const EarlierFile& file) {
    return file.line(0) == heading;
  };
  return Replacement("a part of " + target, is_own).forced(force);
}

// Empty unless it is a regular file.
std::string first_line_of(const std::string& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  std::string head(kMaxTextBytes, '\n');
  std::ifstream(file).read(head.data(), std::ssize(head));
  return head.substr(0, head.find_first_of("\r\n"));
}

}  // namespace

PartFiles::PartFiles(std::string prefix, int count, std::string target, bool force)
    : prefix_(std::move(prefix)), count_(count), target_(std::move(target)), force_(force) {
  for (int number = 1; number <= count_; ++number)
    OutputFile::require_writable(name(number), replacing_part(target_, force_));
}

void PartFiles::write(const std::vector<Part>& parts, const Log& log) const {
  assert(std::ssize(parts) == count_);
  std::deque<OutputFile> files;
  for (const Part& part : parts) {
    const int number = static_cast<int>(files.size()) + 1;
    OutputFile& file = files.emplace_back(name(number), replacing_part(target_, force_));
    file.write(part_heading(target_) + '\n');
    for (const std::string& position : part.positions) file.write(position + '\n');
  }
  for (OutputFile& file : files) file.commit();
  remove_stale(log);
}

void PartFiles::remove_stale(const Log& log) const {
  for (int number = count_ + 1; number <= kMostParts; ++number) {
    const std::string heading = first_line_of(name(number));
    if (!heading.starts_with(kPartMark)) {
      // Without a part10.txt, a part11.txt is the first of the prefix part1.
      if (number % 10 == 0) return;
    } else if (force_ || heading == part_heading(target_)) {
      remove_path(name(number));
      log.info("removed " + printable(name(number)) + ", which an earlier split had left");
    } else {
      log.warning(printable(name(number)) + " is a part of another target, and is left as it is");
    }
  }
}

}  // namespace sprouts
