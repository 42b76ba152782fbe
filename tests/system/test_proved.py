"""The checker that is proved in Lean: its rules are Sprouts, it accepts proofs, and it refuses
forgeries. scripts/proved builds it; without that, only the script and the ledger are tested."""

import csv
import gzip
import os
import random
import re
import shutil
import unittest
from pathlib import Path

from programs import BUILD, CHECKER, ROOT, SPROUTS, STOPPED, ProgramTest, json_lines, published

KERNEL = BUILD / "bin" / "sprouts-kernel"
PROVED = BUILD / "bin" / "sprouts-proved"
CHECK_PROVED = BUILD / "bin" / "sprouts-check-proved"
RULES = BUILD / "bin" / "sprouts-rules"
FIXTURE = ROOT / "tests" / "fixtures" / "hints-2.txt"

needs_lean = unittest.skipUnless(PROVED.exists() and RULES.exists(), "scripts/proved has not run")


def hinted(claim, *segments):
    lines = ["sprouts-hints 2", f"claim {claim}"]
    for segment in segments:
        lines += ["segment", *segment]
    return "\n".join(lines) + "\n"


def about_nothing(*segments):
    """These segments, beside the proof of a claim that needs none of them."""
    return hinted("! loss", *segments, ["claim ! loss ; 0"])


class ProvedTest(ProgramTest):
    def play_out(self, *positions):
        """Of each position: the nimber, the game trees so far, and the misère outcome."""
        output = self.command(RULES, stdin="".join(f"{text}\n" for text in positions)).stdout
        return [(int(nimber), int(trees), misere)
                for _, nimber, trees, misere in map(str.split, output.splitlines())]

    def hints_of(self, *target):
        self.sprouts("certify", *target, "-o", "proof/", "--force", "--threads", 1)
        return self.command(CHECKER, "proof", "--hints", "-").stdout

    def accept(self, text):
        claim = text.splitlines()[1].removeprefix("claim ")
        self.assertEqual(self.command(PROVED, stdin=text).stdout, f"proved: {claim}\n")

    def refuse(self, text, reason="", code=1):
        run = self.command(PROVED, stdin=text, code=code)
        self.assertEqual(run.stdout, "")
        self.assertIn(reason, run.stderr)


@needs_lean
class Rules(ProvedTest):
    def test_the_starts_have_the_published_outcomes_and_numbers_of_game_trees(self):
        for spots, trees, misere in ((1, 3, "win"), (2, 10, "loss"), (3, 55, "loss"),
                                     (4, 713, "loss")):
            ((nimber, *others),) = self.play_out(f"0*{spots}")
            self.assertEqual(["win" if nimber else "loss", *others],
                             [published(spots), trees, misere])

    def test_small_lands_have_the_values_that_another_program_found(self):
        def lives(text):
            letters = sum(symbol.isalpha() for symbol in text)
            return 3 * text.count("0") + 2 * text.count("1") + text.count("2") + letters // 2

        rows = [row for row in self.shared_table("five-spot-lands.tsv")
                if "*" not in row["position"] and lives(row["position"]) <= 6]
        self.assertGreater(len(rows), 500)
        found = self.play_out(*(row["position"] for row in rows))
        self.assertEqual([(nimber, misere[0].upper()) for nimber, _, misere in found],
                         [(int(row["nimber"]), row["misere"]) for row in rows])

    def test_names_hold_within_their_land_or_boundary(self):
        for spellings in (["AB|AB+AB|AB", "AB|AB|CD|CD", "Z(26)Z(27)|Z(26)Z(27)+AB|AB"],
                          ["1a1a.a2a", "1a1a.b2b", "1m(13)1m(13).m(14)2m(14)"], ["0*2.1", "0.1.0"]):
            self.assertEqual(len(set(self.play_out(*spellings))), 1, spellings)

    def test_a_referee_reads_two_short_files_that_import_no_other(self):
        for name, most, imports in (("Rules", 169, []), ("Program", 120, ["Sprouts.Rules"])):
            text = (ROOT / "common" / "proved" / "Sprouts" / f"{name}.lean").read_text()
            self.assertLessEqual(len(text.splitlines()), most)
            self.assertEqual(re.findall(r"(?m)^\s*import (.*)", text), imports)


