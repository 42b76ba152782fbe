"""The worker ranks of one host search as one worker, with the cores and the memory of all."""

import os
import signal
from pathlib import Path

from programs import ENDLESS, SPROUTS, STOPPED, ProgramTest, json_lines, mpirun

SOLVE = (SPROUTS, "solve", ENDLESS, "--threads", 1, "--json")


def after(shell_text, *words):
    """One more rank for mpirun, which first runs the text."""
    return [":", "-np", 1, "sh", "-c", f'{shell_text}; exec "$0" "$@"', *words]


class SharedTable(ProgramTest):
    def start_with_a_known_lender(self):
        process = self.start(*mpirun(2), *SOLVE, *after("echo $$ > pid", *SOLVE))
        self.wait_for_progress(process)
        return process, int((self.folder / "pid").read_text())

    def test_one_worker_has_the_threads_of_all(self):
        process = self.start(*mpirun(4), SPROUTS, "solve", ENDLESS, "--threads", 2)
        self.wait_for_progress(process)
        self.wait_for(lambda: self.result("status")["threads"] == 6, "six threads")
        process.send_signal(signal.SIGUSR1)
        self.assertNotIn("share", self.finish(process, STOPPED).stderr)

    def test_results_and_certificates_are_those_of_one_process(self):
        run = self.command(*mpirun(4), SPROUTS, "campaign", "20..22", "--check", "--json")
        self.assertEqual([row["outcome"] for row in json_lines(run.stdout)], ["loss", "win", "win"])
        run = self.command(*mpirun(4), SPROUTS, "solve", 23, "--json")
        self.assertEqual([(row["outcome"], row["workers"]) for row in json_lines(run.stdout)],
                         [("win", 1)])

    def test_the_least_memory_of_each_is_enough_for_all(self):
        self.command(*mpirun(9), SPROUTS, "solve", 11, "--threads", 1, "--memory", "80M")

    def test_a_signal_to_a_rank_that_lends_stops_the_run(self):
        process, lender = self.start_with_a_known_lender()
        os.kill(lender, signal.SIGUSR1)
        self.assertIn("USR1", json_lines(self.finish(process, STOPPED).stdout)[0]["reason"])

    def test_a_killed_rank_loses_nothing_and_leaves_no_shared_memory(self):
        process, lender = self.start_with_a_known_lender()
        maps = Path(f"/proc/{lender}/maps").read_text().splitlines()
        shared = {Path(line.split()[5]) for line in maps if " /dev/shm/" in line}
        shown = self.facts()
        os.kill(lender, signal.SIGKILL)
        self.assertNotEqual(self.finish(process, None).returncode, 0)
        self.sprouts("db", "check")
        self.assertGreaterEqual(self.facts(), shown)
        self.assertEqual([file for file in shared if file.exists()], [])

    def test_ranks_that_cannot_share_say_so_and_go_on(self):
        solve = (SPROUTS, "solve", 22, "--threads", 1, "--memory", "200M", "--json")
        limited = after("ulimit -v 4000000", *solve)
        run = self.command(*mpirun(1), *solve, *limited, *limited)
        self.assertEqual([(row["outcome"], row["workers"]) for row in json_lines(run.stdout)],
                         [("win", 2)])
        self.assertIn("cannot share one table", run.stderr)
