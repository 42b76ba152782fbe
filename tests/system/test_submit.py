"""slurm/submit without a cluster: what it would send, and what it refuses."""

import os
import shlex

from programs import ROOT, SPROUTS, ProgramTest


class Submit(ProgramTest):
    def submit(self, *words, code=0):
        return self.command(ROOT / "slurm" / "submit", "--dry-run", *words, code=code,
                            env={**os.environ, "SPROUTS": str(SPROUTS)})

    def test_arguments_stay_text(self):
        arguments = ["--position", "0*2.AB|AB+!", "--db", "a b; $(touch x) 'y'"]
        run = self.submit("-N4", "--time=2-00:00:00", "-p", "long", "--account", "games", "solve",
                          *arguments)
        words = shlex.split(run.stdout)
        self.assertEqual(words[-5:], [str(ROOT / "slurm" / "solve.sbatch"), *arguments])
        self.assertLessEqual({"--nodes=4", "--time=2-00:00:00", "--partition=long",
                              "--account=games", "--exclusive"}, set(words))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_cores_become_threads_unless_the_user_chose(self):
        self.assertRegex(self.submit("-c", 8, "campaign", "1..9").stdout, "1..9 --threads 8 $")
        self.assertRegex(self.submit("-c", 8, "solve", 9, "--threads=2").stdout, "9 --threads=2 $")

    def test_a_check_is_an_array_and_a_verdict(self):
        (self.folder / "proof").touch()
        shards, verdict = self.submit("--shards", 5, "check", "proof").stdout.splitlines()
        self.assertIn("--array=1-5", shards)
        self.assertIn("--dependency=afterany:", verdict)

    def test_refusals(self):
        for words, cause in ((["--nodes", 0, "solve", 9], "--nodes"), (["--time"], "--time"),
                             (["--time", "1h", "solve", 9], "1h"), (["--fast"], "--fast"),
                             (["--launcher", "ssh", "solve", 9], "ssh"), (["play"], "play"),
                             (["solve"], "solve"), (["check", "absent"], "absent")):
            self.assertIn(cause, self.submit(*words, code=2).stderr)
