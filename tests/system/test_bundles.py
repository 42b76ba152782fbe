"""A proof's way into the ledger, and from there into a bundle that a stranger can check."""

import csv
import json
import shutil
import tarfile

from programs import CHECKER, ROOT, SPROUTS, ProgramTest, json_lines


class BundleTest(ProgramTest):
    def checked(self, *words):
        self.sprouts("report", "-o", "ledger.csv", *words)
        text = (self.folder / "ledger.csv").read_text()
        return [int(row["spots"]) for row in csv.DictReader(text.splitlines())
                if row["checked"] == "true"]

    def without_checker(self):
        """A copy of the solver whose checker refuses everything."""
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "sprouts-check").write_text("#!/bin/sh\nexit 1\n")
        (self.folder / "bin" / "sprouts-check").chmod(0o755)
        return shutil.copy(SPROUTS, self.folder / "bin")


class Ledger(BundleTest):
    def test_a_proof_counts_as_checked_whichever_way_it_was(self):
        for spots, place in ((9, "9.proof/"), (10, "10.cert.zst"), (11, "11.cert"), (12, "12/")):
            self.sprouts("certify", spots, "-o", place)
        self.assertEqual(self.checked(), [])
        self.command(CHECKER, "9.proof")
        for shard in (1, 2):
            self.assertEqual(self.checked(), [9])
            self.command(CHECKER, "10.cert.zst", "--shard", f"{shard}/2", "--receipts", "r")
            self.command(CHECKER, "10.cert.zst", "--combine", "r", code=2 - shard)
        self.sprouts("db", "import", "11.cert")
        self.assertEqual(self.checked(), [9, 10, 11])

        program = self.without_checker()
        self.command(program, "campaign", "9..11", "--check")
        self.command(program, "db", "import", "10.cert.zst")
        (row,) = json_lines(self.sprouts("campaign", 12, "--check", "--json").stdout)
        self.assertEqual(row["certificate"], str(self.folder.resolve() / "12" / "manifest"))

    def test_a_verdict_on_another_text_does_not_count(self):
        self.sprouts("certify", 9, "-o", "a/", "--db", "other", "--model", "blank", "--no-learning")
        self.command(CHECKER, "a")
        self.sprouts("certify", 9, "-o", "b/")
        shutil.copy(self.folder / "a" / "manifest.checked", self.folder / "b")
        self.assertEqual(self.checked(), [])

    def test_an_import_enters_the_ledger_of_another_store(self):
        self.sprouts("certify", 9, "--misere", "-o", "9.cert", "--db", "other")
        self.sprouts("db", "import", "9.cert")
        self.assertEqual((self.checked("--misere"), self.checked()), ([9], []))
        self.assertIn("imported", self.sprouts("campaign", 9, "--misere").stdout)

    def test_a_light_backup_keeps_the_dear_facts(self):
        self.sprouts("campaign", "1..21", "--check", "--threads", 1)
        whole = self.result("db", "backup", "whole")
        light = self.result("db", "backup", "light", "--min-cost", 100)
        self.assertLess(0, light["facts"])
        self.assertLess(5 * light["facts"], whole["facts"])
        self.assertFalse((self.folder / "light" / "certificates").exists())
        self.assertEqual(self.result("db", "check", "--db", "light")["facts"], light["facts"])
        self.sprouts("db", "merge", "light", "--db", "site")
        self.assertEqual(self.result("lookup", 21, "--db", "site")["outcome"], "win")


class Bundles(BundleTest):
    def test_a_bundle_holds_its_proofs_and_their_history(self):
        author = 'A "b": <c>\n- d'
        self.sprouts("solve", 11, "--first", "0*5.AB|0*5.AB")
        self.sprouts("campaign", "1..11", "--check", "--certificates", "the 'proofs'")
        self.sprouts("campaign", 12, "--check", "--format", 1)
        made = self.result("bundle", "3..11", 12, "-o", "b/", "--author", author)
        bundle = self.folder / "b"
        self.assertEqual(made["claims"][-2:], ["0*11 win", "0*12 loss"])
        self.assertEqual(made["bytes"], sum(file.stat().st_size for file in bundle.iterdir()))
        self.command("sh", "-c", "cd b && sha256sum --strict -c SHA256SUMS")
        self.assertEqual(len((bundle / "SHA256SUMS").read_text().splitlines()) + 1,
                         len(list(bundle.iterdir())))
        self.assertIn(f"  - name: {json.dumps(author)}\n", (bundle / "CITATION.cff").read_text())
        results = json.loads((bundle / "provenance.json").read_text())["results"]
        self.assertEqual(results[-2]["steering"]["first"], ["0*5.AB|0*5.AB"])
        with tarfile.open(bundle / "checker.tar.gz") as archive:
            kernel = archive.extractfile("checker/common/checker/kernel/segment.h").read()
            self.assertIn("checker/common/proved/Sprouts/Rules.lean", archive.getnames())
        self.assertEqual(kernel, (ROOT / "common/checker/kernel/segment.h").read_bytes())

        shutil.rmtree(self.folder / "the 'proofs'")
        for result in results:
            self.assertIn("proved: " + result["claim"],
                          self.command(CHECKER, bundle / result["file"]).stdout)
        for shard in (1, 2):
            self.command(CHECKER, "b/11.manifest", "--shard", f"{shard}/2", "--receipts", "r")
        self.sprouts("db", "import", "b/11.manifest", "--db", "other")
        self.sprouts("bundle", 11, "-o", "again", "--db", "other")
        self.command(CHECKER, "again/11.manifest")
        pack = bundle / "segments-0.pack"
        pack.write_bytes(pack.read_bytes()[:-20])
        self.assertIn(self.command(CHECKER, "b/11.manifest", code=None).returncode, (1, 2))

    def test_only_checked_and_whole_proofs_are_bundled(self):
        self.sprouts("campaign", "1..8", "--check")
        self.sprouts("certify", 9, "-o", "9/")
        for words in ([9], [8, "--misere"], ["0*3.12"], ["1..94"]):
            self.sprouts("bundle", *words, "-o", "b/", code=2)
        for segment in (self.folder / "sprouts.db" / "certificates" / "segments").iterdir():
            segment.write_bytes(b"damaged")
        self.assertIn("no longer whole", self.sprouts("bundle", 8, "-o", "b/", code=2).stderr)
        self.assertFalse((self.folder / "b").exists())

    def test_a_bundle_appears_whole_and_replaces_nothing(self):
        self.sprouts("campaign", "1..9", "--check")
        self.sprouts("bundle", "1..9", "-o", "b", "--time-limit", "0.001s", code=75)
        self.assertFalse((self.folder / "b").exists())
        made = self.result("bundle", "1..9", "-o", "b")
        self.assertFalse((self.folder / "b.unfinished").exists())
        self.assertEqual(self.result("bundle", "1..9", "-o", "b"), made)
        (self.folder / "b" / "README.md").write_text("mine")
        for starts in ("1..9", 9):
            self.sprouts("bundle", starts, "-o", "b", "--force", code=2)
        self.assertEqual((self.folder / "b" / "README.md").read_text(), "mine")

    def test_a_released_bundle_is_still_checked(self):
        fixture = ROOT / "tests" / "fixtures" / "packs-1" / "5.manifest"
        self.assertIn("proved: 0*5 win", self.command(CHECKER, fixture).stdout)
        self.assertEqual(self.result("db", "import", fixture)["claim"], "0*5 win")
