"""What a command may replace: its own earlier output, and anything else only with --force."""

import lzma
import os
import shutil
import tempfile
from pathlib import Path

from programs import CHECKER, ROOT, SPROUTS, STOPPED, ProgramTest

FIXTURES = ROOT / "tests" / "fixtures"
ONE = ("--threads", 1)


class KeptFiles(ProgramTest):
    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def refused(self, *words, saying, program=SPROUTS):
        """The command names the file's kind and --force, and changes no file, nor the store."""
        before = self.contents()
        errors = self.command(program, *words, code=2).stderr
        self.assertIn(saying, errors)
        self.assertIn("--force", errors)
        self.assertEqual(self.contents(), before)


class Proofs(KeptFiles):
    def test_certify_replaces_only_a_proof_of_the_same_claim(self):
        shutil.copy(FIXTURES / "certificate-1.cert", self.folder / "file")
        shutil.copytree(FIXTURES / "certificate-2", self.folder / "p")
        (self.folder / "manifest").write_text("of a ship")
        self.refused("certify", 5, "-o", "file", saying="claims '0*3 win'")
        self.refused("certify", 3, "--misere", "-o", "file", saying="claims '0*3 win'")
        self.refused("certify", 3, "--nimber", "-o", "file", saying="claims '0*3 win'")
        self.refused("certify", 5, "-o", "p/", "--dry-run", saying="claims '0*7 loss'")
        self.refused("certify", 5, "-o", "manifest", saying="of a ship")
        self.assertIn("not a folder", self.sprouts("certify", 3, "-o", "file/", code=2).stderr)
        for spots, name, *more in ((3, "file", "--format", 2), (7, "p/"), (3, "new/"),
                                   (5, "p/", "--force")):
            self.sprouts("certify", spots, "-o", name, *ONE, *more)
            self.assertIn(f"proved: 0*{spots} ", self.command(CHECKER, name).stdout)
        for _ in range(2):
            self.sprouts("certify", "0*2 + *2", "-o", "heap", *ONE)

    def test_hints_replace_only_those_of_the_same_claim(self):
        shutil.copytree(FIXTURES / "certificate-2", self.folder / "q")
        shutil.copy(FIXTURES / "hints-2.txt", self.folder / "h")
        shutil.copy(FIXTURES / "certificate-1.cert", self.folder / "old")
        os.link(next((self.folder / "q" / "segments").iterdir()), self.folder / "link")
        for proof, name in (("q", "q/manifest"), ("q", "link"), ("q/manifest", "link")):
            self.refused(proof, "--hints", name, "--force", saying="part of the certificate",
                         program=CHECKER)
        self.refused("q", "--hints", "h", saying='claims "0*3 win"', program=CHECKER)
        self.refused("q", "--hints", "old", saying="sprouts-certificate 1", program=CHECKER)
        expected = self.command(CHECKER, "q", "--hints", "-").stdout
        for name, *more in (("h", "--force"), ("h",), ("q/hints",), ("q/hints",)):
            self.command(CHECKER, "q", "--hints", name, *more)
            self.assertEqual((self.folder / name).read_text(), expected)
        self.command(CHECKER, "q", "--hints", "/dev/null")

    def test_a_check_that_fails_leaves_the_hints_alone(self):
        shutil.copytree(FIXTURES / "certificate-2", self.folder / "q")
        self.command(CHECKER, "q", "--hints", "h")
        next((self.folder / "q" / "segments").iterdir()).unlink()
        before = self.contents()
        for proof, code in (("q", 1), ("absent", 2), (FIXTURES / "hints-2.txt", 2)):
            for name in ("h", "new"):
                self.command(CHECKER, proof, "--hints", name, "--force", code=code)
        self.assertEqual(self.contents(), before)

    def test_a_shard_keeps_the_receipt_of_another_claim(self):
        shard = ("--shard", "1/2", "--receipts", "r")
        for _ in range(2):
            self.command(CHECKER, FIXTURES / "certificate-1.cert", *shard)
        self.refused(FIXTURES / "certificate-2", *shard, saying='claims "0*3 win"', program=CHECKER)
        self.command(CHECKER, FIXTURES / "certificate-2", *shard, "--force")

    def test_a_stopped_certificate_moves_to_another_file_system(self):
        if not os.access("/dev/shm", os.W_OK) or \
                os.stat("/dev/shm").st_dev == self.folder.stat().st_dev:
            self.skipTest("there is no second file system")
        other = Path(tempfile.mkdtemp(dir="/dev/shm"))
        self.addCleanup(shutil.rmtree, other)
        process = self.start(SPROUTS, "certify", 21, "-o", "a/", "--checkpoint-interval", "0.01s",
                             *ONE)
        while process.poll() is None and not any(self.folder.glob("*.db/certifying/*/checkpoint")):
            pass
        process.terminate()
        if self.finish(process, None).returncode != STOPPED:
            self.skipTest("the certificate was finished before it could be stopped")
        run = self.sprouts("certify", 21, "-o", f"{other}/b/", "--json", "-q", *ONE)
        self.assertEqual(run.stderr, "")
        self.assertNotIn('"resumed_lines":0', run.stdout)
        self.command(CHECKER, other / "b")
        self.assertEqual(list((self.folder / "a").iterdir()), [])