@needs_lean
class Proofs(ProvedTest):
    def test_the_solvers_proofs_are_accepted(self):
        for spots in range(1, 14):
            text = self.hints_of(spots)
            self.assertRegex(text, rf"\nclaim 0(\*{spots})? {published(spots)}\n")
            self.accept(text)
        self.accept(self.hints_of("0*3.1a1a+0.AB|0*2.AB"))

    def test_a_file_and_a_last_line_without_its_end_are_read(self):
        self.assertEqual(self.command(PROVED, FIXTURE).stdout, "proved: 0*3 win\n")
        self.accept(FIXTURE.read_text().rstrip())
        for words in (["absent"], ["--help"], [FIXTURE, FIXTURE]):
            self.assertEqual(self.command(PROVED, *words, code=2).stdout, "")

    def test_every_rule_of_the_solver_is_accepted(self):
        book = (ROOT / "common" / "game" / "plane" / "rules.inc").read_text()
        rules = re.findall(r'"([^" ]+ = [^"]+)"', book)
        self.assertGreater(len(rules), 100)
        segment = "".join(f"lemma {rule}\n" for rule in rules) + "claim ! loss\n"
        name = self.command("sha256sum", stdin=segment).stdout.split()[0]
        (self.folder / "rules").write_text(
            f"sprouts-certificate 2\nclaim ! loss\nsegment {name}\nbegin\n{segment}")
        self.accept(self.command(CHECKER, "rules", "--hints", "-").stdout)

    def test_the_solvers_misere_proofs_are_accepted(self):
        for spots in range(1, 11):
            text = self.hints_of(spots, "--misere")
            outcome = "win" if spots in (1, 5, 6, 10) else "loss"
            self.assertRegex(text, rf"\nclaim 0(\*{spots})? misere {outcome}\n")
            self.accept(text)


@needs_lean
class Certificates(ProvedTest):
    """Through sprouts-check-proved, which checks a certificate part by part."""

    def check(self, *words, **options):
        return self.command(CHECK_PROVED, *words, **options,
                            env={**os.environ, "XDG_STATE_HOME": str(self.folder / "state")})

    def links_of(self, spots, *words):
        """Checks that start in shards, and returns the files of its parts."""
        self.sprouts("certify", spots, *words, "-o", f"{spots}/", "--threads", 1)
        for shard in ("1/2", "2/2"):
            run = self.check(spots, "--shard", shard, "--receipts", f"{spots}.links")
            self.assertNotIn("proved:", run.stdout)
        return sorted((self.folder / f"{spots}.links").iterdir())

    def test_every_form_that_a_release_wrote_is_accepted(self):
        for name in ("1.cert", "1-misere.cert", "2", "2/manifest", "2-misere.cert"):
            proof = FIXTURE.parent / f"certificate-{name}"
            claim = (proof / "manifest" if proof.is_dir() else proof).read_text().splitlines()[1]
            self.assertEqual(self.check(proof).stdout, claim.replace("claim", "proved:") + "\n")
        self.assertEqual(list(self.folder.glob("state/sprouts/*")), [])

    def test_the_shares_of_one_file_prove_it_together(self):
        for play in ([], ["--misere"]):
            self.sprouts("certify", 8, *play, "-o", "8.cert", "--force", "--threads", 1)
            links = []
            for part in range(3):
                hints = self.command(CHECKER, "8.cert", "--shard", f"{part}/3", "--hints", "-")
                links += self.command(PROVED, "--part", part, stdin=hints.stdout).stdout.split("\n")
            (self.folder / "parts").write_text("0\n1\n2\n")
            run = self.command(PROVED, "--combine", "parts", stdin="\n".join(sorted(links)).strip())
            self.assertEqual(run.stdout, f"proved: 0*8 {'misere ' if play else ''}loss\n")

    def test_a_missing_repeated_foreign_or_damaged_part_is_refused(self):
        first, second, *_ = self.links_of(14)
        foreign = self.links_of(6, "--misere")[0].read_bytes()
        self.assertEqual(self.check(14, "--combine", "14.links").stdout, "proved: 0*14 loss\n")
        sound = first.read_bytes()
        lines = gzip.decompress(sound).splitlines(keepends=True)
        kept = [line for line in lines if line.startswith(b"part ")] + lines[1:-1]
        for content, reason in ((b"", ""), (sound[:-9], ""), (sound * 2, "is repeated"),
                                (second.read_bytes(), "is missing"),
                                (sound + foreign, "another proof"),
                                (gzip.compress(b"".join(set(kept) - {lines[1]})), "not those")):
            first.write_bytes(content)
            run = self.check(14, "--combine", "14.links", code=1)
            self.assertEqual(run.stdout, "")
            self.assertIn(reason, run.stderr)
        first.unlink()
        self.assertIn("lacks", self.check(14, "--combine", "14.links", code=1).stderr)

    def test_it_goes_on_after_a_stop(self):
        done, other, *_ = self.links_of(14)
        before = done.stat()
        for lose in (other.unlink, lambda: other.write_bytes(other.read_bytes()[:50])):
            lose()
            self.assertEqual(self.check(14, "--receipts", "14.links").stdout, "proved: 0*14 loss\n")
            self.assertEqual(done.stat().st_mtime_ns, before.st_mtime_ns)

    def test_a_manifest_that_claims_more_or_names_less_is_refused(self):
        self.links_of(14)
        manifest = self.folder / "14" / "manifest"
        lines = manifest.read_text().splitlines(keepends=True)
        for forged in ([lines[0], "claim 0*14 win\n", *lines[2:]], lines[:-1],
                       lines[:2] + lines[3:]):
            manifest.write_text("".join(forged))
            run = self.check(14, "--receipts", "14.links", code=1)
            self.assertEqual(run.stdout, "")
            self.assertIn("no segment proves", run.stderr)

    def test_a_false_certificate_and_bad_arguments_name_their_cause(self):
        text = FIXTURE.with_name("certificate-1.cert").read_text()
        (self.folder / "false").write_text(re.sub(r"(?m)^([^l ]+) 0$", r"\1 5", text, count=1))
        self.assertIn("refused", self.check("false", code=1).stderr)
        for words, cause in ((["absent"], "cannot read"), (["false", "--threads", 0], "--threads"),
                             (["false", "--shard", "1/2"], "--receipts"), ([], "name the"),
                             (["false", "--bogus", 1], "--bogus"),
                             (["false", "--memory"], "value")):
            self.assertIn(cause, self.check(*words, code=2).stderr)


