"""What a report says of a store with several games, and which files its commands keep."""

import csv
import html
import re
import shutil
from pathlib import Path

from programs import CHECKER, SPROUTS, STOPPED, ProgramTest, json_lines, published


class ReportScope(ProgramTest):
    def search(self, *words, limit=None):
        stop = ["--expansion-limit", limit] if limit else []
        run = self.sprouts(*words, *stop, "--threads", 1, "--json", code=STOPPED if limit else 0)
        return json_lines(run.stdout)

    def page(self, *words):
        self.sprouts("report", *words)
        return html.unescape((self.folder / "report.html").read_text())

    def tree(self, *words):
        found = re.search("Where the effort ([^<]*)", self.page(*words))
        return found and found[1]

    def rows(self):
        return list(csv.DictReader((self.folder / "report.csv").read_text().splitlines()))

    def test_each_game_has_its_own_tree_and_times(self):
        self.search("solve", 9)
        self.search("solve", 45, limit=3000)
        self.search("solve", "0*2.1212.2")
        self.assertIsNone(self.tree("--misere"))
        times = re.compile('<p id="source">[^<]*|<b>[^<]*</b>of core time in search[^<]*')
        before = times.findall(self.page())
        self.assertIn("after 3 legs", before[0])
        self.assertIn("on open targets", before[1])

        rows = self.search("campaign", "1..6", "--misere")
        costs = {row["spots"]: row["expansions"] for row in rows}
        self.search("solve", 3, "--surface", "torus")
        (self.folder / "list").write_text("0*20.2")
        self.assertEqual(self.tree("--misere"), f"went: 0*{max(costs, key=costs.get)}")
        self.assertNotIn("on open targets", self.page("--misere"))
        self.search("solve", "--list", "list", "--misere", limit=3000)
        self.assertEqual(self.tree("--misere"), "is going: list list")
        self.assertEqual(self.tree("--surface", "torus"), "went: 0*3@1")
        self.assertEqual(self.tree(), "is going: 0*45")
        page = self.page()
        self.assertNotIn("misere", page)
        self.assertEqual(times.findall(page), before)

        self.assertEqual(self.tree(9), "went: 0*9")
        self.assertEqual(self.tree("0*3@1"), "went: 0*3@1")
        self.assertEqual({row["surface"] for row in self.rows()}, {"torus"})
        self.assertEqual(self.tree(5, "--misere"), "went: 0*5")
        self.assertEqual({row["play"] for row in self.rows()}, {"misere"})
        self.assertIn("no search", self.sprouts("report", 50).stderr)

    def test_stepping_stones_count_as_solved(self):
        self.search("solve", 3, "--misere")
        self.page()
        self.assertEqual(self.rows(), [])
        self.search("solve", 8, limit=1)
        self.search("solve", 17)
        self.assertEqual(self.tree(), "went: 0*17")
        costs = {int(row["spots"]): int(row["expansions"]) for row in self.rows()}
        self.assertLessEqual({6, 7, 8, 17}, set(costs))
        legs = self.result("status")
        self.assertGreater(legs["leg_expansions"], costs[17])
        self.assertEqual(legs["target_expansions"], legs["leg_expansions"])
        self.assertLessEqual(sum(costs.values()), legs["expansions"])
        cells = re.findall(r"n=(\d+)\. Here: (win|loss)", self.page())
        outcomes = {int(spots): outcome for spots, outcome in cells}
        known = json_lines(self.sprouts("lookup", *range(1, 30), "--json").stdout)
        self.assertEqual(outcomes, {row["spots"]: published(row["spots"])
                                    for row in known if row["outcome"] != "unknown"})
        self.assertLessEqual({*range(2, 10), 17}, set(outcomes))

    def test_a_refusal_shows_until_a_certificate_is_accepted(self):
        program = shutil.copy(SPROUTS, self.folder)
        for refusing, file in (("sprouts-check", "sprouts-check"),
                               ("sprouts-proved", "sprouts-check-proved")):
            db = f"--db={refusing}.db"
            check = [program, "campaign", 3, "--check", "--format", 2, "--proved", db]
            self.mock("sprouts-check-proved", "echo 'proved: 0*3 win'")
            self.mock("sprouts-check", f'exec "{CHECKER}" "$@"')
            sound = (self.folder / file).read_text()
            self.mock(file, "exit 1")
            self.command(*check, code=1)
            page = self.page(db)
            self.assertIn(f'role="alert">The certificate of n=3 was REFUSED by {refusing}.', page)
            self.assertIn("<b>W✗</b>", page)
            self.assertNotIn("W✓", page)
            self.assertEqual(self.rows()[-1]["refused_by"], refusing)
            self.assertEqual(self.result("campaign", 3, db)["refused_by"], refusing)
            (self.folder / file).write_text(sound)
            self.command(*check)
            self.assertNotIn("REFUSED", self.page(db))

    def mock(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def test_certificates_are_named_where_they_are_now(self):
        def named(*words):
            return Path(self.result("campaign", 4, *words)["certificate"]).parent

        folder = self.folder.resolve()
        named("--check")
        (folder / "sprouts.db").rename(folder / "moved")
        self.assertEqual(named("--db=moved"), folder / "moved" / "certificates")
        self.assertEqual(named("--db=moved", "--check"), folder / "moved" / "certificates")
        shutil.copytree(folder / "moved" / "certificates", folder / "copies")
        self.assertEqual(named("--db=moved", "--check", "--certificates=copies"), folder / "copies")
        self.assertEqual(named("--db=moved"), folder / "copies")

    def test_a_shard_has_the_number_that_it_was_given(self):
        self.sprouts("certify", 4, "-o", "proof")
        for shard in ("0/2", "2/2"):
            run = self.command(CHECKER, "proof", "--shard", shard)
            self.assertIn(f"shard {shard} holds", run.stdout)
        self.command(CHECKER, "proof", "--shard", "1/2", "--receipts", "done")
        run = self.command(CHECKER, "proof", "--combine", "done", code=1)
        self.assertIn("0/2, or 2/2", run.stderr)


class KeptFiles(ProgramTest):
    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def assert_kept(self, *words):
        before = self.files()
        self.assertIn("--force", self.sprouts(*words, code=2).stderr)
        self.assertEqual(self.files(), before)

    def test_a_report_replaces_only_a_report(self):
        self.sprouts("campaign", "1..4")
        self.sprouts("db", "costs", "ours.csv")
        self.sprouts("draw", "2+ 1(3)2", "-o", "game.html")
        for words in (["ours.html"], ["ours.csv"], ["new.html", "--csv=ours.csv"], ["game.html"]):
            self.assert_kept("report", "-o", *words)
        self.sprouts("report", "-o", "ours.html", "--force")
        self.sprouts("campaign", 5)
        self.sprouts("report", "-o", "ours.html")
        self.assertIn(b"\n5,win,", self.files()["ours.csv"])

    def test_a_campaign_replaces_only_the_proofs_of_its_claims(self):
        campaign = ["campaign", "3..5", "--check", "--certificates", ".", "--threads", 1,
                    "--format", 1]
        self.sprouts("certify", 3, "-o", "3.cert.zst", "--db", "other")
        self.sprouts("certify", 4, "-o", "5.cert.zst", "--db", "other")
        self.assert_kept(*campaign)
        self.assertFalse((self.folder / "sprouts.db").exists())
        self.sprouts(*campaign, "--force")
        self.sprouts(*campaign, "--db", "other")
        self.sprouts("certify", 5, "--nimber", "-o", "5.cert.zst", "--force")
        self.assert_kept(*campaign)
        (self.folder / "4.manifest").write_text("notes")
        self.assert_kept(*campaign[:-2])
        self.assertIn("not a folder", self.sprouts(*campaign[:4], "4.manifest", code=2).stderr)

    def test_a_split_replaces_only_the_parts_of_its_target(self):
        self.sprouts("solve", 12, "--expansion-limit", 1, code=STOPPED)
        self.sprouts("split", 12, "--parts", 5)
        self.sprouts("split", 12, "--parts", 1, "-o", "part1")
        (self.folder / "part3.txt").write_text("0*3\n")
        self.assert_kept("split", 12, "--parts", 3)
        self.assert_kept("split", 13)
        self.assert_kept("split", 12, "--misere")
        self.sprouts("split", 12)
        self.assertEqual(set(self.files()), {"part1.txt", "part2.txt", "part3.txt", "part11.txt"})
        self.sprouts("split", 13, "--parts", 1, "--force")
        self.assertEqual(set(self.files()), {"part1.txt", "part3.txt", "part11.txt"})
        self.assertTrue(self.files()["part1.txt"].startswith(b"# part of 0*13\n"))
