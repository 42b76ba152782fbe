"""One leg of a job script, against a mock Slurm and a mock solver, on a clock of the test's own."""

import shutil

from mock_programs import MockTest
from programs import ROOT, STOPPED

# Each sleep takes ten seconds, but only while the launcher is waiting for something to happen.
CLOCK = """
unset SECONDS
SECONDS=0
sleep() {
  if [[ -e waiting ]]; then SECONDS=$((SECONDS + 10)); fi
  ((SECONDS < 2000)) || { builtin kill -KILL $!; exit 99; }
  command sleep 0.002
}
kill() {
  if [[ $1 != -0 ]]; then echo "$1 $SECONDS" >> signals; fi
  if [[ $1 == -USR1 && ! -e deaf ]]; then rm -f waiting; fi
  builtin kill "$@"
}
"""
PROVE = "echo 9 > facts"
STOP = f"{PROVE}; exit {STOPPED}"
STATUS = 'echo "{\\"state\\":\\"stopped\\",\\"live\\":%s,\\"facts\\":$(cat facts)}"'
REQUEUED = ["requeue Incomplete 7"]


def until_asked(first=":"):
    return f"trap '{STOP}' USR1; {first}; touch waiting; while :; do sleep 0.02; done"


class Leg(MockTest):
    def setUp(self):
        super().setUp()
        (self.folder / "clock").write_text(CLOCK)
        self.environment.update(
            BASH_ENV=str(self.folder / "clock"), SLURM_JOB_ID="7", SLURM_JOB_NUM_NODES="2",
            SLURM_JOB_NODELIST="n[1-2]", SPROUTS=str(self.mock("sprouts", STATUS % "true")),
            SPROUTS_SLURM=str(ROOT / "slurm"))
        self.mock("squeue", "echo 10:00")

    def leg(self, launcher, *words, code=0, script="solve", scontrol="", **variables):
        """Runs a copy of a job script, as Slurm does, and returns its log."""
        for name in ("waiting", "signals"):
            (self.folder / name).unlink(missing_ok=True)
        (self.folder / "facts").write_text("5")
        self.mock(variables.get("SPROUTS_LAUNCHER", "srun"), launcher)
        self.mock("scontrol", scontrol)
        copy = shutil.copy(ROOT / "slurm" / f"{script}.sbatch", self.mocks / "slurm_script")
        return self.command(copy, *words or [63], code=code,
                            env={**self.environment, **variables}).stderr

    def signals(self):
        path = self.folder / "signals"
        lines = path.read_text().splitlines() if path.exists() else []
        return [(name, int(second)) for name, second in map(str.split, lines)]

    def test_a_solver_that_overstays_is_asked_to_stop_and_then_killed(self):
        self.mock("squeue", '[ -n "$SQUEUE_PARTITION$SQUEUE_USERS$SLURM_CLUSTERS" ] || echo 10:00')
        self.leg(until_asked(), SQUEUE_PARTITION="a", SQUEUE_USERS="b", SLURM_CLUSTERS="c")
        self.assertEqual(self.signals(), [("-USR1", 570)])
        self.assertEqual(self.calls("scontrol"), REQUEUED)
        (self.folder / "deaf").touch()
        self.leg(until_asked(f"trap '' USR1; {PROVE}"))
        self.assertEqual(self.signals()[-1], ("-KILL", 590))
        self.assertEqual(self.calls("scontrol"), REQUEUED)

    def test_without_squeue_the_leg_stops_at_slurms_warning(self):
        for launcher, squeue in (("srun", "exit 1"), ("mpirun", ""), ("srun", "echo INVALID")):
            self.mock("squeue", squeue)
            log = self.leg(until_asked("kill -URG $PPID"), SPROUTS_LAUNCHER=launcher)
            self.assertIn("does not tell the time left", log)
            self.assertEqual([name for name, _ in self.signals()], ["-USR1"])
            self.assertEqual(self.calls("scontrol"), REQUEUED)
        for script in ("solve", "certify", "campaign"):
            self.assertIn("\n#SBATCH --signal=B:URG@120\n",
                          (ROOT / "slurm" / f"{script}.sbatch").read_text())

    def test_new_lines_of_a_certificate_count_as_progress(self):
        draft = "sprouts.db/certifying/x"
        write = f"mkdir -p {draft}; echo 1 > {draft}/checkpoint; exit {STOPPED}"
        self.leg(write, script="certify")
        self.assertEqual(self.calls("scontrol"), REQUEUED)
        self.assertIn("no new fact", self.leg(write, script="certify", code=STOPPED))

    def test_squeue_is_asked_again(self):
        self.mock("squeue", "[ -e waiting ] && echo 10:00")
        self.leg(until_asked())
        self.assertEqual(self.signals(), [("-USR1", 60 + 570)])

    def test_the_warning_does_not_cut_a_short_job_shorter(self):
        self.mock("squeue", "echo 2:00")
        self.leg(until_asked("kill -URG $PPID"))
        self.assertEqual(self.signals(), [("-USR1", 120)])

    def test_a_signal_for_the_script_reaches_the_solver(self):
        self.mock("squeue", "echo UNLIMITED")
        for name in ("USR1", "USR2", "URG"):
            self.assertIn("requeueing", self.leg(until_asked(f"kill -{name} $PPID")))

    def test_a_failing_status_does_not_end_the_chain(self):
        for fails, launcher in (("true", STOP), ("grep -q 9 facts", f"{PROVE}; exit 143"),
                                ("grep -q 5 facts", "echo 0 > facts; exit 143")):
            self.mock("sprouts", f"{fails} && exit 74; {STATUS % 'false'}")
            self.assertIn("uncounted", self.leg(launcher))
            self.assertEqual(self.calls("scontrol"), REQUEUED)

    def test_a_crash_without_progress_gets_one_more_try(self):
        self.assertIn("requeueing", self.leg("exit 139"))
        self.assertIn("no new fact", self.leg("exit 139", code=139, SLURM_RESTART_COUNT="1"))
        self.assertIn("requeueing", self.leg("exit 139", SLURM_RESTART_COUNT="5"))

    def test_what_ends_a_chain(self):
        self.assertIn("no new fact", self.leg("exit 75", code=75))
        self.assertIn("failed with exit code 74", self.leg(f"{PROVE}; exit 74", code=74))
        self.assertIn("after 3 legs",
                      self.leg(STOP, code=75, SPROUTS_MAX_LEGS="3", SLURM_RESTART_COUNT="2"))
        self.mock("sprouts", "exit 127")
        self.assertIn("status fails too", self.leg("exit 127", code=127))
        self.assertEqual(self.calls("scontrol"), [])

    def test_a_chain_stops_when_it_has_spent_its_core_hours(self):
        # Twelve cores spend 2.5 hours in 750 s: one whole leg of 570 s, and 180 s of the next.
        capped = {"SPROUTS_CORE_HOURS": "2.5", "SLURM_JOB_CPUS_PER_NODE": "4(x2),4"}
        self.leg(until_asked(), **capped)
        self.assertEqual((self.signals(), self.calls("scontrol")), ([("-USR1", 570)], REQUEUED))
        log = self.leg(until_asked(), code=STOPPED, SLURM_RESTART_COUNT="1", **capped)
        self.assertIn("spent its 2.5 core-hours", log)
        self.assertEqual((self.signals(), self.calls("scontrol")), ([("-USR1", 180)], []))
        self.leg(STOP, code=STOPPED, SLURM_RESTART_COUNT="2", **capped)
        self.assertEqual(self.calls("srun"), [])
        self.assertIn("cannot count", self.leg(STOP, code=2, SPROUTS_CORE_HOURS="many"))

    def test_requeueing_outlasts_a_busy_controller_but_not_a_ban(self):
        self.leg(STOP, scontrol='[ "$(wc -l < "$0.calls")" -gt 3 ]')
        self.assertEqual(self.calls("scontrol"), REQUEUED * 4)
        ban = "echo Requested operation is presently disabled for job 7 >&2; exit 1"
        self.assertIn("not requeued", self.leg(STOP, scontrol=ban, code=75))
        self.assertEqual(self.calls("scontrol"), REQUEUED)

    def test_a_task_of_an_array_requeues_only_itself(self):
        self.leg(STOP, SLURM_ARRAY_JOB_ID="7", SLURM_ARRAY_TASK_ID="3")
        self.assertEqual(self.calls("scontrol"), ["requeue Incomplete 7_3"])

    def test_the_array_and_the_restarts_of_the_submitter_are_not_this_jobs(self):
        self.mock("squeue", 'case "$*" in *"7 -O RestartCnt") echo "0    ";; *) echo 10:00;; esac')
        log = self.leg(f'echo "count $SLURM_RESTART_COUNT" >&2; {STOP}', SLURM_ARRAY_JOB_ID="4",
                       SLURM_ARRAY_TASK_ID="3", SLURM_RESTART_COUNT="5", SPROUTS_MAX_LEGS="2")
        self.assertIn("leg 1 starts", log)
        self.assertIn("count 0", log)
        self.assertEqual(self.calls("scontrol"), REQUEUED)

    def test_a_launcher_that_starts_no_master_is_ended(self):
        self.mock("squeue", "echo 1-00:00:00")
        self.mock("sprouts", STATUS % "false")
        self.assertIn("hangs before the master", self.leg(until_asked(), code=137))
        self.assertEqual(self.signals(), [("-KILL", 600)])

    def test_a_launcher_is_not_ended_on_a_doubt(self):
        self.mock("squeue", "echo 12:00")
        for status in ("exit 74", STATUS % "true",
                       f'[ -e waiting ] && wc -l < "$0.calls" > facts; {STATUS % "false"}'):
            self.mock("sprouts", status)
            self.leg(until_asked())
            self.assertEqual(self.signals(), [("-USR1", 690)])

    def test_plain_sbatch_finds_the_other_scripts(self):
        del self.environment["SPROUTS_SLURM"]
        folder = shutil.copytree(ROOT / "slurm", self.folder / "my scripts")
        words = ["63", "--db", "runs/x [y]"]
        for script, tail in (("solve", words), ("certify", []), ("campaign", words)):
            command = " ".join([f"{folder}/{script}.sbatch", *tail])
            log = self.leg("", *words, script=script, scontrol=f"echo '   Command={command}'")
            self.assertIn("finished", log)
            self.assertTrue(self.calls("srun")[0].endswith(" ".join([script, *words])))

        # Without an answer, they are where the program is installed. A stranger is not read.
        (self.folder / "job.sh").write_text("exit 0")
        self.assertIn("SPROUTS_SLURM", self.leg("", scontrol="exit 1", code=2))
        shutil.copytree(folder, self.folder / "share" / "sprouts" / "slurm")
        for script in ("solve", "certify", "campaign"):
            self.assertIn("finished", self.leg("", script=script, scontrol="exit 1"))

    def test_a_check_says_that_its_certificate_is_missing(self):
        for role in ("shard", "verdict"):
            run = self.command(ROOT / "slurm" / "check.sbatch", role, "receipts", 2, "proof",
                               code=1, env=self.environment)
            self.assertIn("NOT ACCEPTED: proof does not exist", run.stdout)
