"""Certificates in segments: written, stopped, shared, checked in shards, carried and imported."""

import json
import os
import shutil
import signal

from programs import BUILD, CHECKER, SPROUTS, ProgramTest, json_lines

KERNEL = BUILD / "bin" / "sprouts-kernel"


class Segments(ProgramTest):
    def verdict(self, *words, code=0):
        return json.loads(self.command(CHECKER, *words, "--json", code=code).stdout)

    def segments(self, manifest):
        return [line.split()[1] for line in (self.folder / manifest).read_text().splitlines()[2:]]

    def test_a_folder_is_checked_whole_in_shards_and_by_the_kernel(self):
        made = self.result("certify", 13, "-o", "proof/", "--threads", 2)
        whole = self.verdict("proof")
        self.assertEqual((made["format"], made["resumed_lines"], made["searched_again"]), (2, 0, 0))
        self.assertEqual((whole["claim"], whole["nimbers"]), ("0*13 loss", made["nimbers"]))
        self.assertEqual(whole["nimbers"] + whole["not_facts"] + whole["lemmas"], made["lines"] - 2)
        for shard in (1, 2):
            self.verdict("proof/", "--shard", f"{shard}/2", "--receipts", "receipts")
            self.verdict("proof/", "--combine", "receipts", code=2 - shard)
        hints = self.command(CHECKER, "proof", "--hints", "-").stdout
        self.assertEqual(self.command(KERNEL, stdin=hints).stdout, "proved: 0*13 loss\n")
        self.command(KERNEL, stdin=hints.replace("0*13 loss", "0*13 win"), code=1)

        first, second = (self.folder / "proof" / "segments" / f"{name}.zst"
                         for name in self.segments("proof/manifest")[:2])
        shutil.copy(second, first)
        self.assertIn("another SHA-256", self.verdict("proof", code=1)["error"])
        first.unlink()
        self.assertIn("missing", self.verdict("proof", code=1)["error"])
        (self.folder / "proof" / "manifest").unlink()
        self.assertIn("no manifest", self.verdict("proof", code=2)["error"])

    def test_forms_that_cannot_be_are_refused_before_the_store(self):
        for words in (["-o", "proof/", "--format", 1], ["-o", "no/such/"],
                      ["-o", "x", "--format", 3]):
            self.sprouts("certify", 5, *words, code=2)
        self.sprouts("campaign", 5, "--format", 2, code=2)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_ranks_write_both_formats_from_the_store(self):
        self.sprouts("solve", 14, "--threads", 1)
        for name in ("proof/", "proof.zst"):
            made = self.result("certify", 14, "-o", name, "--threads", 1, ranks=3)
            self.assertEqual(made["workers"], 2)
            self.assertEqual(self.verdict(name)["claim"], "0*14 loss")

    def test_a_killed_writer_goes_on(self):
        words = ["certify", 17, "-o", "proof/", "--threads", 1, "--checkpoint-interval", "0.01s"]
        # Its last step waits for a reader of this pipe, so it cannot finish too early.
        (self.folder / "proof").mkdir()
        os.mkfifo(self.folder / "proof" / "manifest")
        process = self.start(SPROUTS, *words)
        self.wait_for(lambda: process.poll() is not None
                      or any(self.folder.glob("*.db/certifying/*/checkpoint")), "a checkpoint")
        process.kill()
        self.finish(process, -signal.SIGKILL)
        (self.folder / "proof" / "manifest").unlink()
        [draft] = self.result("status")["certifying"]
        self.assertEqual(draft["claim"], "0*17 win")
        self.assertIn("certifying  0*17 win", self.sprouts("status").stdout)
        self.assertGreater(draft["lines"], 0)
        self.assertEqual(self.result(*words)["resumed_lines"], draft["lines"])
        self.assertNotIn("certifying", self.result("status"))
        self.assertEqual(self.verdict("proof")["claim"], "0*17 win")
        self.assertEqual(list(self.folder.glob("**/unfinished-*")), [])

    def test_a_campaign_shares_segments_and_a_backup_carries_them(self):
        words = ["campaign", "9..12", "--check", "--format", 2, "--threads", 1, "--json"]
        rows = json_lines(self.sprouts(*words).stdout)
        self.assertTrue(all(row["checked"] for row in rows))
        eleven, twelve = (self.segments(row["certificate"]) for row in rows[2:])
        self.assertGreater(len(set(eleven) & set(twelve)), 1)
        self.assertEqual(self.result("db", "backup", "copy")["checked"], 4)
        (self.folder / "sprouts.db" / "certificates" / "segments" / f"{twelve[-1]}.zst").unlink()
        self.assertEqual(self.verdict("copy/certificates/12.manifest")["claim"], "0*12 loss")
        self.assertEqual(self.result("db", "backup", "poorer")["unchecked"], 1)
        self.sprouts(*words)
        self.assertEqual(self.verdict(rows[3]["certificate"])["claim"], "0*12 loss")

    def test_a_merge_brings_the_proof_of_a_result_that_is_solved_here_too(self):
        mine = self.result("campaign", 8, "--threads", 1)
        theirs = self.result("campaign", 8, "--check", "--format", 2, "--seed", 1, "--db", "other")
        self.assertEqual(self.result("db", "merge", "other")["checked"], 1)
        row = self.result("campaign", 8)
        self.assertEqual(row["total_expansions"], mine["total_expansions"])
        self.assertEqual(row["certificate_sha256"], theirs["certificate_sha256"])
        self.assertEqual(self.verdict(row["certificate"])["claim"], "0*8 loss")
        self.assertEqual(self.result("db", "merge", "other")["checked"], 0)

    def test_a_campaign_trusts_no_receipt_that_it_finds_and_leaves_none(self):
        receipts = self.folder / "proofs" / "segments" / "receipts"
        receipts.parent.mkdir(parents=True)
        # The checker could write no receipt while this is in the way.
        receipts.write_text("")
        row = self.result("campaign", 6, "--check", "--format", 2, "--certificates", "proofs")
        self.assertTrue(row["checked"])
        self.assertFalse(receipts.exists())

    def test_an_imported_certificate_spares_the_search(self):
        for target, words in (([12], ["-o", "proof/"]), ([12], ["-o", "one.xz", "--format", 2]),
                              ([8, "--misere"], ["-o", "old.zst"])):
            made = self.result("certify", *target, *words, "--threads", 1)
            site = f"site {words[1]}"
            self.assertEqual(self.result("db", "import", words[1], "--db", site)["facts"],
                             made["nimbers"])
            again = self.result("certify", *target, "-o", "again", "--force", "--db", site,
                                "--threads", 1)
            self.assertEqual((again["outcome"], again["expansions"]), ("loss", 0))

    def test_only_what_the_checker_has_verified_is_imported(self):
        head = "sprouts-certificate 1\nclaim 1 win\n1 1\n"
        (self.folder / "false").write_text(head + "0*3 0\n")
        self.sprouts("db", "import", "false", code=1)
        self.assertFalse((self.folder / "sprouts.db").exists())
        (self.folder / "comment").write_bytes((head + "#\r0*3 0\n#0*3 0\n").encode())
        self.assertEqual(self.result("db", "import", "comment")["values"], 1)
        self.assertEqual(self.result("solve", 3)["outcome"], "win")
