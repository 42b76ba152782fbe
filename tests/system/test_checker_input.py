"""The checker on files as people have them, under limits, and with mistakes in its arguments."""

import gzip
import hashlib
import json
import lzma
import os
import struct

from programs import CHECKER, ROOT, ProgramTest

TEXT = (ROOT / "tests" / "fixtures" / "certificate-1.cert").read_bytes()
HEAD = b"sprouts-certificate 1\nclaim 1 win\n1 1\n"
# More facts than the index holds at the least --memory.
LONG = HEAD + b"1 1\n" * 200_000
WIDE = b"1.2.11.12.111.112.122.222.1111.1112.1122.1212"


def zstd(text, window_log=17):
    """A frame of stored blocks that does not give its size, as when zstd reads from a pipe."""
    frame = b"\x28\xb5\x2f\xfd\x00" + bytes([window_log - 10 << 3])
    for at in range(0, len(text), 1 << 16):
        block = text[at:at + (1 << 16)]
        frame += (len(block) << 3).to_bytes(3, "little") + block
    return frame + b"\x01\x00\x00"


def pzstd(text):
    """Each frame follows a skippable one that holds its size."""
    frames = zstd(text[:100]), zstd(text[100:])
    return b"".join(struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame for frame in frames)


class CheckerTest(ProgramTest):
    def check(self, data, *options, code=0, limits="", **variables):
        (self.folder / "proof").write_bytes(data)
        script = "".join(f"ulimit {limit} && " for limit in limits.split(",") if limit)
        run = self.command("bash", "-c", script + 'exec "$@"', "-", CHECKER, "proof", "--json",
                           "--quiet", *options, code=code, env={**os.environ, **variables})
        self.assertRegex(run.stderr, r"\A[ -~\n]*\Z")
        verdict = json.loads(run.stdout)
        self.assertEqual(verdict.get("exit_code", 0), run.returncode)
        return verdict