@needs_lean
class Forgeries(ProvedTest):
    """Those of tests/unit/checker/segment_test.cpp, each beside the sound proof nearest to it."""

    def test_any_changed_value_is_refused_on_its_own_line(self):
        lines = self.hints_of(5).splitlines()
        changed = 0
        for number, line in enumerate(lines):
            if match := re.fullmatch(r"(\S+ !?|lemma .* \+ \*)(\d+)( ; .*)?", line):
                if number > 0:
                    forged = f"{match[1]}{int(match[2]) ^ 1}{match[3] or ''}"
                    self.refuse("\n".join([*lines[:number], forged]), f"line {number + 1}:")
                    changed += 1
        self.assertGreater(changed, 30)

    def test_any_changed_misere_outcome_is_refused_on_its_own_line(self):
        lines = self.hints_of(6, "--misere").splitlines()
        facts = [(number, match) for number, line in enumerate(lines)
                 if (match := re.fullmatch(r"(\S+) ([LW])( ; .*)?", line))]
        self.assertGreater(len(facts), 30)
        for number, match in facts[-40:]:
            forged = f"{match[1]} {'W' if match[2] == 'L' else 'L'}{match[3] or ''}"
            self.refuse("\n".join([*lines[:number], forged]), f"line {number + 1}:")

    def test_misere_play_has_its_own_ending_and_no_sums(self):
        def misere(*lines):
            return hinted("! misere win", [*lines, "claim ! misere win ; 0"])

        self.accept(misere("! W", "2 W", "1 L ; 0"))
        self.refuse(misere("! L"), "cannot move")
        self.refuse(misere("1 W"), "missing")
        self.refuse(misere("1 W ; 0 0 0 0 0"), "do not give")
        self.refuse(misere("1 L ; 0", "claim 1+1 misere loss ; 0 0 0 0 0 0 0 1 0 0 0"), "add up")
        for line in ("1 1 ; 0", "lemma 1 = ! + *1 ; 1 2 0 0 0 0 0 0 0 0 0", "claim ! loss ; 0"):
            self.refuse(misere("lemma ! = !", line), code=2)
        self.refuse(hinted("1 win", ["1 L ; 0"]), code=2)
        # Each move of the pair is undone by a second. It must also be shown to win.
        undo = " 1 1 0 0 0 0 0 0 0 0 0 0"
        pair = ["lemma ! = !", "lemma 1 = 1", f"lemma 1+1 = ! ; 1{undo}{undo}"]
        self.refuse(misere(*pair), "missing")
        self.accept(misere("1 L ; 0", "1+1 W ; 0 0 0 0 0 0 0 0 0 0", *pair[:2],
                           pair[2] + " 0 1 0 0 0 0 1 0 0 0"))

    def test_what_one_play_proves_is_not_given_to_the_other(self):
        normal = about_nothing(["lemma ! = !"])
        misere = hinted("! misere win", ["given lemma ! = !", "claim ! misere win ; 0"])
        links = "".join(self.command(PROVED, "--part", name, stdin=text).stdout
                        for name, text in (("a", normal), ("b", misere)))
        (self.folder / "parts").write_text("claim ! misere win\na\nb\n")
        run = self.command(PROVED, "--combine", "parts", code=1,
                           stdin="".join(sorted(links.splitlines(keepends=True))))
        self.assertIn("needed of lemma ! = !", run.stderr)

    def test_another_claim_is_refused(self):
        text = self.hints_of(4)
        for claim in ("0*4 loss", "0*4 nimber 2", "0*5 win"):
            self.refuse(text.replace("0*4 win", claim, 1), "no segment proves")
            self.refuse(text.replace("0*4 win", claim))

    def test_not_facts_give_no_more_than_they_say(self):
        one, pair = "1 !0 ; 0 0 0 0 0", "AB|AB !0 ; 0 0 1 0 0"
        both = "0 0 0 0 0 0 1 1 0 0 0 2 0 0 0"
        exact = ["1 1 ; 0", "AB|AB 1 ; 0 0"]
        self.accept(hinted("1+AB|AB loss", [*exact, f"claim 1+AB|AB loss ; {both}"]))
        self.accept(hinted("1 nimber 1", [*exact, "claim 1 nimber 1 ; 0 0 0 0 0 0"]))
        for claim in ("1+AB|AB win", "1+AB|AB loss"):
            self.refuse(hinted(claim, [one, pair, f"claim {claim} ; {both}"]), "do not add up")
        self.refuse(hinted("1 nimber 1", [one, "claim 1 nimber 1 ; 0 0 0 0 0 0"]), "do not give")

    def test_false_facts_and_illegal_moves_are_refused(self):
        self.accept(about_nothing(["22 1 ; 0", "! 0", "22 !0 ; 0 0 1 0 0"]))
        for fact, reason in (("22 2 ; 0", "smaller"), ("22 31 ; 0", "smaller"), ("! 1", "smaller"),
                             ("1 !1 ; 0 0 0 0 0", "do not give"), ("1 !0 ; 1 0 0 0 0", "range"),
                             ("22 !0 ; 0 1 0 0 0", "illegal"), ("22 !0 ; 0 0 0 0 0", "illegal"),
                             ("a2a2 !1 ; 0 0 2 0 0", "illegal"), ("1 !1", "missing"),
                             ("22 1", "missing"), ("22 1 ; 0 0", "left over")):
            self.refuse(about_nothing([fact]), reason)

    def test_a_fact_covers_a_whole_land_that_is_spelled_alike(self):
        def cite(fact, position, hints):
            return hinted("! loss", [f"given {fact}", f"claim {position} win ; 0 0 {hints}"])

        self.refuse(cite("2AB|AB 1", "AB|2AB", "1 0 0 0 0 0 0 0"), "no segment proves")
        self.refuse(cite("2AB|AB 1", "AB|2AB", "0 0 0 0 1 0 0 0"), "differ")
        self.refuse(cite("ABCD|ABCD 1", "ABCD|ABDC", "0 0 0 0 1 0 0 0"), "differ")
        self.refuse(cite("0*2 1", "0*3", "0 0"), "differ")

    def test_a_missing_segment_is_refused_and_their_order_is_free(self):
        head, *segments = FIXTURE.read_text().split("segment\n")
        self.accept("segment\n".join([head, *reversed(segments)]))
        for kept in segments:
            self.refuse("segment\n".join([head, kept]), "no segment proves")

    def test_a_proof_that_is_cut_off_is_refused(self):
        text = FIXTURE.read_text().rstrip()
        for size in [*range(0, len(text), 41), *range(len(text) - 30, len(text))]:
            self.assertIn(self.command(PROVED, stdin=text[:size], code=None).returncode, (1, 2))

    def test_a_given_line_counts_only_if_a_segment_proves_that_much_of_it(self):
        exact, partial = ["1 1 ; 0"], ["1 !0 ; 0 0 0 0 0"]
        heap = ["lemma ! = !", "lemma 1 = ! + *1 ; 1 2 0 0 0 0 0 0 0 0 0"]
        for given, proved in (("1 1", exact), ("1 !2", exact), ("1 !0", partial),
                              ("lemma 1 = ! + *1", heap)):
            self.accept(about_nothing(proved, [f"given {given}"]))
        for given, proved in (("1 0", exact), ("1 !1", exact), ("1 1", partial),
                              ("1 1", ["given 1 1"]), ("lemma 1 = !", heap)):
            self.refuse(about_nothing(proved, [f"given {given}"]), "no segment proves")
        many = ["given 1 !3"] * 8000
        self.accept(about_nothing(["given 1 !0", *many], exact))
        self.refuse(about_nothing(["given 1 !1", *many], exact), "no segment proves")

    def test_segments_cannot_go_in_a_circle(self):
        given = ["given lemma AB|AB = 0 + *1", "given 12 0"]
        via_twelve = "1 0 0 0 0 0 1 0 0 0 0 0 0 0 0"
        self.refuse(about_nothing([*given, f"claim AB|AB nimber 1 ; {via_twelve}"]), "no segment")
        self.refuse(about_nothing([*given, f"0 !1 ; 0 0 0 0 {via_twelve}"]), "no fewer lives")
        self.refuse(about_nothing([*given, "lemma 1 = 1"]), "after a given line")

    def test_a_lemma_is_held_to_every_rule_of_the_matching_game(self):
        undo = " 1 1 0 0 0 0 0 0 0 0 0 0"
        self.accept(about_nothing(["lemma ! = !", "lemma 1 = 1", f"lemma 1+1 = ! ; 1{undo}{undo}"]))
        for lemma in ("1 = ! + *2 ; 1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0",
                      "1 = ! + *2 ; 1 2 0 0 0 0 0 0 0 0 0", "1 = ! ; 1 2 0 0 0", "! = ! + *1 ; 1",
                      "! = ! + *1 ; 0 0 0", "2A = 1 ; 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"):
            self.refuse(about_nothing(["lemma ! = !", f"lemma {lemma}"]), "line 5:")

    def test_a_short_line_with_very_many_moves_is_refused(self):
        self.refuse(about_nothing([".".join("1" * size for size in range(1, 50)) + " 0 ; 0"]))

    def test_damaged_hints_end_in_a_verdict_and_never_in_another_claim(self):
        sound = FIXTURE.read_bytes()
        alphabet = b"0011222abABCmZ()*.|+!;:-/,= \n39LW\xff"
        dice = random.Random(5)
        codes = []
        for _ in range(600):
            at, start = dice.randrange(len(sound)), dice.randrange(len(sound))
            put = dice.choice([b"", bytes([dice.choice(alphabet)]), bytes([dice.randrange(256)]),
                               sound[start:start + dice.randrange(20)]])
            text = sound[:at] + put + sound[at + dice.choice([0, 1, 1, 4]):]
            run = self.command(PROVED, stdin=text, code=None)
            codes.append(run.returncode)
            if run.returncode == 0:
                self.assertEqual(run.stdout, "proved: 0*3 win\n")
                self.command(KERNEL, stdin=text)
        self.assertEqual(set(codes), {0, 1, 2})


