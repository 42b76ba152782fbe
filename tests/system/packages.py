"""The packages, unpacked far from the checkout. From this folder, on Debian:

  python3 -m unittest -v packages
"""

import os

from programs import BUILD, ROOT, ProgramTest, mpirun


class Packages(ProgramTest):
    def package(self, generator, pattern):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator,
                     "-B", self.folder / "made")
        (file,) = (self.folder / "made").glob(pattern)
        return file

    def test_the_archive(self):
        self.command("tar", "-xf", self.package("TGZ", "*.tar.gz"), "--strip-components=1")
        self.try_installation(self.folder)

    def test_the_debian_package(self):
        file = self.package("DEB", "*.deb")
        self.assertIn("librocksdb", self.command("dpkg-deb", "--field", file, "Depends").stdout)
        self.command("dpkg-deb", "--extract", file, ".")
        self.try_installation(self.folder / "usr")

    def try_installation(self, prefix):
        environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}

        def run(*words):
            return self.command(*words, env=environment).stdout

        self.assertIn('"checked":true', run("sprouts", "campaign", 11, "--check", "--json"))
        self.assertIn('"loss"', run(*mpirun(3), "sprouts", "solve", 12, "--json"))
        self.assertNotIn(str(ROOT), run("ldd", prefix / "bin" / "sprouts"))
        submitted = run("sprouts-submit", "--dry-run", "solve", 63).replace("\\", "")
        self.assertIn(f"SPROUTS={prefix}/bin/sprouts ", submitted)
        self.assertIn(f"{prefix}/share/sprouts/slurm/solve.sbatch", submitted)

        for page, word in (("sprouts", "campaign"), ("sprouts-solve", "--position"),
                           ("sprouts-db-export", "--hints"), ("sprouts-check", "--shard"),
                           ("sprouts-submit", "--dry-run")):
            text = (prefix / "share" / "man" / "man1" / f"{page}.1").read_text()
            self.assertIn(word, text.replace("\\-", "-"))

        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_sprouts "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
        completion = prefix / "share" / "bash-completion" / "completions" / "sprouts"
        for typed, offered in (("sprouts so", "solve"), ("sprouts db export --hi", "--hints"),
                               ("sprouts-submit solve --pos", "--position")):
            self.assertEqual(run("bash", "-c", script, completion, *typed.split()), offered + "\n")


class Stranger(ProgramTest):
    def test_a_bundle_is_checked_by_its_own_readme_alone(self):
        self.sprouts("campaign", "9..11", "--misere", "--check")
        self.sprouts("bundle", "9..11", "--misere", "-o", "a bundle/")
        text = (self.folder / "a bundle" / "README.md").read_text()
        # Those that need neither root nor Lean.
        lines = [line for line in text.splitlines()
                 if line.startswith("    ") and "apt-get" not in line and "proved" not in line]
        run = self.command("sh", "-ec", "\n".join(["cd 'a bundle'", *lines]),
                           env={"PATH": "/usr/bin:/bin", "TMPDIR": self.folder, "CXXFLAGS": "-O0"})
        self.assertEqual([line for line in run.stdout.splitlines() if line.startswith("proved")],
                         [f"proved: 0*{n} misere {outcome}" for n, outcome in
                          ((9, "loss"), (10, "win"), (11, "win"), (9, "loss"))])
