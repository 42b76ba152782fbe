"""The built programs as a user meets them: a command line in, text and an exit code out."""

import csv
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPROUTS_BUILD", ROOT / "build")).resolve()
SPROUTS = BUILD / "bin" / "sprouts"
CHECKER = BUILD / "bin" / "sprouts-check"
MPIRUN = os.environ.get("SPROUTS_MPIRUN", "mpirun")
STOPPED = 75
# Far beyond any test, so a run on it ends only when it is stopped.
ENDLESS = 123
# Only a hang reaches this many seconds: no test judges speed.
PATIENCE = 300

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


def published(n):
    """Lemoine and Viennot found this pattern to hold for every n up to 44."""
    assert 1 <= n <= 44
    return "win" if n % 6 >= 3 else "loss"


def mpirun(ranks):
    return [MPIRUN, "-np", ranks, "--oversubscribe", "--bind-to", "none"]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class ProgramTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sprouts test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *words, **options):
        """Starts a command. If it outlives the test, it is ended."""
        process = subprocess.Popen(
            [str(word) for word in words], cwd=self.folder, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        if process.poll() is None:
            # A launcher needs the chance to take its ranks with it.
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
        with process:
            pass

    def finish(self, process, code=0, stdin=None):
        """Waits for a command and checks its exit code, unless `code` is None."""
        data = stdin.encode() if isinstance(stdin, str) else stdin
        output, errors = (text.decode(errors="replace")
                          for text in process.communicate(data, PATIENCE))
        if code is not None:
            self.assertEqual(process.returncode, code, f"{process.args}\n{output}\n{errors}")
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def command(self, *words, code=0, stdin=None, **options):
        return self.finish(self.start(*words, **options), code, stdin)

    def sprouts(self, *words, ranks=0, **options):
        """Each of the ranks is a worker of its own, as if on its own host."""
        launch = [*mpirun(ranks), SPROUTS, "--no-shared-table"] if ranks else [SPROUTS]
        return self.command(*launch, *words, **options)

    def result(self, *words, **options):
        """The one JSON object that a command prints."""
        (result,) = json_lines(self.sprouts(*words, "--json", **options).stdout)
        return result

    def peak(self, *words, code):
        """Runs sprouts, and returns its standard error and the most megabytes that it held."""
        process = self.start("sh", "-c", 'exec "$0" "$@" > /dev/null', SPROUTS, *words)
        errors = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, code, errors)
        return errors, usage.ru_maxrss / 1024

    def facts(self, db="sprouts.db"):
        """The facts in a store that may be live, or not there yet."""
        run = self.sprouts("status", "--json", "--db", db, code=None)
        return json.loads(run.stdout)["facts"] if run.returncode == 0 else 0

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.1)

    def wait_for_progress(self, process, beyond=0):
        self.wait_for(lambda: process.poll() is not None or self.facts() > beyond, "new facts")
        if process.poll() is not None:
            self.fail(f"the run ended early: {self.finish(process, None)}")

    def shared_file(self, name):
        path = ROOT.parent / "shared" / "data" / name
        if not path.exists():
            self.skipTest(f"{path} is absent")
        return path

    def shared_table(self, name):
        lines = self.shared_file(name).read_text().removeprefix("# ").splitlines()
        return list(csv.DictReader(lines, delimiter="\t"))