class Script(ProgramTest):
    """On a copy of the sources, with a `lake` that builds nothing and reports what it is told."""

    def setUp(self):
        super().setUp()
        for part in ("scripts", "common/proved"):
            shutil.copytree(ROOT / part, self.folder / part)
        shutil.copy(ROOT / "CMakeLists.txt", self.folder)
        (self.folder / "lake.version").write_text("4.33.1")
        lake = self.folder / "lake"
        lake.write_text("""#!/bin/sh
case $1 in
  --version) echo "Lake version 5.0.0 (Lean version $(cat "$0.version"))" ;;
  build) mkdir -p .lake/build/bin; touch .lake/build/bin/sprouts-proved
         touch .lake/build/bin/sprouts-rules ;;
  env) for name in $NAMES; do echo "'$name' depends on axioms: [$AXIOMS]"; done ;;
esac
""")
        lake.chmod(0o755)

    def audit(self, code, axioms="propext, Quot.sound", names="Sprouts.check_sound main",
              installer="none"):
        run = self.command("scripts/proved", code=code, env={
            "PATH": f"{self.folder}:{os.environ['PATH']}", "SPROUTS_INSTALL": installer,
            "SPROUTS_PROVER": "lean", "AXIOMS": axioms, "NAMES": names})
        self.assertEqual((self.folder / "build" / "bin" / "sprouts-proved").exists(), code == 0)
        return run

    def test_only_the_standard_axioms_pass(self):
        for axioms in ("propext, sorryAx", "Lean.ofReduceBool", "Sprouts.propext, Quot.sound"):
            self.assertIn("standard axioms", self.audit(1, axioms).stderr)
        self.assertIn("standard axioms", self.audit(1, names="main").stderr)
        self.assertIn("Quot.sound", self.audit(0).stdout)

    def test_any_lean_from_the_proofs_series_on_will_do(self):
        for version, code, warned in (("4.9.0", 1, False), ("4.32.2", 1, False),
                                      ("4.33.0", 0, True), ("4.33.1", 0, False),
                                      ("4.100.0", 0, False)):
            (self.folder / "lake.version").write_text(version)
            run = self.audit(code)
            self.assertEqual("soundness" in run.stderr, warned, version)
            self.assertIn("missing: Lean" if code else f"Lean {version}", run.stderr + run.stdout)

    def test_its_own_unsound_lean_is_upgraded_if_it_can_be(self):
        own = self.folder / "build" / "proved" / "lean" / "bin"
        own.mkdir(parents=True)
        shutil.copy(self.folder / "lake", own)
        for folder in (self.folder, own):
            (folder / "lake.version").write_text("4.33.0")
        conda = self.folder / "micromamba"
        conda.write_text("#!/bin/sh\nexit 1")
        conda.chmod(0o755)
        self.assertIn("soundness", self.audit(0, installer="conda").stderr)
        conda.write_text('#!/bin/sh\ncase "$*" in *"lean4>=4.33.1,"*)\n'
                         "echo 4.33.2 > lean/bin/lake.version; esac")
        self.assertIn("Lean 4.33.2", self.audit(0, installer="conda").stdout)

    def test_nothing_is_built_that_the_screen_refuses(self):
        lake = self.folder / "lake"
        lake.write_text(lake.read_text().replace("  env)", '  env) [ "$3" != --run ] || exit 1;'))
        self.assertIn("step outside", self.audit(1).stderr)


