// Takes a certificate's lines into memory, to play by them.
#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/game/surface/surface_game.h"
#include "common/host/work_guard.h"
#include "common/proof/certificate_line.h"
#include "common/proof/certificate_reader.h"
#include "master/play/proof/proof.h"

namespace sprouts::proof {
namespace {

Position position_of(std::string_view word, bool partial, const TextPlace& place) {
  constexpr int kMostLemmaLives = 36;
  Position read = partial ? read_partial_position(word, place) : read_position(word, place);
  if (word.find('@') != word.npos) refuse_text(place, "certificates cover the plane only");
  if (!read.heaps.empty()) refuse_text(place, "a position in a certificate has no heap");
  if (partial && surface::flatten(read).lives() > kMostLemmaLives)
    refuse_text(place, "a side of a lemma has at most 36 lives");
  return read;
}

Lemma lemma_of(std::string_view line, const TextPlace& place) {
  take_until(line, ' ');
  Lemma lemma{position_of(take_until(line, ' '), true, place), {}};
  if (take_until(line, ' ') != "=") refuse_text(place, "expected LEFT = RIGHT");
  lemma.right = position_of(take_until(line, ' '), true, place);
  if (line.empty()) return lemma;
  if (take_until(line, '*') != "+ ") refuse_text(place, "expected LEFT = RIGHT + *K");
  lemma.heap = read_int(std::string(line), 0, kNimberLimit - 1);
  return lemma;
}

}  // namespace

Proof read_proof(const std::string& file) {
  if (file == "-") throw Failure(ExitCode::kBadInput, "give the certificate as a file");
  CertificateReader reader(file);
  const ClaimText& claim = reader.claim();
  Proof proof;
  proof.claim = {position_of(claim.position, false, reader.place()), claim.play, claim.nimber != 0};
  for (; const std::optional<Need> line = reader.next(); WorkGuard::note_work(500, 0)) {
    if (line->is_lemma()) {
      proof.lemmas.push_back(lemma_of(line->text, reader.place()));
      continue;
    }
    // The move is not kept: the child that it leads to has lines of its own.
    const Knowledge known = line->knowledge;
    proof.add_fact(position_of(line->text, false, reader.place()),
                   known.exact() ? Said{known.least(), 0} : Said{-1, known.bits()});
  }
  proof.finish();
  return proof;
}

}  // namespace sprouts::proof