class Exports(KeptFiles):
    def test_a_store_replaces_only_its_own_earlier_exports(self):
        self.sprouts("campaign", "1..9", *ONE)
        for command in (("export", "f.spr.zst"), ("export", "m.spr", "--misere"), ("costs", "c")):
            self.sprouts("db", *command)
        self.sprouts("db", "backup", "behind")
        self.sprouts("campaign", "10..12", *ONE)
        for command in (("export", "f.spr.zst", "--glop"), ("export", "f.spr.zst"), ("costs", "c")):
            self.sprouts("db", *command)
        self.refused("db", "export", "f.spr.zst", "--db", "behind", saying="[Positions+Nimber]")
        self.refused("db", "costs", "c", "--db", "behind", saying="play,spots")
        self.refused("db", "export", "m.spr", saying="Misere")
        self.refused("db", "export", "c", saying="play,spots")
        self.refused("db", "costs", "f.spr.zst", saying="[Positions+Nimber]")

    def test_a_slip_for_import_loses_nothing(self):
        shutil.copy(FIXTURES / "certificate-1.cert", self.folder / "3.cert")
        (self.folder / "theirs.spr").write_text("[Positions+Nimber]\n0*30.12 3\n")
        self.sprouts("db", "import", "theirs.spr")
        self.refused("db", "export", "3.cert", saying="a certificate that claims '0*3 win'")
        self.refused("db", "export", "theirs.spr", saying="this store's")
        self.sprouts("db", "export", "3.cert", "--force")
        self.assertEqual((self.folder / "3.cert").read_text(), "[Positions+Nimber]\n")


class Models(KeptFiles):
    def learn(self, spots, *more):
        self.sprouts("solve", spots, "--learning", *ONE, *more)
        return self.result("model", "info")

    def test_another_model_puts_the_learned_one_aside(self):
        learned = self.learn(12, "--model", "blank")
        self.assertEqual(learned["largest_start"], 12)
        errors = self.sprouts("solve", 3, "--model", "shipped", "-q").stderr
        now = self.result("model", "info")
        (kept,) = now["kept"]
        self.assertTrue(now["shipped"])
        self.assertIn(f"--model {kept}", errors)
        self.sprouts("db", "backup", "copy")
        (copied,) = self.result("model", "info", "--db", "copy")["kept"]
        # Both ways back: the first command again, and the file.
        for model, db in (("blank", "sprouts.db"), (copied, "copy")):
            run = self.sprouts("solve", 3, "--model", model, "--db", db, "-q")
            self.assertEqual(run.stderr, "")
            self.assertEqual(self.result("model", "info", "--db", db)["sha256"], learned["sha256"])

    def test_export_replaces_only_an_earlier_state_of_the_model(self):
        first = self.learn(12, "--model", "blank")
        self.sprouts("model", "export", "x.gz")
        self.refused("model", "export", "x.gz", "--model", "shipped", saying="is a model")
        self.refused("model", "export", "x.gz", "--model", "x.gz", "--force", saying="an input")
        later = self.learn(15)
        self.assertNotEqual(later, first)
        self.assertEqual(self.result("model", "export", "x.gz"), later)
        self.assertEqual(self.result("model", "info", "x.gz"), later)

    def test_a_stopped_training_goes_on_and_a_finished_one_stays(self):
        train = ("model", "train", "--model", "blank", "--up-to", 7, "-o", "x")
        errors = self.sprouts(*train, "--expansion-limit", 1, code=STOPPED).stderr
        self.assertIn("round 1:", errors)
        self.refused(*train, "--seed", 1, saying="is a model")
        errors = self.sprouts(*train, "--expansion-limit", 1).stderr
        self.assertIn("round 2:", errors)
        self.assertNotIn("round 1:", errors)
        before = self.contents()
        self.assertEqual(self.result(*train), self.result("model", "info", "x"))
        self.assertEqual(self.contents(), before)
        (self.folder / "x.rounds").unlink()
        self.refused(*train, saying="is a model")

    def test_a_record_of_version_1_is_read(self):
        packed = (FIXTURES / "model-1.model.xz").read_bytes()
        (self.folder / "x").write_bytes(lzma.decompress(packed))
        shutil.copy(FIXTURES / "training-1.rounds", self.folder / "x.rounds")
        errors = self.sprouts("model", "train", "--up-to", 7, "-o", "x", "--time-limit", "0.001s",
                              code=STOPPED).stderr
        self.assertIn("going on after round 1", errors)
