"""MPI over TCP between three hosts. As root, from this folder:

  ./with_hosts python3 -m unittest -v tcp_links
"""

import os
import socket

from programs import CHECKER, ENDLESS, ROOT, SPROUTS, ProgramTest, json_lines, mpirun

ON_THREE_HOSTS = [*mpirun(3), "--host", "10.77.1.1,10.77.1.2,10.77.1.3", SPROUTS]


class Links(ProgramTest):
    def setUp(self):
        self.assertEqual(os.uname().nodename, "host1", "run these tests through with_hosts")
        super().setUp()

    def link(self, state):
        self.command("ip", "-n", "switch", "link", "set", "port3", state)

    def wait_for_host3(self):
        """A mended link fails calls for a moment, and mpirun hangs if its daemon's is one."""
        with socket.create_server(("10.77.1.1", 0)) as server:
            call = ["ip", "netns", "exec", "host3", "bash", "-c",
                    f": > /dev/tcp/10.77.1.1/{server.getsockname()[1]}"]
            self.wait_for(lambda: self.command(*call, code=None).returncode == 0, "host3")

    def test_a_solve_over_tcp(self):
        run = self.command(*ON_THREE_HOSTS, "solve", 21, "--threads", 1, "--json")
        (result,) = json_lines(run.stdout)
        self.assertEqual((result["outcome"], result["workers"]), ("win", 2))

    def test_a_cut_link_ends_the_job_and_the_next_leg_goes_on(self):
        solve = [*ON_THREE_HOSTS, "solve", ENDLESS, "--threads", 1, "--silence-limit", "5s"]
        # As in a job: left alone, mpirun would wait for the lost host long after its ranks.
        process = self.start("bash", "-c", 'source "$0"; supervise "" "$@" > log 2>&1',
                             ROOT / "slurm" / "job.sh", *solve)
        self.wait_for_progress(process)
        self.addCleanup(self.link, "up")
        self.link("down")
        self.assertNotEqual(self.finish(process, None).returncode, 0)
        self.assertIn("silent", (self.folder / "log").read_text())
        saved = self.facts()

        self.link("up")
        self.wait_for_host3()
        process = self.start(*solve)
        self.wait_for_progress(process, saved)
        self.end(process)
        self.command(*ON_THREE_HOSTS, "certify", 17, "--threads", 1, "-o", "proof")
        self.assertIn("win", self.command(CHECKER, "proof").stdout)
