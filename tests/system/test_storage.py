"""Storage faults, made for real: each gets its cause and remedy, and nothing saved is lost."""

import os
import shutil
import signal
import unittest

from programs import CHECKER, ENDLESS, ROOT, SPROUTS, STOPPED, ProgramTest, json_lines

STORAGE = 74
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 0xFF
    path.write_bytes(data)


class StorageTest(ProgramTest):
    def largest(self, pattern):
        return max((self.folder / "sprouts.db").glob(pattern), key=lambda path: path.stat().st_size)

    def with_tmpfs(self, size, script):
        """Runs a shell script in a small file system that nobody else sees. $0 is the program."""
        (self.folder / "disk").mkdir()
        mount = f"mount -t tmpfs -o size={size} none disk"
        if not shutil.which("unshare") or self.command(
                *PRIVATE_MOUNTS, "sh", "-c", mount, code=None).returncode != 0:
            self.skipTest("this user cannot mount a private tmpfs")
        return self.command(*PRIVATE_MOUNTS, "sh", "-c", f"{mount} && cd disk\n{script}", SPROUTS)

    def test_a_full_disk_ends_the_run_and_keeps_what_was_saved(self):
        run = self.with_tmpfs("4m", f"""
            "$0" solve 9 --json
            head -c 3900K /dev/zero > filler
            "$0" solve {ENDLESS} --json; echo $?
            "$0" status --json
            "$0" solve 10 --json; echo $?
            rm filler
            "$0" db check --json
            "$0" solve 9 --json""")
        first, error, code, status, _, second_code, check, again = json_lines(run.stdout)
        self.assertIn("No space left on device", error["error"])
        self.assertEqual((code, second_code), (STORAGE, STORAGE))
        self.assertRegex(run.stderr, "No space left on device.*Free some space")
        self.assertGreaterEqual(status["facts"], first["facts"])
        self.assertEqual((check["sound"], check["facts"]), (True, status["facts"]))
        self.assertEqual((again["outcome"], again["expansions"]), ("win", 0))

    def test_a_full_disk_ends_a_repair_and_loses_nothing(self):
        # The old facts are in a table and the new ones in a log. The room grows until it suffices.
        run = self.with_tmpfs("4m", """
            "$0" solve 12 > /dev/null && "$0" solve 15 > /dev/null && "$0" db check --json
            cp -r sprouts.db ../whole
            for pages in $(seq 0 200); do
                rm -rf sprouts.db && cp -r ../whole sprouts.db
                cat /dev/zero > filler 2> /dev/null
                truncate -s -$((pages * 4))K filler
                "$0" db repair > /dev/null; code=$?
                rm filler
                [ $code = 0 ] || "$0" db repair > /dev/null
                echo $code && "$0" db check --json
                [ $code != 0 ] || break
            done""")
        before, *trials = json_lines(run.stdout)
        codes, checks = trials[0::2], trials[1::2]
        self.assertEqual((set(codes[:-1]), codes[-1]), ({STORAGE}, 0))
        self.assertEqual(checks, [before] * len(codes))
        self.assertEqual(run.stderr.count("No space left on device. The disk or your quota is"),
                         len(codes) - 1, run.stderr)

    def test_a_read_only_store_can_be_read_but_not_written(self):
        run = self.with_tmpfs("4m", """
            "$0" solve 9 --json
            mount -o remount,bind,ro "$PWD"
            "$0" solve 10; echo $?
            "$0" solve 10 --db new.db; echo $?
            "$0" db check --json""")
        first, code, new_code, check = json_lines(run.stdout)
        self.assertEqual((code, new_code), (STORAGE, STORAGE))
        self.assertEqual(run.stderr.count("read-only or not yours"), 2, run.stderr)
        self.assertEqual(check["facts"], first["facts"])

    def test_a_damaged_log_is_refused_until_it_is_repaired(self):
        self.sprouts("solve", 11)
        flip_a_byte(self.largest("*.log"))
        self.assertIn("db repair", self.sprouts("solve", 11, code=STORAGE).stderr)
        self.sprouts("db", "export", "facts.spr", code=STORAGE)
        self.assertFalse((self.folder / "facts.spr").exists())
        self.sprouts("db", "check", code=1)
        self.sprouts("db", "repair")
        self.sprouts("db", "check")
        self.assertEqual(self.result("solve", 11)["outcome"], "win")

    def test_a_damaged_table_is_found(self):
        self.sprouts("solve", 12)
        self.sprouts("solve", 1)
        flip_a_byte(self.largest("*.sst"))
        self.assertIn("checksum", self.sprouts("db", "check", code=1).stderr)
        self.sprouts("db", "backup", "copy", code=STORAGE)
        self.assertFalse((self.folder / "copy").exists())
        self.sprouts("db", "repair")
        self.assertEqual(self.result("solve", 12)["outcome"], "loss")

    def test_merge_and_backup_bring_the_certificates(self):
        self.sprouts("campaign", "2..3", "--check", "--db", "theirs")
        (self.folder / "theirs" / "certificates" / "2.manifest").unlink()
        merged = self.result("db", "merge", "theirs")
        self.assertEqual((merged["checked"], merged["unchecked"]), (1, 1))
        shutil.rmtree(self.folder / "theirs")
        self.assertEqual(self.result("db", "backup", "copy")["checked"], 1)
        shutil.rmtree(self.folder / "sprouts.db")
        two, three = json_lines(self.sprouts("campaign", "2..3", "--db", "copy", "--json").stdout)
        self.assertEqual((two["checked"], three["checked"]), (False, True))
        self.command(CHECKER, three["certificate"])

    def test_a_damaged_checkpoint_is_found(self):
        # Too small for stepping stones: a stop between two of those leaves nothing open to save.
        self.sprouts("solve", 13, "--threads", 1, "--expansion-limit", 1000, code=STOPPED)
        self.sprouts("db", "check")
        flip_a_byte(self.largest("checkpoints/*"))
        self.assertIn("1 damaged checkpoint", self.sprouts("db", "check", code=1).stderr)

    def test_a_second_writer_is_refused_while_readers_work(self):
        live = self.start(SPROUTS, "solve", ENDLESS, "--threads", 1)
        self.wait_for_progress(live)
        (self.folder / "sprouts.db" / "LOCK").unlink()
        self.assertIn(f"process {live.pid}", self.sprouts("solve", 3, code=STORAGE).stderr)
        status = self.result("status")
        self.assertEqual((status["state"], status["target"]), ("running", f"0*{ENDLESS}"))
        self.assertGreaterEqual(self.result("db", "backup", "copy")["facts"], status["facts"])
        self.sprouts("db", "check", "--db", "copy")

        live.kill()
        live.wait()
        self.assertEqual(self.result("status")["state"], "interrupted")
        self.assertIn("which is dead", self.sprouts("solve", 3).stderr)

    def test_a_frozen_writer_on_another_node_is_replaced_and_then_fenced_off(self):
        job = {**os.environ, "SLURM_JOB_ID": "7"}
        limit = ["--time-limit", "1h", "--threads", 1]
        frozen = self.start(SPROUTS, "solve", ENDLESS, *limit, env=job)
        self.wait_for_progress(frozen)
        frozen.send_signal(signal.SIGSTOP)
        (owner,) = (self.folder / "sprouts.db").glob("writer.*/owner")
        owner.write_text(owner.read_text().replace("kernel=", "kernel=elsewhere "))

        requeued = self.sprouts("solve", 9, *limit, env={**job, "SLURM_RESTART_COUNT": "1"})
        self.assertIn("taking over", requeued.stderr)
        files = self.contents()
        frozen.send_signal(signal.SIGCONT)
        self.assertIn("has lost the store", self.finish(frozen, STORAGE).stderr)
        self.assertEqual(self.contents(), files)
        self.sprouts("db", "check")

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_a_store_of_format_1_still_opens(self):
        shutil.copytree(ROOT / "tests" / "fixtures" / "store-1", self.folder / "sprouts.db")
        check = self.result("db", "check")
        self.assertEqual((check["hints"], check["false_hints"]), (1, 1))
        self.assertEqual(self.result("status")["target"], "0*9")
        self.assertEqual(self.result("report")["results"], 9)
        facts = self.sprouts("db", "export", "-").stdout.splitlines()[1:]
        self.assertEqual(len(facts), check["facts"])
        self.assertIn("0*8 0", facts)
        fresh = self.sprouts("nimbers", stdin="\n".join(fact.split()[0] for fact in facts))
        self.assertEqual(fresh.stdout.replace("\t", " ").splitlines(), facts)
        self.assertEqual(self.version_of_store(), "sprouts store 1\n")
        self.assertEqual(self.result("solve", 10)["outcome"], "win")
        self.assertEqual(self.version_of_store(), "sprouts store 2\n")

    def version_of_store(self):
        return (self.folder / "sprouts.db" / "FORMAT").read_text()

    def test_a_store_of_either_format_keeps_its_model(self):
        model = self.result("model", "info", ROOT / "tests" / "fixtures" / "model-1.model.xz")
        for name in ("store-1-with-model", "store-2"):
            shutil.unpack_archive(ROOT / "tests" / "fixtures" / f"{name}.tar.xz", self.folder)
            self.assertEqual(self.result("lookup", 5, "--db", name)["outcome"], "win")
            self.assertEqual(self.result("model", "info", "--db", name)["sha256"], model["sha256"])
            self.assertEqual(self.result("solve", 6, "--db", name)["outcome"], "loss")
            self.assertEqual(self.result("model", "info", "--db", name)["sha256"], model["sha256"])
            self.sprouts("db", "check", "--db", name)


if __name__ == "__main__":
    unittest.main()
