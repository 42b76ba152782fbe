// What a bundle says about its proofs. Users' text goes only into JSON strings, which YAML reads
// too.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/quantities.h"
#include "master/bundle/bundle.h"

namespace sprouts {
namespace {

using Object = nlohmann::ordered_json;

std::string dumped(const Object& value, int indent = -1) {
  return value.dump(indent, ' ', false, Object::error_handler_t::replace);
}

std::string title_of(const BundleContent& content) {
  std::string starts;
  const std::vector<BundledResult>& results = content.results;
  for (std::size_t first = 0, last = 0; first < results.size(); first = ++last) {
    while (last + 1 < results.size() &&
           results[last + 1].entry.spots == results[last].entry.spots + 1)
      ++last;
    starts += fmt::format("{}{}", first > 0 ? ", " : "", results[first].entry.spots);
    if (last > first) starts += fmt::format(" to {}", results[last].entry.spots);
  }
  return fmt::format("Proofs of who wins Sprouts with {} spots, in {} play", starts,
                     content.series.misere ? "misère" : "normal");
}

// Of one core, if the ledger's own time is missing or covers only a part.
double check_seconds_of(const LedgerEntry& entry) {
  const double per_line = entry.misere ? 40e-6 : 12e-6;
  return std::max(entry.check_core_seconds, per_line * static_cast<double>(entry.proof_lines));
}

constexpr const char* kReadme = R"(# {title}

In Sprouts, two players take turns to join two spots, or a spot to itself, by a line that crosses no
other, and put a new spot on that line. No spot may have more than three lines. In this play, the
player who cannot move {ending}. `0*N` is the start with N spots, and a claim is about the first player.

| Certificate | Claim | Lines | Checking takes one core about |
|---|---|---|---|
{rows}
## Checking them

You need Linux, a C++20 compiler, and the headers of five common libraries. On Debian or Ubuntu:

    apt-get install g++ libssl-dev libxxhash-dev zlib1g-dev liblzma-dev libzstd-dev

Then, in this folder:

    sha256sum -c SHA256SUMS
    work=$(mktemp -d) && tar -xzf checker.tar.gz -C "$work" && "$work"/checker/build_checker
    for proof in {files}; do "$work"/checker/sprouts-check "$proof" || break; done

The build takes about a minute. Each check uses all cores, prints `proved:` and its claim, and exits
with 0. Read that claim: it is all that was proved. `sprouts-check --help` shows how to share a large
check among machines.

## Trusting less

The checker searches for hints, and a kernel of under 1,000 lines decides. The kernel also runs alone:

    "$work"/checker/sprouts-check {first} --hints - | "$work"/checker/sprouts-kernel

`checker/docs/certificate-format.md` defines the format, well enough to write another checker, and says
what you must still trust. `checker/common/proved` is a checker in Lean 4, with a proof that what it
accepts is true of the game. `checker/docs/proved.md` says what it covers. With Lean's `lake` on the path:

    (cd "$work"/checker/common/proved && lake env lean --run Screen.lean && lake build && lake env lean Audit.lean)
    cp "$work"/checker/common/proved/{{.lake/build/bin/sprouts-proved,sprouts-check-proved}} "$work"/checker
    "$work"/checker/sprouts-check-proved {first}

## The files

| File | Holds |
|---|---|
| `*.manifest` | A claim, and the SHA-256 of each segment of its proof |
| `segments-*.pack`, `segments.index` | Those segments, compressed with zstd, and where each lies |
| `*.cert*` | A whole proof in one file |
| `provenance.json` | How each proof was found, at what cost, and which checkers have accepted it |
| `CITATION.cff` | How to cite this bundle |
| `checker.tar.gz` | The checkers' sources, under the MIT licence |
| `SHA256SUMS` | The hash of every other file |
)";

Object provenance_of(const BundledResult& result) {
  const LedgerEntry& entry = result.entry;
  const auto or_null = [](const std::string& text) {
    return text.empty() ? Object() : Object(text);
  };
  Object steering{{"first", Object::array()}, {"avoid", Object::array()}};
  for (const SteeredReply& reply : result.steering)
    steering[reply.first ? "first" : "avoid"].push_back(reply.position);
  return {{"claim", result.claim},
          {"file", result.file},
          {"sha256", entry.certificate_sha256},
          {"lines", entry.proof_lines},
          {"nimbers", entry.proof_nimbers},
          {"version", entry.version},
          {"commit", or_null(entry.commit)},
          {"model_sha256", or_null(entry.model_sha256)},
          {"command", entry.command},
          {"certify_command", or_null(entry.certify_command)},
          {"imported", entry.imported},
          {"outlined", entry.outlined},
          {"steering", steering},
          {"cost",
           {{"expansions", entry.expansions},
            {"core_seconds", entry.core_seconds},
            {"cpu_seconds", entry.cpu_seconds},
            {"certify_seconds", entry.certify_seconds},
            {"check_seconds", entry.check_seconds}}},
          {"verdicts",
           {{"sprouts-check", "accepted"},
            {"sprouts-proved", entry.proved() ? "accepted" : "not run"}}}};
}

}  // namespace

std::string bundle_readme(const BundleContent& content) {
  std::string rows;
  std::string files;
  for (const BundledResult& result : content.results) {
    rows += fmt::format("| `{}` | `{}` | {} | {} |\n", result.file, result.claim,
                        count_text(result.entry.proof_lines),
                        seconds_text(std::max(check_seconds_of(result.entry), 0.1)));
    files += (files.empty() ? "" : " ") + result.file;
  }
  return fmt::format(fmt::runtime(kReadme), fmt::arg("title", title_of(content)),
                     fmt::arg("ending", content.series.misere ? "wins" : "loses"),
                     fmt::arg("rows", rows), fmt::arg("files", files),
                     fmt::arg("first", content.results.front().file));
}

std::string bundle_provenance(const BundleContent& content) {
  Object results = Object::array();
  for (const BundledResult& result : content.results) results.push_back(provenance_of(result));
  return dumped({{"bundled_by", "sprouts " + content.release}, {"results", results}}, 2) + '\n';
}

std::string bundle_citation(const BundleContent& content) {
  std::string authors;
  // The format asks for this word where no author is named.
  for (const std::string& name :
       content.authors.empty() ? std::vector<std::string>{"anonymous"} : content.authors)
    authors += "  - name: " + dumped(name) + '\n';
  return fmt::format(
      "cff-version: 1.2.0\n"
      "message: If you use these proofs, please cite them as below.\n"
      "type: dataset\n"
      "title: {}\n"
      "authors:\n{}"
      "references:\n"
      "  - type: software\n"
      "    title: \"Sprouts: a solver for clusters, with certificates and their checkers\"\n"
      "    version: " SPROUTS_VERSION
      "\n"
      "    authors:\n"
      "      - name: The Sprouts solver contributors\n",
      dumped(title_of(content)), authors);
}

}  // namespace sprouts
