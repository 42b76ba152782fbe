// A certificate of format 2: its manifest, and the texts of the segments that it names.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "common/checker/digester.h"
#include "common/checker/text_file.h"

namespace sprouts::checker {

class Manifest {
 public:
  struct SegmentText {
    std::size_t index = 0;
    std::string text;  // It has the SHA-256 that the manifest gives.
  };

  // Whether this is a folder, or a file that begins as format 2 does.
  static bool is_at(const std::string& path);

  // No segment may take more than `max_bytes`.
  Manifest(const std::string& path, std::size_t max_bytes);

  const std::string& claim_line() const { return claim_line_; }
  const std::string& sha256() const { return sha256_; }
  std::size_t segments() const { return names_.size(); }
  const std::string& name(std::size_t segment) const { return names_[segment]; }
  std::uint64_t stored_bytes() const;

  // Hands out each segment once, to any threads. Sets the index before it throws. One that
  // is not wanted is read only as far as it lies in the way.
  bool next(SegmentText& segment, const std::function<bool(std::size_t)>& wanted);

 private:
  struct Place {
    std::filesystem::path file;
    FilePart part;
  };

  bool read_until(std::size_t from, std::string& text);
  void read_pack_index();
  Place place_of(std::size_t segment) const;
  void read_file(SegmentText& segment) const;

  std::filesystem::path path_;
  std::size_t max_bytes_;
  TextFile file_;
  std::string pending_;
  bool one_file_ = false;
  bool more_in_file_ = false;
  std::string claim_line_;
  std::vector<std::string> names_;
  std::map<std::string, Place> packed_;  // A wrong place only gives a text with another hash.
  std::string sha256_;
  std::mutex mutex_;
  std::size_t handed_out_ = 0;
};

}  // namespace sprouts::checker
