// Runs sprouts-check on a text, in this process.
#pragma once

#include <fstream>
#include <sstream>

#include "common/checker/program.h"
#include "tests/support/test_paths.h"
#include "tests/unit/checker/proof_writer.h"

namespace sprouts::checker::test {

struct Verdict {
  int code;
  std::string out;
  std::string err;

  bool says(const std::string& text) const { return (out + err).find(text) != std::string::npos; }
};

inline std::string join(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

inline Verdict run(const Lines& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int code = run_program(arguments, out, err);
  return {code, out.str(), err.str()};
}

inline std::string save(const std::string& text) {
  static const sprouts::test::TempFolder folder;
  const auto path = folder.path() / "proof.cert";
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

inline Verdict check_text(const std::string& text, Lines options = {}) {
  options.insert(options.begin(), {save(text), "--threads", "1", "--memory", "256M", "--quiet"});
  return run(options);
}

inline Verdict check_lines(const Lines& lines, const Lines& options = {}) {
  return check_text(join(lines), options);
}

inline Verdict check_claim(const std::string& claim, const Lines& facts = {}) {
  return check_text("sprouts-certificate 1\nclaim " + claim + "\n" + join(facts));
}

}  // namespace sprouts::checker::test
