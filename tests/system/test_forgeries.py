"""Certificates that the solver wrote, in both kinds of play: whole, in shards, and forged."""

import hashlib
import json
import random

from programs import CHECKER, ProgramTest

MISERE_OUTCOMES = "WLLLWWLLLWW"


class Forgeries(ProgramTest):
    def certify(self, *target, **options):
        self.sprouts("certify", *target, "--threads", 1, "-o", "proof", "--force", **options)
        return (self.folder / "proof").read_text().splitlines()

    def check(self, lines, code, *options):
        (self.folder / "forged").write_text("".join(line + "\n" for line in lines))
        return json.loads(self.command(CHECKER, "forged", "--json", *options, code=code).stdout)

    @staticmethod
    def sample(lines, wanted):
        """Up to 15 facts, each with its index and its fields."""
        facts = [(index, line.split()) for index, line in enumerate(lines)
                 if index > 1 and not line.startswith("lemma") and wanted(line.split())]
        assert facts
        return random.Random(1).sample(facts, min(15, len(facts)))

    def refuse_changed_line(self, lines, index, *fields):
        verdict = self.check([*lines[:index], " ".join(fields), *lines[index + 1:]], 1)
        self.assertEqual((verdict["proved"], verdict["line"]), (False, index + 1), verdict)

    def test_forged_facts_are_refused_on_their_line(self):
        lines = self.certify(11)
        self.assertEqual(self.check(lines, 0)["claim"], "0*11 win")
        for index, (land, nimber) in self.sample(lines, lambda fields: len(fields) == 2):
            self.refuse_changed_line(lines, index, land, str(int(nimber) ^ 1))
            self.refuse_changed_line(lines, index, land, str(int(nimber) + 2))
        for index, (land, value, move) in self.sample(lines, lambda fields: len(fields) == 3):
            self.refuse_changed_line(lines, index, land, f"!{int(value[1:]) ^ 1}", move)
            self.refuse_changed_line(lines, index, land, value, "0:0-999")
        self.refuse_changed_line(lines, len(lines), "22 2")
        self.refuse_changed_line(lines, 1, "claim 0*11 loss")
        self.refuse_changed_line(lines, 1, "claim 0*17 win")

    def test_missing_and_circular_support_is_refused(self):
        lines = self.certify(12)
        for index, fields in self.sample(lines, lambda fields: len(fields) == 2):
            others = [line for line in lines if line.split()[0] != fields[0]]
            self.check(others, 1)
            self.check([*others, lines[index]] if index < len(lines) - 1 else others, 1)
        self.check(lines[:2] + lines[:1:-1], 1)
        self.check([line for line in lines if not line.startswith("lemma")], 1)

    def test_a_cut_off_file_is_refused(self):
        self.sprouts("certify", 11, "-o", "proof.zst")
        self.certify(11)
        for name in ("proof", "proof.zst"):
            whole = (self.folder / name).read_bytes()
            for size in [len(whole) - 1, *random.Random(2).sample(range(len(whole)), 10)]:
                (self.folder / "cut").write_bytes(whole[:size])
                self.assertIn(self.command(CHECKER, "cut", code=None).returncode, (1, 2))

    def test_shards_prove_the_claim_only_together(self):
        lines = self.certify(13)
        for shard in (1, 2, 3):
            verdict = self.check(lines, 0, "--shard", f"{shard}/3", "--receipts", "receipts")
            self.assertFalse(verdict["proved"])
            verdict = self.check(lines, 0 if shard == 3 else 1, "--combine", "receipts")
            self.assertEqual(verdict["proved"], shard == 3)

    def test_misere_certificates_are_accepted(self):
        for spots, outcome in enumerate(MISERE_OUTCOMES, 1):
            claim = self.check(self.certify(spots, "--misere"), 0)["claim"]
            self.assertTrue(claim.endswith("misere win" if outcome == "W" else "misere loss"))
        for position, outcome in {"!": "win", "22": "loss", "1+1": "win", "0*2+0*2": "loss",
                                  "1222A.12B|2A|2B": "loss", "1222A.B21|2A|2B": "win"}.items():
            claim = self.check(self.certify("--position", position, "--misere"), 0)["claim"]
            self.assertTrue(claim.endswith("misere " + outcome), claim)

    def test_a_misere_solve_under_mpirun_resumes_and_is_certified(self):
        self.sprouts("solve", 11, "--misere", "--threads", 1, "--expansion-limit", 200, code=75)
        lines = self.certify(11, "--misere", ranks=3)
        self.assertEqual(self.check(lines, 0)["claim"], "0*11 misere win")

    def test_forged_misere_certificates_are_refused(self):
        lines = self.certify(9, "--misere")
        for index, (position, outcome) in self.sample(lines, lambda fields: True):
            self.refuse_changed_line(lines, index, position, "L" if outcome == "W" else "W")
        self.refuse_changed_line(lines, 1, "claim 0*9 misere win")
        self.check([*lines, "lemma 0*2 = !"], 1)
        self.check(lines[:2] + lines[:1:-1], 1)

    def segments(self, *target):
        """The claim and the segments of a certificate of format 2."""
        head, *segments = "\n".join([*self.certify(*target, "--format", 2), ""]).split("begin\n")
        return head.splitlines()[1], [segment.splitlines() for segment in segments]

    def check_segments(self, claim, segments, code):
        """A forger can name any text by its true hash."""
        names = [hashlib.sha256("".join(line + "\n" for line in lines).encode()).hexdigest()
                 for lines in segments]
        return self.check(["sprouts-certificate 2", claim, *("segment " + name for name in names),
                           *(line for lines in segments for line in ["begin", *lines])], code)

    def test_forged_segments_are_refused_in_both_plays(self):
        flipped = {"L": "W", "W": "L", "0": "1", "1": "0", "!0": "!1", "!1": "!0"}
        for target in ([11], [9, "--misere"]):
            claim, segments = self.segments(*target)
            self.check_segments(claim, segments, 0)
            *others, lines = segments
            lie = claim.replace("win", "?").replace("loss", "win").replace("?", "loss")
            self.check_segments(lie, segments, 1)
            self.check_segments(lie, [*others, [*lines[:-1], lie]], 1)
            self.assertFalse(self.check_segments(lie, [*others, ["given " + lie]], None)["proved"])
            self.check_segments(claim, [lines], 1)
            for index, (land, value, *_) in self.sample(lines, lambda row: row[1] in flipped):
                false = f"{land} {flipped[value]}"
                forged = [*lines[:index], false, *lines[index + 1:]]
                self.check_segments(claim, [*others, forged], 1)
                # Taken on trust from a segment that takes it on trust too.
                given = [f"given {land} {value}"]
                rest = [line for line in lines if line.split()[0] != land]
                self.check_segments(claim, [*others, given, given + rest], 1)
