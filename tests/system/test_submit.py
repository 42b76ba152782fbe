"""slurm/submit without a cluster: what it would send, and what it refuses."""

import shlex

from mock_programs import MockTest
from programs import ROOT, SPROUTS


class Submit(MockTest):
    def send(self, *words, code=0, program=SPROUTS):
        return self.command(ROOT / "slurm" / "submit", *words, code=code,
                            env={**self.environment, "SPROUTS": str(program)})

    def submit(self, *words, **options):
        return self.send("--dry-run", *words, **options)

    def test_arguments_stay_text(self):
        arguments = ["--position", "0*2.AB|AB.}]!", "--db", "a b; $(touch x) 'y'"]
        run = self.submit("-N4", "--time=2-00:00:00", "-p", "long", "--account", "games", "solve",
                          *arguments)
        words = shlex.split(run.stdout)
        self.assertEqual(words[-5:], [str(ROOT / "slurm" / "solve.sbatch"), *arguments])
        self.assertLessEqual({"--nodes=4", "--time=2-00:00:00", "--partition=long",
                              "--account=games", "--exclusive"}, set(words))
        self.assertEqual(list(self.folder.iterdir()), [self.mocks])

    def test_a_job_that_submits_passes_on_its_settings_but_not_its_identity(self):
        self.environment.update(
            SLURM_JOB_ID="5", SLURM_ARRAY_JOB_ID="4", SLURM_ARRAY_TASK_ID="1", SLURM_CONF="ours",
            SLURM_RESTART_COUNT="2", SLURM_JOB_END_TIME="9", SLURM_MEM_PER_CPU="100")
        self.mock("sbatch", "env | grep ^SLURM_ > passed; echo 8")
        self.send("solve", 9)
        self.assertEqual((self.folder / "passed").read_text(), "SLURM_CONF=ours\n")

    def test_cores_become_threads_unless_the_user_chose(self):
        self.assertRegex(self.submit("-c", 8, "campaign", "1..9").stdout, "1..9 --threads 8 $")
        self.assertRegex(self.submit("-c", 8, "solve", 9, "--threads=2").stdout, "9 --threads=2 $")

    def test_a_list_with_a_cap(self):
        (self.folder / "part").write_text("0*9\n")
        words = shlex.split(self.submit("--core-hours", 0.5, "solve", "--list", "part").stdout)
        self.assertIn("SPROUTS_CORE_HOURS=0.5", words)
        self.assertEqual(words[-2:], ["--list", "part"])
        for bad in (["solve", "--list", "absent"], ["solve", "--list", "-"],
                    ["--core-hours", "0.0", "solve", 9], ["--core-hours", "5,000", "solve", 9],
                    ["--core-hours", 1, "check", "part"], ["solve", 9, "--core-hours", 1]):
            self.submit(*bad, code=2)

    def test_a_check_is_an_array_and_a_verdict(self):
        (self.folder / "proof").touch()
        shards, verdict = self.submit("--shards", 5, "check", "proof").stdout.splitlines()
        self.assertIn("--array=1-5", shards)
        self.assertIn("--dependency=afterany:", verdict)

    def test_the_proved_checker_runs_as_an_array_too(self):
        (self.folder / "proof").touch()
        for program in ("sprouts", "sprouts-check-proved"):
            words = ["--dry-run", "--proved", "check", "proof"]
            self.mock(program, "exit 0")
            run = self.command(ROOT / "slurm" / "submit", *words, code=None,
                               env={**self.environment, "SPROUTS": str(self.mocks / "sprouts")})
            self.assertEqual("scripts/proved builds it" in run.stderr, program == "sprouts")
        self.assertEqual(run.stdout.count("SPROUTS_CHECKER=check-proved"), 2)
        self.assertIn("after its range", self.submit("--proved", "campaign", 9, code=2).stderr)

    def test_prove_chains_the_certificate_and_its_check(self):
        for words in (["-o", "57.proof/"], ["--output=57.proof/"], ["-o57.proof/"]):
            run = self.submit("-N4", "-c8", "--shards", 5, "prove", 57, *words)
            writer, shards, verdict = map(shlex.split, run.stdout.splitlines())
            self.assertLessEqual({"--nodes=4", str(ROOT / "slurm" / "certify.sbatch"), *words},
                                 set(writer))
            self.assertLessEqual({"--array=1-5", "--dependency=afterok:JOB",
                                  "--kill-on-invalid-dep=yes"}, set(shards))
            self.assertEqual(shards[-3:], ["57.proof/", "--threads", "8"])
            self.assertEqual((verdict[-1], run.stderr), ("57.proof/", ""))
        self.mock("scontrol", "echo MaxArraySize = 5")
        for words in (["prove", 57], ["prove", 57, "-o", "-"], ["prove", 57, "-o", "x"]):
            self.send(*words, code=2)
        self.assertEqual(self.calls("sbatch"), [])

    def test_refusals(self):
        for words, cause in ((["--nodes", 0, "solve", 9], "--nodes"), (["--time"], "--time"),
                             (["--time", "1h", "solve", 9], "1h"), (["--fast"], "--fast"),
                             (["--launcher", "ssh", "solve", 9], "ssh"), (["play"], "play"),
                             (["solve"], "solve"), (["check", "mocks"], "mocks")):
            self.assertIn(cause, self.submit(*words, code=2).stderr)

    def test_the_programs_refusals_come_before_the_queue(self):
        for words, cause in ((["solve", 57, "--bogus"], "--bogus"), (["solve", 3, "--db"], "--db"),
                             (["solve", "--position", "abab"], "column"),
                             (["campaign", "9..x"], "9..x"), (["certify", 57], "--output"),
                             (["check", "proof", "--bogus"], "--bogus"),
                             (["check", "--json", "proof"], "certificate first"),
                             (["solve", 57, "--nodes", 8], "come before 'solve'"),
                             (["campaign", 57, "-N8"], "come before 'campaign'"),
                             (["solve", 57, "--dry-run"], "come before 'solve'"),
                             (["check", "proof", "--shards=4"], "come before 'check'")):
            for run in (self.submit, self.send):
                self.assertIn(cause, run(*words, code=2).stderr)
        self.assertIn("--position", self.send("solve", "--help").stdout)
        self.assertEqual(self.calls("sbatch"), [])
        self.assertEqual(list(self.folder.iterdir()), [self.mocks])
        self.submit("solve", 57, "--db", "-cache")

    def test_a_program_that_cannot_run_here_refuses_nothing(self):
        self.mock("sbatch", "echo '12;cluster'")
        for text in ("exit 127", "kill -ILL $$", "echo unknown option --dry-run >&2; exit 2"):
            run = self.send("solve", 57, program=self.mock("sprouts", text))
            self.assertEqual(run.stdout, "12\n")
            self.assertIn("unchecked", run.stderr)

    def test_a_check_may_wait_for_its_certificate(self):
        run = self.submit("--sbatch", "--dependency=afterok:5", "--sbatch", "--array=1-16%2",
                          "check", "proof")
        self.assertIn("no 'proof' yet", run.stderr)
        shards, verdict = map(shlex.split, run.stdout.splitlines())
        self.assertLessEqual({"--dependency=afterok:5", "--array=1-16%2"}, set(shards))
        counts = [word for word in verdict if word.startswith(("--dependency", "--array"))][-1]
        self.assertEqual(counts, "--dependency=afterany:JOB")
        self.assertNotIn("--array=1-16%2", verdict)

    def test_shards_must_fit_the_clusters_arrays(self):
        for config, most in (("MaxArraySize   = 1001", 1000),
                             ("MaxArraySize = 1001\nSchedulerParameters = max_array_tasks=50", 50)):
            self.mock("scontrol", f"echo '{config}'")
            self.submit("--shards", most, "check", "proof")
            self.assertIn(f"hold {most} ",
                          self.submit("--shards", most + 1, "check", "proof", code=2).stderr)
        self.submit("--shards", 5000, "--sbatch", "--clusters=other", "check", "proof")
        self.mock("scontrol", "exit 1")
        self.submit("--shards", 5000, "check", "proof")

    def test_a_check_that_sbatch_refuses_leaves_no_half(self):
        self.send("check", "proof", code=1)
        self.assertEqual(list(self.folder.iterdir()), [self.mocks])
        self.mock("sbatch", 'case "$*" in *--array*) echo 12 ;; *) exit 1 ;; esac')
        self.assertEqual(self.send("check", "proof", code=1).stdout, "")
        self.assertEqual(self.calls("scancel"), ["12"])
