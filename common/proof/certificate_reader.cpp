#include "common/proof/certificate_reader.h"

#include "common/base/quantities.h"
#include "common/io/line_reader.h"
#include "common/proof/certificate_line.h"

namespace sprouts {

bool is_certificate(const std::filesystem::path& path) try {
  std::error_code error;
  if (std::filesystem::is_directory(path, error))
    return std::filesystem::exists(path / "manifest", error);
  if (path == "-" || !std::filesystem::is_regular_file(path, error)) return false;
  LineReader reader(path);
  return reader.next() && reader.text().starts_with("sprouts-certificate ");
} catch (const Failure&) {
  return false;
}

ClaimText::ClaimText(std::string_view line) {
  if (take_until(line, ' ') != "claim") throw Failure(ExitCode::kBadInput, "expected the claim");
  position = take_until(line, ' ');
  if (line.starts_with("nimber ")) {
    nimber = read_int(std::string(line.substr(line.find(' ') + 1)), 0, UINT8_MAX);
    return;
  }
  if (line.starts_with("misere ")) play = Play::kMisere;
  if (play == Play::kMisere) take_until(line, ' ');
  if (line == "loss") nimber = 0;
  if (!nimber && line != "win") throw Failure(ExitCode::kBadInput, "expected win, loss or nimber");
}

CertificateReader::CertificateReader(const std::filesystem::path& certificate)
    : path_(manifest_or_file(certificate)), file_(path_), name_(file_.name()) {
  const std::string heading(next_line() ? line_ : "");
  if (heading != "sprouts-certificate 1" && heading != "sprouts-certificate 2")
    throw Failure(ExitCode::kBadInput, name_ + " is not a certificate of format 1 or 2");
  try {
    claim_.emplace(next_line() ? line_ : "");
  } catch (const Failure& failure) {
    refuse_text(place(), failure.what());
  }
  manifest_.claim = line_;
  std::vector<std::string> names;
  while (heading.ends_with('2') && next_line()) {
    // The segments follow in this file.
    if (line_ == "begin") return;
    if (take_until(line_, ' ') != "segment" || !is_segment_name(line_))
      refuse_text(place(), "expected \"segment\" and a SHA-256");
    names.emplace_back(line_);
  }
  manifest_.names = std::move(names);
}

// Adds to the text, and returns false at its end.
bool CertificateReader::fill() {
  text_.erase(0, std::exchange(taken_, 0));
  if (segments_read_ == manifest_.names.size()) {
    if (text_.size() > kMaxTextBytes) refuse_text(place(), "the next line is too long");
    const std::string_view bytes = file_.read();
    text_ += bytes;
    return !bytes.empty();
  }
  const std::filesystem::path folder = path_.parent_path() / kSegmentFolder;
  const std::string& segment = manifest_.names[segments_read_++];
  name_ = printable(segment_file(folder, segment).string());
  number_ = 0;
  text_ += segment_text(folder, segment);
  return true;
}

// Passes over blank lines and comments.
bool CertificateReader::next_line() {
  for (line_ = {}; line_.empty() || line_.starts_with('#');) {
    while (text_.find('\n', taken_) == std::string::npos && fill()) continue;
    if (taken_ == text_.size()) return false;
    std::string_view rest = std::string_view(text_).substr(taken_);
    line_ = take_until(rest, '\n');
    taken_ = text_.size() - rest.size();
    if (++number_ == 1 && line_.starts_with("\xEF\xBB\xBF")) line_.remove_prefix(3);
    line_ = line_.substr(0, line_.find_last_not_of(" \t\r") + 1);
  }
  return true;
}

std::optional<Need> CertificateReader::next() {
  while (next_line()) {
    if (const std::optional<Need> proved = proved_by(line_)) return proved;
    if (line_ != "begin" && !line_.starts_with("given ") && !line_.starts_with("claim "))
      refuse_text(place(), "expected a fact or a lemma");
  }
  return std::nullopt;
}

std::optional<SegmentList> read_manifest(const std::filesystem::path& file) try {
  const CertificateReader reader(file);
  return reader.is_manifest() ? std::optional(reader.manifest()) : std::nullopt;
} catch (const Failure&) {
  return std::nullopt;
}

}  // namespace sprouts
