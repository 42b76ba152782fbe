"""`equiv`, `study` and surfaces from the command line: JSON keys, exit codes and refusals."""

from programs import STOPPED, ProgramTest


class Equiv(ProgramTest):
    def test_a_proof_names_its_kind(self):
        self.assertEqual(self.result("equiv", "2AB", "aAaB")["proof"], "same-tree")
        for play in ([], ["--misere"]):
            result = self.result("equiv", "2.A", "0.A", *play)
            self.assertEqual((result["verdict"], result["proof"]),
                             ("equivalent", "reversible-moves"))

    def test_a_counterexample_can_be_checked(self):
        result = self.result("equiv", "2.2.2A", "2.2.2.2.2A", code=1)
        self.assertEqual(result["verdict"], "different")
        self.assertNotEqual(result["left_nimber"], result["right_nimber"])
        self.assertEqual(list(self.folder.iterdir()), [])
        for side in ("left", "right"):
            solved = self.result("solve", "--position", result[f"{side}_position"], "--nimber")
            self.assertEqual(solved["nimber"], result[f"{side}_nimber"])

    def test_misere_asks_more(self):
        self.sprouts("equiv", "0*2", "!")
        result = self.result("equiv", "0*2", "!", "--misere", code=1)
        self.assertEqual((result["left_outcome"], result["right_outcome"]), ("loss", "win"))

    def test_sampling_proves_nothing(self):
        result = self.result("equiv", "2.2.2.2A", "2.2.2.2.2.2A", "--samples", 1, code=3)
        self.assertEqual(result["verdict"], "undecided")


class Study(ProgramTest):
    def test_exact_figures(self):
        self.assertEqual(self.result("study", "lengths", 3)["lengths"], [6, 7, 8])
        self.assertEqual(self.result("study", "trees", 4)["trees"], 713)
        census = self.result("study", "nimbers", 3)
        self.assertEqual(census["lands"], sum(sum(row["counts"]) for row in census["by_lives"]))
        self.assertEqual(census["nimbers"][0]["lives"], 3)

    def test_census_of_a_store(self):
        self.sprouts("solve", 11, "--db", "db")
        census = self.result("study", "nimbers", "--db", "db")
        self.assertEqual(census["lands"], self.facts("db"))
        for row in census["nimbers"]:
            self.assertEqual(self.sprouts("nimbers", stdin=row["smallest"]).stdout.split()[-1],
                             str(row["nimber"]))

    def test_samples_follow_their_seed(self):
        first, again, other = (self.result("study", "random", 8, "--seed", s) for s in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first["lengths"], other["lengths"])
        self.assertEqual(sum(first["lengths"]["counts"].values()), first["games"])

    def test_brussels(self):
        result = self.result("study", "brussels", 20, "--games", 50)
        self.assertEqual(result["lengths"]["counts"], {"98": 50})
        self.assertEqual(result["regions"]["counts"], {"80": 50})
        torus = self.result("study", "brussels", 2, "--genus", 1)
        self.assertEqual(set(torus["lengths"]["counts"]), {"8", "10"})
        stars = self.result("study", "brussels", 4, "--arms", 3, "--rule", "star")
        self.assertEqual(stars["games_as_formula"], 0)

    def test_limits_stop_the_work(self):
        self.sprouts("study", "trees", 7, "--time-limit", "1s", code=STOPPED)
        result = self.result("study", "random", 99, "--games", 10**9, "--time-limit", "1s",
                             code=STOPPED)
        self.assertLess(result["games"], 10**9)
        self.assertIn("--memory", self.sprouts("study", "trees", 7, "--memory", "32M",
                                               code=2).stderr)

    def test_refusals_name_the_cause(self):
        for words, cause in [
            ("study trees 8", "7 spots"),
            ("study lengths 6 --surface torus", "handles"),
            ("study nimbers", "--db"),
            ("study random 256", "255"),
            ("study random 3 --surface torus", "plane"),
            ("study brussels 3 --arms 5 --rule star", "never ends"),
            ("equiv 0*7 2", "18"),
            ("equiv 2A 1a", "second position: line 1, column 2"),
        ]:
            self.assertIn(cause, self.sprouts(*words.split(), code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


class Surfaces(ProgramTest):
    def test_a_crosscap_changes_the_winner_of_two_spots(self):
        for surface, outcome in [("torus", "loss"), ("projective", "win"), ("klein", "win")]:
            self.assertEqual(self.result("solve", 2, "--surface", surface)["outcome"], outcome)

    def test_every_listed_child_reads_back(self):
        children = self.sprouts("moves", "0*3@-2").stdout
        self.assertIn("@0", children)
        values = self.sprouts("nimbers", stdin=children).stdout.splitlines()
        self.assertEqual([line.split("\t")[0] for line in values], children.splitlines())

    def test_refusals_change_nothing(self):
        for words, cause in [("solve 3 --surface torus --misere", "plane only"),
                             ("campaign 1..3 --surface torus --misere", "plane only"),
                             ("solve 0*255@-255", "size limit"),
                             ("campaign 1..99 --surface 9", "size limit"),
                             ("nimbers --misere --db db", "line 2")]:
            self.assertIn(cause, self.sprouts(*words.split(), stdin="0\n0@1\n", code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
