// Reads certificates of both formats (docs/certificates.md).
#include <boost/algorithm/string/split.hpp>

#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/game/surface/surface_game.h"
#include "common/host/work_guard.h"
#include "common/io/line_reader.h"
#include "common/proof/manifest.h"
#include "master/play/proof/proof.h"

namespace sprouts::proof {
namespace {

constexpr int kLargestNimber = 63;
constexpr int kMostLemmaLives = 36;

class StatementReader {
 public:
  StatementReader(LineReader& lines, Proof& proof, int format)
      : lines_(lines), proof_(proof), format_(format) {}

  bool next() {
    if (!lines_.next()) return false;
    std::string_view text = lines_.text();
    if (format_ == 2) text = text.substr(0, text.find(" ; "));
    boost::split(words_, text, [](char c) { return c == ' '; });
    return true;
  }

  void read_claim() {
    if (!next() || words_.size() < 3 || words_[0] != "claim") refuse("expected the claim");
    Claim& claim = proof_.claim;
    claim.position = position(words_[1], false);
    claim.play = words_[2] == "misere" ? Play::kMisere : Play::kNormal;
    if (words_.size() == 4 && words_[2] == "nimber") {
      claim.wins = nimber(words_[3]) != 0;
      return;
    }
    claim.wins = words_.back() == "win";
    if (words_.size() != (claim.play == Play::kMisere ? 4 : 3) ||
        (!claim.wins && words_.back() != "loss"))
      refuse("expected win, loss or nimber");
  }

  void read_statements() {
    for (; next(); WorkGuard::note_work(500, 0)) {
      // What a segment is given stands in another, and its claim in the manifest.
      const std::string& word = words_[0];
      if (format_ == 1 || (word != "given" && word != "claim" && word != "begin")) read_statement();
    }
  }

  // The segments that are files of their own: none, if they follow in this one.
  std::vector<std::string> read_segment_names() {
    std::vector<std::string> names;
    while (next()) {
      if (lines_.text() == "begin") return {};
      if (words_.size() != 2 || words_[0] != "segment" || !is_segment_name(words_[1]))
        refuse("expected \"segment\" and a SHA-256");
      names.push_back(words_[1]);
    }
    return names;
  }

 private:
  void read_statement() {
    if (words_[0] == "lemma") {
      const bool has_heap = words_.size() == 6 && words_[4] == "+" && words_[5].starts_with('*');
      if ((words_.size() != 4 && !has_heap) || words_[2] != "=") refuse("expected LEFT = RIGHT");
      proof_.lemmas.push_back({position(words_[1], true), position(words_[3], true),
                               has_heap ? nimber(words_[5].substr(1)) : 0});
      return;
    }
    const bool misere = proof_.claim.play == Play::kMisere;
    Said said;
    if (misere && words_.size() == 2 && (words_[1] == "W" || words_[1] == "L")) {
      said = words_[1] == "L" ? Said{0, 0} : Said{-1, 1};
    } else if (!misere && words_.size() == 2 && !words_[1].starts_with('!')) {
      said.nimber = nimber(words_[1]);
    } else if (!misere && words_.size() == (format_ == 1 ? 3 : 2) && words_[1].starts_with('!')) {
      // The move is not kept: the child that it leads to has lines of its own.
      said.nots = std::uint64_t{1} << nimber(words_[1].substr(1));
    } else {
      refuse("expected a fact or a lemma");
    }
    proof_.add_fact(position(words_[0], false), said);
  }

  [[noreturn]] void refuse(const std::string& cause) const { refuse_text(lines_.place(), cause); }

  Position position(const std::string& word, bool partial) const {
    Position read =
        partial ? read_partial_position(word, lines_.place()) : read_position(word, lines_.place());
    if (word.find('@') != std::string::npos) refuse("certificates cover the plane only");
    if (!read.heaps.empty()) refuse("a position in a certificate has no heap");
    if (partial && surface::flatten(read).lives() > kMostLemmaLives)
      refuse("a side of a lemma has at most 36 lives");
    return read;
  }

  int nimber(const std::string& word) const {
    try {
      return read_int(word, 0, kLargestNimber);
    } catch (const Failure& failure) {
      refuse(failure.what());
    }
  }

  LineReader& lines_;
  Proof& proof_;
  int format_;
  std::vector<std::string> words_;
};

}  // namespace

Proof read_proof(const std::string& file) {
  if (file == "-") throw Failure(ExitCode::kBadInput, "give the certificate as a file");
  const std::filesystem::path path = manifest_or_file(file);
  LineReader lines(path);
  const std::string_view heading = lines.next() ? lines.text() : "";
  const int format = heading == "sprouts-certificate 1"   ? 1
                     : heading == "sprouts-certificate 2" ? 2
                                                          : 0;
  if (format == 0)
    throw Failure(ExitCode::kBadInput, in_quotes(file) + " is not a certificate of format 1 or 2");
  Proof proof;
  StatementReader reader(lines, proof, format);
  reader.read_claim();
  if (format == 2) {
    for (const std::string& name : reader.read_segment_names()) {
      LineReader segment(segment_file(path.parent_path() / kSegmentFolder, name));
      StatementReader(segment, proof, format).read_statements();
    }
  }
  reader.read_statements();
  proof.finish();
  return proof;
}

}  // namespace sprouts::proof
