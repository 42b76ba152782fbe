"""The job scripts on a real Slurm. As root, from this folder:

  ./with_slurm python3 -m unittest -v slurm_chains.Short    about a minute
  ./with_slurm python3 -m unittest -v slurm_chains          also waits for real time limits
"""

import os
import re
import shlex

from programs import ENDLESS, ROOT, SPROUTS, ProgramTest


class SlurmTest(ProgramTest):
    def submit(self, *words, program=SPROUTS):
        run = self.command(ROOT / "slurm" / "submit", "--cores", 1, "--time", 20, *words,
                           env={**os.environ, "SPROUTS": str(program)})
        job = run.stdout.strip()
        self.addCleanup(self.command, "scancel", job, code=None)
        return job

    def script(self, text):
        path = self.folder / "script"
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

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
    def test_interrupted_solves_finish_and_their_certificates_are_accepted(self):
        # The first two legs stop after a set amount of work, however fast the machine is.
        twice = self.script(
            'if [ "$1" = solve ] && [ "${SLURM_RESTART_COUNT:-0}" -lt 2 ]; then\n'
            '  set -- "$@" --expansion-limit 5000\n'
            f'fi\nexec {shlex.quote(str(SPROUTS))} "$@"')
        jobs = {launcher: self.submit("--nodes", 3, "--launcher", launcher, "solve", "--position",
                                      "0*21.}]!", "--db", f"by {launcher}", "--json", program=twice)
                for launcher in ("srun", "mpirun")}
        for launcher, job in jobs.items():
            log = self.ended(job, "COMPLETED")
            self.assertIn("finished in leg 3", log)
            self.assertIn('"outcome":"win"', log)
            self.assertEqual(self.result("status", "--db", f"by {launcher}")["workers"], 3)
            self.ended(self.submit("certify", 21, "-o", launcher, "--db", f"by {launcher}"),
                       "COMPLETED")
            verdict = self.ended(self.submit("--shards", 3, "check", launcher), "COMPLETED")
            self.assertRegex(verdict, "(?m)^ACCEPTED")

    def test_a_chain_stops_on_an_error(self):
        log = self.ended(self.submit("--nodes", 3, "solve", "--position", "ab|ab*"), "FAILED")
        self.assertIn("column", log)
        self.assertNotIn("requeueing", log)

    def test_a_chain_stops_without_progress(self):
        idler = self.script("exit 75")
        self.assertIn("no new fact", self.ended(self.submit("solve", 5, program=idler), "FAILED"))

    def test_a_chain_stops_at_its_last_leg(self):
        job = self.submit("--max-legs", 1, "solve", ENDLESS, "--expansion-limit", 20000)
        self.assertIn("stops after 1 legs", self.ended(job, "FAILED"))

    def test_a_cut_certificate_is_not_accepted(self):
        self.sprouts("certify", 11, "-o", "proof")
        lines = (self.folder / "proof").read_text().splitlines(keepends=True)
        (self.folder / "proof").write_text("".join(lines[:len(lines) // 2]))
        verdict = self.ended(self.submit("--shards", 2, "check", "proof"), "FAILED")
        self.assertIn("NOT ACCEPTED", verdict)


class Long(SlurmTest):
    def test_a_chain_outlives_a_signal_a_preemption_and_its_time_limit(self):
        for launcher in ("srun", "mpirun"):
            job = self.submit("--nodes", 2, "--time", 1, "--launcher", launcher, "solve", ENDLESS,
                              "--db", launcher, "--memory", "512M")
            self.wait_for_leg(job, 1, launcher)
            if launcher == "srun":
                self.command("scancel", "--signal=USR1", job)
            self.wait_for_leg(job, 2, launcher)
            self.command("scontrol", "requeue", job)
            self.wait_for_leg(job, 3, launcher)
            if launcher == "srun":
                self.wait_for_leg(job, 4, launcher)
            self.command("scancel", job)
            self.assertNotIn("TIME LIMIT", self.ended(job, "CANCELLED"))
            self.sprouts("db", "check", "--db", launcher)

    def test_a_checked_campaign(self):
        log = self.ended(self.submit("--nodes", 3, "campaign", "1..17", "--check", "--json"),
                         "COMPLETED")
        self.assertEqual(log.count('"checked":true'), 17, log)

    def test_a_job_script_sent_with_plain_sbatch(self):
        job = self.command("sbatch", "--parsable", "--nodes=2", ROOT / "slurm" / "solve.sbatch", 11,
                           env={**os.environ, "SPROUTS": str(SPROUTS)}).stdout.strip()
        self.assertIn("first player wins", self.ended(job, "COMPLETED"))
