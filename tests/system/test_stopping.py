"""Runs that are stopped, killed, starved or locked out lose nothing."""

import os
import resource
import signal
import subprocess

from programs import ENDLESS, PATIENCE, SPROUTS, STOPPED, ProgramTest, json_lines, mpirun


class Stopping(ProgramTest):
    def start_endless(self, *launcher):
        before = self.facts()
        process = self.start(*launcher, SPROUTS, "solve", ENDLESS, "--threads", 1, "--json")
        self.wait_for_progress(process, before)
        return process

    def test_each_signal_saves_and_stops_however_often_it_comes(self):
        for number in (signal.SIGUSR1, signal.SIGTERM, signal.SIGINT, signal.SIGHUP,
                       signal.SIGUSR2):
            with self.subTest(signal=number.name):
                process = self.start_endless()
                for _ in range(3):
                    process.send_signal(number)
                (result,) = json_lines(self.finish(process, STOPPED).stdout)
                self.assertEqual(result["outcome"], "unknown")
                self.assertIn(number.name[3:], result["reason"])
                status = self.result("status")
                self.assertEqual((status["facts"], status["reason"]),
                                 (result["facts"], result["reason"]))
                self.assertIn("checkpoint_age_seconds", status)

    def test_a_signal_that_was_ignored_stays_ignored(self):
        process = self.start_endless("nohup")
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGTERM)
        self.assertIn("TERM", json_lines(self.finish(process, STOPPED).stdout)[0]["reason"])

    def test_a_soft_or_hard_limit_on_cpu_time(self):
        for hard in (100, 2):
            result = self.result(
                "solve", ENDLESS, "--db", hard, code=STOPPED,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (2, hard)))
            self.assertIn("CPU time", result["reason"])
            self.assertIn("checkpoint_age_seconds", self.result("status", "--db", hard))

    def test_a_closed_pipe(self):
        self.sprouts("solve", 11)
        for words in (["solve", ENDLESS], ["campaign", f"1..{ENDLESS}"], ["db", "export", "-"]):
            reader, writer = os.pipe()
            os.close(reader)
            run = subprocess.run([SPROUTS, *map(str, words)], cwd=self.folder,
                                 stdout=writer, stderr=writer, timeout=PATIENCE)
            os.close(writer)
            self.assertEqual(run.returncode, STOPPED, words)
            if words[0] == "solve":
                self.assertIn("PIPE", self.result("status")["reason"])

    def test_usr1_through_mpirun(self):
        process = self.start_endless(*mpirun(3))
        process.send_signal(signal.SIGUSR1)
        self.assertIn('"unknown"', self.finish(process, STOPPED).stdout)

    def test_a_frozen_worker_misses_facts_and_holds_up_no_other(self):
        # Not a start, whose stepping stones would wait for the frozen worker's lease.
        solve = (SPROUTS, "solve", "--position", "0*60.2", "--threads", 1, "--json",
                 "--no-shared-table")
        process = self.start(*mpirun(3), *solve,
                             ":", "-np", 1, "sh", "-c", 'echo $$ > pid; exec "$0" "$@"', *solve)
        self.wait_for_progress(process)
        worker = int((self.folder / "pid").read_text())
        os.kill(worker, signal.SIGSTOP)
        try:
            self.wait_for_progress(process, self.facts() + 100)
        finally:
            os.kill(worker, signal.SIGCONT)
        process.send_signal(signal.SIGUSR1)
        run = self.finish(process, STOPPED)
        self.assertGreater(json_lines(run.stdout)[0]["counters"]["facts_dropped"], 0)
        self.assertNotIn("does not answer", run.stderr)

    def test_time_limit(self):
        for limit in ("1s", "0-00:00:01"):
            result = self.result("solve", ENDLESS, "--time-limit", limit, code=STOPPED)
            self.assertEqual(result["outcome"], "unknown")

    def test_legs_of_different_shapes_finish_one_solve(self):
        whole = self.result("solve", 21, "--threads", 1, "--db", "whole")["expansions"]
        for ranks in (0, 3):
            self.sprouts("solve", 21, "--threads", 1, "--expansion-limit", whole // 20,
                         ranks=ranks, code=STOPPED)
        self.assertEqual(self.result("solve", 21, "--threads", 2)["outcome"], "win")

    def test_kill_keeps_what_status_has_shown(self):
        process = self.start_endless()
        shown = self.facts()
        process.kill()
        self.finish(process, -signal.SIGKILL)
        self.sprouts("db", "check")
        self.assertIn("killed", self.result("status")["reason"])
        self.assertGreaterEqual(self.facts(), shown)
        self.assertEqual(self.result("solve", 11)["outcome"], "win")

    def test_a_second_writer_is_refused_and_the_first_goes_on(self):
        process = self.start_endless()
        self.assertIn("sprouts.db", self.sprouts("solve", 5, code=74).stderr)
        self.wait_for_progress(process, self.facts())
        process.terminate()
        self.finish(process, STOPPED)

    def test_a_store_that_cannot_be_created(self):
        (self.folder / "file").touch()
        run = self.sprouts("solve", 5, "--db", "file/db", code=74)
        self.assertIn("file/db", run.stderr)

    def test_a_disk_that_fills_up(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        before = self.result("solve", 11)["facts"]
        self.sprouts("solve", ENDLESS, code=74, preexec_fn=limit_file_size)
        self.assertEqual(self.result("solve", 11)["expansions"], 0)
        self.assertGreaterEqual(self.facts(), before)
