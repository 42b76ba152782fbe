"""The job scripts on a real Slurm. As root, from this folder:

  ./with_slurm python3 -m unittest -v slurm_chains.Short    about half a minute
  ./with_slurm python3 -m unittest -v slurm_chains          also waits for real time limits
"""

import json
import os
import re
import shlex
import shutil
import unittest

from programs import ENDLESS, ROOT, SPROUTS, ProgramTest

SOLVER = shlex.quote(str(SPROUTS))


class SlurmTest(ProgramTest):
    def submit(self, *words, program=SPROUTS, **variables):
        run = self.command(ROOT / "slurm" / "submit", "--cores", 1, "--time", 20, *words,
                           env={**os.environ, "SPROUTS": str(program), **variables})
        job = run.stdout.strip()
        self.addCleanup(self.command, "scancel", job, code=None)
        return job

    def script(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def stopping(self, name, legs, first=""):
        """The solver, whose first legs stop after a set amount of work on any machine.

        A mere `exit 75` cannot stand in: srun may report the end of the ranks that it then kills.
        """
        return self.script(name, f"""{first}
            if [ "$1" = solve ] && [ "${{SLURM_RESTART_COUNT:-0}}" -lt {legs} ]; then
              set -- "$@" --expansion-limit 5000
            fi
            exec {SOLVER} "$@"\n""")

    def path_with(self, name, text):
        """A PATH on which a script stands in for one of Slurm's programs."""
        return f"{self.script(f'with {name}/{name}', text).parent}:{os.environ['PATH']}"

    def log(self, job):
        path = self.folder / f"sprouts-{job}.log"
        return path.read_text() if path.exists() else ""

    def ended(self, job, state):
        """Waits until a job has ended for good, checks how, and returns its log."""
        def current():
            return self.command("squeue", "-h", "-t", "all", "-j", job, "-o", "%T").stdout.strip()

        self.wait_for(lambda: current() in ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT"), "Slurm")
        self.assertEqual(current(), state, self.log(job))
        return self.log(job)

    def wait_for_leg(self, job, leg, db="sprouts.db"):
        """Waits until a leg has started and proved something."""
        pattern = rf"leg {leg} starts on \S+ with (\d+) facts"
        self.wait_for(lambda: re.search(f"{pattern}|chain stops", self.log(job)), f"leg {leg}")
        self.assertNotIn("chain stops", self.log(job))
        before = int(re.search(pattern, self.log(job))[1])
        self.wait_for(lambda: self.facts(db) > before, "new facts")


class Short(SlurmTest):
    def test_chains(self):
        """Jobs mostly wait. So each story submits, yields, and is checked once all are queued."""
        stories = [self.interrupted_solve_is_certified("srun"),
                   self.interrupted_solve_is_certified("mpirun"),
                   self.chain_stops_on_an_error(), self.chain_stops_without_progress(),
                   self.chain_stops_at_its_last_leg(), self.cancelled_chain_stays_cancelled(),
                   self.cut_certificate_is_not_accepted(), self.plain_sbatch(),
                   self.one_command_proves(), self.chains_in_and_from_an_array()]
        for story in stories:
            next(story)
        for story in stories:
            with self.subTest(story.__name__):
                next(story, None)

    def interrupted_solve_is_certified(self, launcher):
        twice = self.stopping(f"twice {launcher}", 2)
        db = f"by {launcher}"
        solve = self.submit("--nodes", 3, "--launcher", launcher, "solve", "--position", "0*21.}]!",
                            "--db", db, "--json", program=twice)
        # The next job's first look at the store shows the solve's last leg.
        witness = self.script(f"witness {launcher}",
                              f'[ "$1" != status ] || [ -e "$0.json" ] || {SOLVER} "$@" > "$0.json"'
                              f'\nexec {SOLVER} "$@"')
        certify = self.submit("--sbatch", f"--dependency=afterok:{solve}", "certify", 21,
                              "-o", launcher, "--db", db, program=witness)
        check = self.submit("--sbatch", f"--dependency=afterok:{certify}", "--shards", 3, "check",
                            launcher)
        yield
        log = self.ended(solve, "COMPLETED")
        self.assertIn("finished in leg 3", log)
        self.assertIn('"outcome":"win"', log)
        self.ended(certify, "COMPLETED")
        self.assertEqual(json.loads(witness.with_suffix(".json").read_text())["workers"], 3)
        self.assertRegex(self.ended(check, "COMPLETED"), "(?m)^ACCEPTED")

    def chain_stops_on_an_error(self):
        lax = self.script("lax", f'[ "$2" = --dry-run ] || exec {SOLVER} "$@"')
        job = self.submit("--nodes", 3, "solve", "--position", "ab|ab*", program=lax)
        yield
        log = self.ended(job, "FAILED")
        self.assertIn("column", log)
        self.assertNotIn("requeueing", log)

    def chain_stops_without_progress(self):
        idler = self.script("idler", f'[ "$1" = status ] && exec {SOLVER} "$@"; exit 75')
        job = self.submit("solve", 5, "--db", "idle", program=idler)
        yield
        self.assertIn("no new fact", self.ended(job, "FAILED"))

    def chain_stops_at_its_last_leg(self):
        job = self.submit("--max-legs", 1, "solve", ENDLESS, "--expansion-limit", 20000,
                          "--db", "last")
        yield
        self.assertIn("stops after 1 legs", self.ended(job, "FAILED"))

    def cancelled_chain_stays_cancelled(self):
        # The owner cancels at the worst moment: as the job asks to be requeued.
        path = self.path_with("scontrol", 'trap "" TERM; scancel "$SLURM_JOB_ID"\n'
                              f'{shutil.which("scontrol")} "$@" > /dev/null 2>&1; touch asked')
        job = self.submit("solve", 21, "--db", "cancelled", PATH=path,
                          program=self.stopping("stopper", 1))
        yield
        self.wait_for((self.folder / "asked").exists, "the requeue")
        self.assertNotIn("leg 2", self.ended(job, "CANCELLED"))

    def cut_certificate_is_not_accepted(self):
        self.sprouts("certify", 11, "-o", "proof", "--db", "cut")
        lines = (self.folder / "proof").read_text().splitlines(keepends=True)
        (self.folder / "proof").write_text("".join(lines[:len(lines) // 2]))
        job = self.submit("--shards", 2, "check", "proof")
        yield
        self.assertIn("NOT ACCEPTED", self.ended(job, "FAILED"))

    def one_command_proves(self):
        job = self.submit("--nodes", 2, "--shards", 2, "prove", 11, "-o", "eleven/", "--db", "all")
        failed = self.submit("--shards", 2, "prove", 11, "-o", "never/", "--db", "never",
                             program=self.script("failer", '[ "$2" = --dry-run ] || exit 70'))
        yield
        self.assertRegex(self.ended(job, "COMPLETED"), "(?m)^ACCEPTED")
        self.assertIn("NOT ACCEPTED", self.ended(failed, "FAILED"))

    def chains_in_and_from_an_array(self):
        # Each chain has a store of its own, and stops once.
        once = self.stopping("once", 1, 'mkdir -p "job $SLURM_JOB_ID"; cd "job $SLURM_JOB_ID"')
        script = shlex.quote(str(ROOT / "slurm" / "solve.sbatch"))
        submitter = self.script("submitter", f"""export SLURM_RESTART_COUNT=4
            {shlex.quote(str(ROOT / "slurm" / "submit"))} --cores 1 solve 21 > jobs
            sbatch --parsable {script} 21 --threads 1 >> jobs""")
        options = {"env": {**os.environ, "SPROUTS": str(once), "SPROUTS_MAX_LEGS": "3"}}
        outer = self.command("sbatch", "--parsable", "--array=1", submitter, **options).stdout
        array = self.submit("--sbatch", "--array=1-2", "solve", 21, program=once)
        yield
        self.ended(outer.strip(), "COMPLETED")
        jobs = (self.folder / "jobs").read_text().split()
        self.assertEqual(len(jobs), 2)
        for job in (*jobs, f"{array}_1", f"{array}_2"):
            self.ended(job, "COMPLETED")
            number = self.command("squeue", "-h", "-t", "all", "-j", job, "-o", "%A").stdout.strip()
            self.assertIn("finished in leg 2", self.log(number))

    def plain_sbatch(self):
        # Away from its checkout, the program cannot lead the script to job.sh.
        program = self.script("runs/sprouts", f'exec {SOLVER} "$@"')
        job = self.command("sbatch", "--parsable", "--nodes=2", ROOT / "slurm" / "solve.sbatch", 11,
                           "--db", "runs/x", "--threads", 1,
                           env={**os.environ, "SPROUTS": str(program)}).stdout.strip()
        yield
        self.assertIn("first player wins", self.ended(job, "COMPLETED"))


class Long(SlurmTest):
    def test_a_chain_outlives_a_signal_a_preemption_and_its_time_limit(self):
        for launcher in ("srun", "mpirun"):
            job = self.submit("--nodes", 2, "--time", 1, "--launcher", launcher, "solve", ENDLESS,
                              "--db", launcher, "--memory", "512M")
            self.wait_for_leg(job, 1, launcher)
            self.command("scancel", "--signal=USR1", *["--batch"] * (launcher == "mpirun"), job)
            self.wait_for_leg(job, 2, launcher)
            self.command("scontrol", "requeue", job)
            self.wait_for_leg(job, 3, launcher)
            if launcher == "srun":
                self.wait_for_leg(job, 4, launcher)
            self.command("scancel", job)
            self.assertNotIn("TIME LIMIT", self.ended(job, "CANCELLED"))
            self.sprouts("db", "check", "--db", launcher)

    def test_the_path_in_the_manual(self):
        """docs/cluster.md from the estimate to the verdict, with a start that takes seconds."""
        n, small = 15, ["--memory", "512M", "--model", "blank"]
        self.assertGreater(self.result("estimate", n, "--cores", 3)["high"], 0)
        job = self.submit("--nodes", 3, "--core-hours", 100, "--max-legs", 1, "solve", n, *small,
                          "--expansion-limit", 3000)
        self.assertIn("stops after 1 legs", self.ended(job, "FAILED"))
        status = self.result("status", "--tree")
        self.assertEqual((status["state"], status["workers"]), ("stopped", 3))
        self.assertIn("its own search", self.result("estimate", n)["basis"])

        costliest = status["tree"][1]["position"]
        job = self.submit("--nodes", 3, "--max-legs", 2, "solve", n, *small, "--first", costliest,
                          "--expansion-limit", 1000)
        self.assertEqual(self.ended(job, "FAILED").count(f"trying {costliest} first"), 2)

        self.sprouts("db", "backup", "theirs")
        self.sprouts("split", n, "--parts", 2, "-o", "part")
        for job in [self.submit("--nodes", nodes, "solve", "--list", part, "--db", db, *small)
                    for nodes, part, db in ((2, "part1.txt", "sprouts.db"),
                                            (1, "part2.txt", "theirs"))]:
            self.ended(job, "COMPLETED")
        self.assertGreater(self.result("db", "merge", "theirs")["booked_core_hours"], 0)

        job = self.submit("--nodes", 3, "--shards", 2, "prove", n, "-o", "proof/", *small)
        self.assertRegex(self.ended(job, "COMPLETED"), "(?m)^ACCEPTED")
        self.assertEqual(self.result("lookup", n)["outcome"], "win")
        self.assertEqual(self.result("report")["results"], 1)

    @unittest.skipUnless(SPROUTS.with_name("sprouts-proved").exists(), "scripts/proved has not run")
    def test_the_proved_checker_as_an_array(self):
        job = self.submit("--proved", "--shards", 3, "prove", 12, "--misere", "-o", "proof/")
        self.assertRegex(self.ended(job, "COMPLETED"), "(?ms)^proved: 0.12 misere win$.*^ACCEPTED")
        min((self.folder / "proof" / "segments").rglob("*.*")).unlink()
        job = self.submit("--proved", "--shards", 3, "check", "proof")
        self.assertIn("NOT ACCEPTED", self.ended(job, "FAILED"))

    def test_a_checked_campaign(self):
        log = self.ended(self.submit("--nodes", 3, "campaign", "1..17", "--check", "--json"),
                         "COMPLETED")
        self.assertEqual(log.count('"checked":true'), 17, log)

    def test_legs_stop_in_time_without_squeue(self):
        mute = {"PATH": self.path_with("squeue", "exit 1"), "SPROUTS": str(SPROUTS),
                "SPROUTS_MAX_LEGS": "2"}
        words = ["solve", ENDLESS, "--threads", 1, "--memory", "256M", "--db"]
        jobs = [self.submit("--time", 1, "--launcher", "mpirun", *words, "mpirun", **mute),
                self.command("sbatch", "--parsable", "--time=1", ROOT / "slurm" / "solve.sbatch",
                             *words[1:], "srun", env={**os.environ, **mute}).stdout.strip()]
        for job in jobs:
            log = self.ended(job, "FAILED")
            self.assertIn("stops after 2 legs", log)
            self.assertEqual(log.count("unknown so far"), 2, log)