class Compression(CheckerTest):
    def test_every_form_has_the_digests_of_the_text(self):
        forms = [TEXT, zstd(TEXT), zstd(TEXT, 31), pzstd(TEXT)]
        for compress in (gzip.compress, lzma.compress):
            forms += [compress(TEXT), compress(TEXT[:100]) + compress(TEXT[100:])]
        for data in forms:
            verdict = self.check(data, "--memory", "64M")
            self.assertEqual(verdict["sha256"], hashlib.sha256(TEXT).hexdigest())

    def test_a_long_text_is_read_to_its_end(self):
        for compress in (zstd, gzip.compress, lzma.compress):
            self.assertEqual(self.check(compress(LONG + b"1 0\n"), code=1)["line"], 200_004)

    def test_a_cut_off_file_is_called_so(self):
        for data in (pzstd(TEXT), gzip.compress(TEXT), lzma.compress(TEXT)):
            for size in (6, 20, len(data) // 2, len(data) - 4, len(data) - 1):
                verdict = self.check(data[:size], code=2)
                self.assertEqual(verdict["error"], "the compressed file is cut off")
                self.assertNotIn("line", verdict)

    def test_damage_is_named_wherever_it_garbles_the_text(self):
        # At level 0 the text is stored, so only the checksum at the far end shows the change.
        stored = gzip.compress(LONG, 0)
        for old, new in ((b"sprouts", b"sprouty"), (b"1 1\n", b"1\xff1\n"), (b"1 1\n", b"1 0\n")):
            verdict = self.check(stored.replace(old, new, 1), code=2)
            self.assertIn("gzip file is damaged", verdict["error"])
        packed = bytearray(lzma.compress(TEXT))
        packed[len(packed) // 2] ^= 1
        self.assertIn("xz file is damaged", self.check(packed, code=2)["error"])
        for compress in (zstd, gzip.compress, lzma.compress):
            verdict = self.check(compress(TEXT) + b"more than a header of junk", code=2)
            self.assertIn("is damaged", verdict["error"])

    def test_another_kind_of_file_is_told_what_is_read(self):
        for data in (b"BZh9\xff\x00", b"\xff" * 100_000, TEXT.decode().encode("utf-16")):
            self.assertIn("zstd, gzip or xz", self.check(data, code=2)["error"])

    def test_a_window_must_fit_the_memory_once_it_is_filled(self):
        data = zstd(TEXT + (b"#" * 999 + b"\n") * 20_000, 31)
        self.assertIn("raise --memory", self.check(data, "--memory", "24M", code=2)["error"])
        self.check(data, "--memory", "128M")
        self.assertIn("out of memory", self.check(data, limits="-v 500000", code=2)["error"])


class Limits(CheckerTest):
    def test_the_memory_and_the_threads_yield_to_every_ulimit(self):
        for limits in ("-v 4000000", "-v 500000", "-v 100000", "-d 500000", "-d 60000",
                       "-v 500000,-S -s 8000", "-v 2000000,-S -s hard"):
            for options in ((), ("--threads", 256), ("--memory", "16G", "--threads", 64)):
                with self.subTest(limits=limits, options=options):
                    self.check(LONG, *options, limits=limits)

    def test_the_default_memory_follows_slurm(self):
        # The index needs the temporary folder only if the memory is small.
        self.check(LONG, TMPDIR="absent", SLURM_MEM_PER_NODE="1000")
        self.check(LONG, TMPDIR="absent", SLURM_MEM_PER_CPU="48", SLURM_CPUS_ON_NODE="20")
        self.check(LONG, TMPDIR="absent", SLURM_MEM_PER_NODE="48", code=74)
        self.check(LONG, TMPDIR="absent", SLURM_MEM_PER_CPU="48", SLURM_CPUS_ON_NODE="", code=74)

    def test_a_missing_or_full_temporary_folder_is_named(self):
        error = self.check(LONG, "--memory", "24M", TMPDIR="absent", code=74)["error"]
        self.assertRegex(error, "temporary folder absent: No such file.*TMPDIR")
        error = self.check(LONG, "--memory", "24M", TMPDIR=".", limits="-f 1", code=74)["error"]
        self.assertRegex(error, r"temporary folder \.: File too large.*TMPDIR")
        self.assertEqual(os.listdir(self.folder), ["proof"])

    def test_one_line_keeps_within_the_memory(self):
        # Past the ulimit, the error would be "out of memory".
        options = {"limits": "-v 90000"}
        verdict = self.check(HEAD + b"lemma 1.2.11.12.111.112.122.222.A = 2A\n", code=2, **options)
        self.assertRegex(verdict["error"], "lemma needs more memory.*--memory")
        self.assertEqual(verdict["line"], 4)
        verdict = self.check(b"sprouts-certificate 1\nclaim ! misere win\n" + WIDE + b" W\n",
                             code=1, **options)
        self.assertEqual(verdict["error"],
                         "no earlier line with fewer lives shows that a child loses")


class Arguments(CheckerTest):
    def test_under_json_a_bad_argument_is_one_object(self):
        for words in (["--json"], ["--bogus", "--json"], ["x", "--json", "--threads", "0"],
                      ["x", "--memory", "1M", "--json"], ["absent", "--json"],
                      ["x", "--json", "--dry-run", '--"\\\n']):
            verdict = json.loads(self.command(CHECKER, *words, code=2).stdout)
            self.assertEqual((verdict["proved"], verdict["exit_code"]), (False, 2))
            self.assertTrue(verdict["error"])
        self.assertEqual(self.command(CHECKER, "--", "--json", code=2).stdout, "")

    def test_a_dry_run_judges_the_arguments_alone(self):
        words = CHECKER, "absent", "--dry-run"
        run = self.command(*words, "--shard", "1/2", "--receipts", "new", "--threads", 4096)
        self.assertEqual((run.stdout, os.listdir(self.folder)), ("", []))
        self.assertIs(json.loads(self.command(*words, "--json").stdout)["proved"], False)
        for mistake in (["--bogus"], ["--shard", "3/2"], ["--memory", "24M", "--threads", 2]):
            self.command(*words, *mistake, code=2)
