"""Runs killed with SIGKILL at random moments all resume. From this folder:

  python3 -m unittest -v kill_runs          KILLS=100 and SEED=1 are the defaults
"""

import itertools
import os
import random
import signal
import subprocess
import time

from programs import CHECKER, SPROUTS, ProgramTest, mpirun

KILLS = int(os.environ.get("KILLS", 100))
SPOTS = 21


def children(process):
    listing = subprocess.run(["ps", "-o", "pid=", "--ppid", str(process.pid)], capture_output=True)
    return [int(pid) for pid in listing.stdout.split()]


class Kills(ProgramTest):
    def test_killed_runs_resume(self):
        chance = random.Random(int(os.environ.get("SEED", 1)))
        started = time.monotonic()
        self.sprouts("solve", SPOTS, "--threads", 1, "--db", "whole")
        span = (time.monotonic() - started) / 2
        kills = 0
        for store in itertools.count():
            # Each store is killed again and again, until a run gets through.
            db, saved = f"store{store}", 0
            while kills < KILLS and self.run_and_kill(db, chance, span):
                kills += 1
                facts = self.facts(db)
                self.assertGreaterEqual(facts, saved)
                saved = facts
            self.assertEqual(self.result("solve", SPOTS, "--db", db)["outcome"], "win")
            self.sprouts("db", "check", "--db", db)
            self.sprouts("certify", SPOTS, "--db", db, "-o", "proof")
            self.command(CHECKER, "proof")
            if kills == KILLS:
                print(f"{kills} kills in {store + 1} stores")
                return

    def run_and_kill(self, db, chance, span):
        """Kills a lone process or, one time in four, one rank. False if the run ended first."""
        launcher = mpirun(3) if chance.random() < 0.25 else []
        apart = ["--no-shared-table"] if launcher and chance.random() < 0.5 else []
        process = self.start(*launcher, SPROUTS, "solve", SPOTS, "--threads", 1, "--db", db,
                             "--checkpoint-interval", "0.05s", *apart)
        try:
            process.wait(chance.uniform(0, span) + (0.5 if launcher else 0))
        except subprocess.TimeoutExpired:
            victims = children(process) if launcher else [process.pid]
            try:
                os.kill(chance.choice(victims), signal.SIGKILL)
            except (IndexError, ProcessLookupError):
                pass
        run = self.finish(process, None)
        self.assertNotIn(run.returncode, (2, 70, 74), run.stderr)
        return run.returncode != 0