@needs_lean
class Screen(ProgramTest):
    def test_all_but_plain_definitions_and_theorems_is_refused(self):
        escapes = ("@[implemented_by quick] def slow := 0", '@[extern "c"] def c := 0',
                   "@[simp, export main] def m := 0", "@[«csimp»] theorem t : 0 = 0 := rfl",
                   "unsafe def u := 0", "def u := unsafe 0", "partial def p : Nat := p",
                   "opaque o : Nat", "axiom a : False", "instance : ToString Nat := ⟨fun _ => x⟩",
                   'notation "Holds" => True', 'infixl:65 " ++ " => f', 'macro "m" : term => `(0)',
                   'syntax "s" : term', "attribute [instance] f", "export Nat (succ)",
                   "variable (n : Nat) in #eval n", "initialize f", "import Lean", "prelude",
                   "set_option debug.skipKernelTC true in def d := 0", "open Lean",
                   "theorem t : True := by set_option debug.skipKernelTC true in trivial",
                   "theorem t : True := by run_tac f", "def d := by_elab f", "def d := (",
                   "deriving instance Repr for Nat", "unif_hint where |- 0 =?= 1")
        for number, text in enumerate(escapes):
            (self.folder / f"E{number}.lean").write_text(text + "\n")
        (self.folder / "Plain.lean").write_text("import Sprouts.Rules\n@[inline] def f := 0\n")
        share = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local" / "share"))
        prover = Path(os.environ.get("SPROUTS_PROVER", share / "sprouts" / "lean"))
        run = self.command("lean", "--run", ROOT / "common" / "proved" / "Screen.lean", code=1,
                           env={**os.environ, "PATH": f"{prover / 'bin'}:{os.environ['PATH']}"})
        self.assertEqual(set(re.findall(r"(\w+)\.lean:", run.stderr)),
                         {f"E{number}" for number in range(len(escapes))})


