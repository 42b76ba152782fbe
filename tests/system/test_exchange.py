"""`sprouts db import`, `export` and `merge`, with the files of GLOP and SPOTS."""

import unittest

from programs import ProgramTest

HEADER = "[Positions+Nimber]\n"
MISERE_HEADER = "[WinLoss_Misere:Losing_Position]\n"


class ExchangeTest(ProgramTest):
    def imported(self, content, db="sprouts.db"):
        data = content.encode() if isinstance(content, str) else content
        (self.folder / "in.spr").write_bytes(data)
        return self.result("db", "import", "in.spr", "--db", db)

    def exported(self, *options, db="sprouts.db"):
        return self.sprouts("db", "export", "-", "--db", db, *options).stdout

    def test_the_twelve_spot_database_survives_export_and_import(self):
        first = self.imported(self.shared_file("twelve-spots.spr").read_text())
        self.assertEqual((first["values"], first["false"], first["disputed"]), (1518, 0, 0))
        self.assertEqual(self.exported(), HEADER)
        hints = self.exported("--hints")
        self.assertIn("\n0*12 0\n", hints)
        self.assertEqual(self.imported(hints, "second")["values"], first["hints"])
        # A land may have more than one key, so the texts are compared by their values.
        self.sprouts("nimbers", "--db", "second",
                     stdin="\n".join(line.split()[0] for line in hints.splitlines()[1:]))
        status = self.result("status", "--db", "second")
        self.assertEqual((status["hints"], status["false_hints"]), (0, 0))

    def test_false_values_change_no_answer_and_are_reported(self):
        self.imported(HEADER + "0*9 0\n0*8 1\n0*3 0\n")
        run = self.sprouts("solve", 9)
        self.assertIn("wins", run.stdout)
        self.assertIn("imported value is false: 0*9 ", run.stderr)
        self.assertEqual(self.sprouts("nimbers", "--db", "sprouts.db", stdin="0*8\n0*3").stdout,
                         "0*8\t0\n0*3\t1\n")
        self.assertEqual(self.result("status")["false_hints"], 3)
        self.assertIn("false hint: 0*8 1\n", self.sprouts("db", "check").stdout)
        again = self.imported(HEADER + "0*3 1\n0*3 2\n! 1\n0*2 200\n0*4+0*5 0\n")
        self.assertEqual((again["confirmed"], again["false"], again["unusable"]), (1, 3, 1))

    def test_files_from_windows_and_from_glop_import_like_clean_ones(self):
        clean = HEADER + "0*4 1\n0*2.12.AB|AB 0\n"
        self.imported(clean)
        expected = self.exported("--hints")
        self.assertEqual(expected.count("\n"), 3)
        windows = clean.replace("\n", "\r\n")
        for number, content in enumerate([
                windows.encode("utf-8-sig"), windows.encode("utf-16"), clean.rstrip(),
                clean.replace(" ", "\t"), clean + "\n# again\n" + clean,
                HEADER + "0.0.0.0.}]! 1\n0.0.12.AB.}AB.}]!  0 \n"]):
            self.imported(content, f"db{number}")
            self.assertEqual(self.exported("--hints", db=f"db{number}"), expected, content)

    def test_a_malformed_file_is_refused_with_its_line_and_imports_nothing(self):
        for text, place in [("", "line 1"), ("0*4 1\n", "line 1, column 1"),
                            (HEADER + "0*4 1\n0*5\n", "line 3, column 4"),
                            (HEADER + "0*4 1\n0*5 -1\n", "line 3, column 5"),
                            (HEADER + "0*4 1\n0*5 256\n", "line 3, column 5"),
                            (HEADER + "0*4 1\n0*5 1 1\n", "line 3"),
                            (HEADER + "0*4 1\n0.1A 1\n", "line 3, column 4"),
                            (HEADER + "0*4 1\n[Other]\n", "line 3, column 1")]:
            self.assertIn(place, self.sprouts("db", "import", "-", stdin=text, code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_misere_files_hold_losses_and_never_mix_with_normal_ones(self):
        self.assertEqual(self.imported(MISERE_HEADER + "0*7\n0*6\n")["added"], 2)
        self.assertEqual(self.exported("--hints"), HEADER)
        self.assertIn("imported value is false", self.sprouts("solve", 6, "--misere").stderr)
        self.sprouts("solve", 7, "--misere")
        self.assertEqual(self.exported(), HEADER)
        header, *losses = self.exported("--misere").splitlines(keepends=True)
        self.assertEqual(header, MISERE_HEADER)
        self.assertIn("0*7\n", losses)
        values = self.sprouts("nimbers", "--misere", stdin="".join(losses)).stdout.splitlines()
        self.assertEqual([line[-1] for line in values], ["L"] * len(losses))

    def test_a_game_that_cannot_be_played_or_certified_makes_no_store(self):
        for words in (["solve", 3, "--misere"], ["campaign", 3, "--misere"],
                      ["campaign", 3, "--check"]):
            self.sprouts(*words, "--surface", "torus", code=2)
        run = self.sprouts("nimbers", "--misere", "--db", "db", stdin="0*2\n0*2@1\n", code=2)
        self.assertIn("line 2", run.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_positions_off_the_plane_are_exported_only_on_request(self):
        self.sprouts("solve", 2, "--surface", "torus")
        self.assertNotIn("@", self.exported())
        self.assertIn("\n0*2@1 0\n", self.exported("--all-surfaces"))

    def test_a_merge_brings_results_and_keeps_hints_as_hints(self):
        self.sprouts("campaign", "9", "--db", "other")
        self.imported(HEADER + "0*30 0\n", "other")
        self.sprouts("solve", 4)
        self.assertEqual(self.result("db", "merge", "other")["hints"], 1)
        self.assertEqual(self.result("solve", 9)["expansions"], 0)
        self.assertNotIn("0*30", self.exported())
        self.sprouts("db", "merge", "./sprouts.db", code=2)
        self.sprouts("db", "merge", "absent", "--db", "new", code=2)
        self.assertFalse((self.folder / "new").exists())


if __name__ == "__main__":
    unittest.main()
