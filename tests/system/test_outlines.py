"""Outlines: written from a proof, followed from an empty store, and never believed."""

import json

from programs import CHECKER, ProgramTest

ONE = ("--threads", 1)


class Outlines(ProgramTest):
    def outline(self, *target, name="x.outline"):
        self.sprouts("solve", *target, *ONE)
        return self.result("outline", *target, "-o", name)

    def test_a_proof_is_made_again_at_about_one_expansion_a_line(self):
        for target in ([21], [14, "--misere"], ["--position", "0*9.12", "--nimber"]):
            with self.subTest(target=target):
                name = target[-1] if target[1:] else "start"
                made = self.outline(*target, name=f"{name}.outline".lstrip("-"))
                self.assertEqual(made["bytes"], (self.folder / made["file"]).stat().st_size)
                self.assertLessEqual(made["bytes"], 3 * made["nimbers"] + 400)
                again = self.result("certify", *target, "--outline", made["file"], *ONE,
                                    "--db", made["file"] + ".db", "-o", "proof/", "--force")
                self.assertTrue(again["outlined"])
                self.assertLess(again["expansions"], 1.5 * again["lines"])
                self.assertLess(again["nimbers"], 1.1 * made["nimbers"])
                self.command(CHECKER, "proof")

    def test_threads_and_ranks_follow_it_too(self):
        made = self.outline(21)
        blank = ("solve", 21, "--model", "blank", "--no-learning", "--outline", "x.outline",
                 "--expansion-limit", 10 * made["proof_lines"])
        self.assertEqual(self.result(*blank, "--threads", 2, "--db", "a")["outcome"], "win")
        self.assertEqual(self.result(*blank, *ONE, "--db", "b", ranks=3)["outcome"], "win")

    def test_one_thread_writes_the_same_bytes(self):
        self.outline(21)
        hashes = {self.result("certify", 21, "--outline", "x.outline", *ONE, "--db", db,
                              "-o", db + ".proof/")["sha256"] for db in "ab"}
        verdict = json.loads(self.command(CHECKER, "a.proof", "--json").stdout)
        self.assertEqual(hashes, {verdict["sha256"]})

    def test_a_partial_or_foreign_outline_changes_no_answer(self):
        whole = self.outline(15)
        part = self.result("outline", 15, "-o", "part", "--max-size", "1K")
        self.assertLessEqual(part["bytes"], 1024)
        self.assertLess(part["nimbers"], whole["nimbers"])
        for spots, outcome in ((15, "win"), (14, "loss")):
            self.assertEqual(self.result("solve", spots, "--outline", "part", "--outline",
                                         "x.outline", "--db", f"db{spots}")["outcome"], outcome)

    def test_an_unfinished_outline_regains_what_an_open_search_had_settled(self):
        blank = ("--model", "blank", *ONE)
        first = self.result("solve", 15, *blank)
        made = self.result("outline", 21, "--unfinished", "-o", "x.outline")
        self.assertEqual(made["nimbers"], made["stored_nimbers"])
        again = self.result("solve", 15, *blank, "--outline", "x.outline", "--db", "new")
        self.assertEqual((again["outcome"], again["outlined"]), ("win", True))
        self.assertLess(again["expansions"], first["expansions"] / 2)

        part = self.result("outline", 21, "--unfinished", "-o", "x.outline", "--max-size", "1K")
        self.assertLessEqual(part["bytes"], 1024)
        self.assertLess(part["nimbers"], made["nimbers"])
        self.assertEqual(part["stored_nimbers"], made["stored_nimbers"])
        misere = self.result("outline", 21, "--misere", "--unfinished", "-o", "m.outline")
        self.assertEqual(misere["stored_nimbers"], 0)

    def test_an_unfinished_outline_never_replaces_that_of_a_proof(self):
        self.outline(8)
        run = self.sprouts("outline", 8, "--unfinished", "-o", "x.outline", code=2)
        self.assertIn("--force", run.stderr)

    def test_a_shipped_outline_serves_its_target_unless_none_is_asked_for(self):
        stop = ("solve", 45, *ONE, "--expansion-limit", 100)
        self.assertTrue(self.result(*stop, code=75)["outlined"])
        self.assertNotIn("outlined", self.result(*stop, "--outline", "none", "--db", "b", code=75))

    def test_bad_outlines_and_targets_are_refused_and_change_nothing(self):
        self.outline(8)
        data = (self.folder / "x.outline").read_bytes()
        for bad, cause in ((data[:-9], "cut short"), (data[:40] + b"?" + data[41:], "checksum"),
                           (b"0*8 is a loss, says this text", "begin")):
            (self.folder / "bad").write_bytes(bad)
            run = self.sprouts("solve", 8, "--outline", "bad", "--db", "new", code=2)
            self.assertIn(cause, run.stderr)
        self.assertFalse((self.folder / "new").exists())
        self.assertIn("solve it first", self.sprouts("outline", 30, "-o", "y", code=2).stderr)
        self.assertIn("plane", self.sprouts("outline", 3, "--surface", "torus", "-o", "y",
                                            code=2).stderr)
        self.sprouts("campaign", "6..7")
        self.assertIn("--force", self.sprouts("outline", "6..8", "-o", "x.outline", code=2).stderr)
        self.sprouts("outline", 8, "-o", "x.outline")
        self.assertFalse((self.folder / "y").exists())