class Ledger(ProgramTest):
    """With copies of the programs, so that the proved one may be absent, real or a mock."""

    def setUp(self):
        super().setUp()
        for program in (SPROUTS, CHECKER):
            shutil.copy(program, self.folder)
        self.proved = self.folder / "sprouts-check-proved"

    def campaign(self, *words, code=0):
        return self.command(self.folder / "sprouts", "campaign", *words, "--threads", 1, code=code)

    def marks(self, spots, *words, code=0):
        run = self.campaign(spots, "--check", "--format", 2, "--json", *words, code=code)
        self.assertEqual(list(self.folder.rglob("proving")), [])
        return [(row["checked"], row["proved"]) for row in json_lines(run.stdout)]

    def mock(self, script):
        self.proved.write_text(f"#!/bin/sh\n{script}\n")
        self.proved.chmod(0o755)

    def test_what_cannot_be_proved_is_refused_before_the_store(self):
        run = self.campaign(3, "--check", "--format", 2, "--proved", code=2)
        self.assertIn("scripts/proved", run.stderr)
        self.mock("exit 0")
        self.campaign(3, "--proved", code=2)
        self.assertFalse((self.folder / "sprouts.db").exists())

    def test_only_the_very_claim_counts_and_only_for_that_certificate(self):
        for script in ("exit 1", "echo 'proved: 0*4 win'", "echo 'proved: 0*3 win'; exit 2"):
            self.mock(script)
            self.assertEqual(self.marks(3, "--proved", code=1), [(True, False)])
        self.mock("exit 137")
        self.campaign(3, "--check", "--format", 2, "--proved", code=70)
        self.mock("echo 'proved: 0*3 win'")
        self.assertEqual(self.marks(3, "--proved"), [(True, True)])
        self.mock("exit 1")
        self.assertEqual(self.marks(3, "--proved"), [(True, True)])
        (row,) = json_lines(self.campaign(3, "--check", "--format", 1, "--json").stdout)
        self.assertEqual((row["checked"], row["proved"]), (True, False))

    @needs_lean
    def test_the_ledger_records_what_the_proved_checker_accepts(self):
        for program in (PROVED, CHECK_PROVED):
            shutil.copy(program, self.folder)
        self.assertEqual(self.marks("1..7", "--proved"), [(True, True)] * 7)
        self.assertEqual(self.marks("7..8"), [(True, True), (True, False)])
        self.assertRegex(self.campaign(7).stdout, r"(?m)^ +7 .* proved$")
        self.sprouts("report", "-o", "ledger.csv")
        rows = csv.DictReader((self.folder / "ledger.csv").read_text().splitlines())
        self.assertEqual([row["proved"] for row in rows], ["true"] * 7 + ["false"])
        self.assertEqual(self.marks("4..6", "--proved", "--misere"), [(True, True)] * 3)

    def test_a_stop_ends_all_that_the_proved_checker_has_started(self):
        self.mock("sleep 600 & echo $! > child; wait")
        process = self.start(self.folder / "sprouts", "campaign", 3, "--check", "--proved")
        child = self.folder / "child"
        self.wait_for(lambda: child.exists() and child.read_text().endswith("\n"), "the child")
        process.terminate()
        # The child holds the other end of standard error, so this waits for it too.
        self.finish(process, STOPPED)
