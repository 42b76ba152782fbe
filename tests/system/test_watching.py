"""Looking at a store while its run goes on, and between its legs."""

from programs import ENDLESS, SPROUTS, STOPPED, ProgramTest, json_lines


class Watching(ProgramTest):
    def lines(self, *words, **options):
        return json_lines(self.sprouts(*words, "--json", **options).stdout)

    def test_beside_a_live_run(self):
        self.sprouts("lookup", 3, code=2)
        won = self.result("solve", 11, "--threads", 1)
        values = self.sprouts("moves", "0*3", "--values", "--db", "sprouts.db").stdout
        self.sprouts("nimbers", "--db", "sprouts.db", stdin=self.sprouts("moves", "0*3").stdout)
        known = self.facts()
        run = self.start(SPROUTS, "solve", ENDLESS, "--threads", 1)
        self.wait_for_progress(run, known)

        eleven, reply, endless = self.lines("lookup", 11, won["winning_move"], f"0*{ENDLESS}")
        self.assertEqual((eleven["position"], eleven["outcome"]), ("0*11", "win"))
        self.assertEqual((reply["outcome"], reply["nimber"]), ("loss", 0))
        self.assertEqual(endless["outcome"], "unknown")
        self.assertIn("reason", endless)
        self.assertEqual(self.sprouts("lookup", 11, "--misere").stdout, "0*11\tunknown\n")
        self.assertEqual(self.sprouts("lookup", 11, "abab", code=2).stdout, "")

        self.assertEqual(self.sprouts("moves", "0*3", "--values", "--db", "sprouts.db").stdout,
                         values)
        moves = self.lines("moves", "0*11", "--values", "--db", "sprouts.db")
        self.assertIn(won["winning_move"], [m["position"] for m in moves if m.get("winning")])
        self.assertIn("\t?\n", self.sprouts("moves", "0*99", "--values", "--db=sprouts.db").stdout)
        status = self.result("status")
        self.assertEqual((status["target"], status["state"]), (f"0*{ENDLESS}", "running"))
        self.wait_for(lambda: len(self.result("status", "--tree")["tree"]) > 1, "the live tree")
        solved = self.result("status", 11, "--tree")
        self.assertEqual((solved["state"], solved["tree"][0]["outcome"]), ("solved", "win"))

    def test_steering_lasts_across_legs_and_shows_in_the_tree(self):
        def leg(*words, **options):
            # Not a start, whose stepping stones would take the expansions.
            self.sprouts("solve", "--position", "0*60.2", "--threads", 1, "--expansion-limit", 2500,
                         *words, code=STOPPED, **options)
            status = self.result("status", "--tree")
            root = status["tree"][0]
            self.assertEqual((root["position"], root["depth"], root["expansions"]),
                             ("0*60.2", 0, status["target_expansions"]))
            path = []
            for row in status["tree"]:
                self.assertLessEqual(row["depth"], len(path))
                path[row["depth"]:] = [row]
                self.assertLessEqual(row["expansions"], path[row["depth"] - 1]["expansions"])
                self.assertLessEqual(row["settled"], row["children"])
            return status, {row["position"]: row["expansions"]
                            for row in status["tree"] if row["depth"] == 1}

        children = self.sprouts("moves", "0*60.2").stdout.split()
        first, wanted = "0*29.AB|0*30.2.AB", "0*9.AB|0*50.2.AB"
        status, before = leg("--first", "0*30.2.BA|0*29.AB")
        self.assertEqual((list(before), status["first"]), ([first], [first]))
        self.assertEqual(status["tree"][0]["children"], len(children))
        _, after = leg(ranks=3)
        self.assertGreater(after[first], before[first])
        others = [word for child in children if child != wanted for word in ("--avoid", child)]
        status, _ = leg(*others)
        self.assertEqual([row["position"] for row in status["tree"] if row["on_line"]][1], wanted)
        self.assertIn(f"> {wanted}", self.sprouts("status", "--tree").stdout)
        self.sprouts("report")
        self.assertIn(f">{wanted}</text>", (self.folder / "report.html").read_text())
        self.assertNotIn("avoid", leg("--unsteer")[0])

    def test_a_stepping_stone_keeps_the_steering_of_its_start(self):
        def leg(spots, *words):
            return self.sprouts("solve", spots, "--threads", 1, "--expansion-limit", 10000,
                                "--no-learning", *words, code=STOPPED).stderr

        def effort_of(position):
            tree = self.result("status", "--tree")["tree"]
            return sum(row["expansions"] for row in tree if row["position"] == position)

        odd_move = "0*4.AB|0*22.AB"
        self.sprouts("campaign", "1..21", "--threads", 1, "--no-learning")
        leg(27, "--first", odd_move)
        log = leg(33)
        self.assertIn("resuming 0*27 (a stepping stone of 0*33)", log)
        self.assertIn(f"trying {odd_move} first", log)
        self.assertGreater(effort_of(odd_move), 5000)

    def test_steering_changes_no_answer(self):
        for number, child in enumerate(self.sprouts("moves", "0*4").stdout.split()):
            for option in ("--first", "--avoid"):
                answer = self.result("solve", 4, "--nimber", option, child, "--threads", 1,
                                     "--db", f"{option[2:]}{number}")
                self.assertEqual(answer["nimber"], 1)
        for words in (["--first", "abab"], ["--first", "0*3", "--avoid", "0.0.0"]):
            self.sprouts("solve", 4, *words, code=2)
        self.assertFalse((self.folder / "sprouts.db").exists())

    def test_steering_that_no_play_reaches_draws_a_warning(self):
        for reply, cause in (("0*9.AB|AB", "more untouched spots"), ("0*3.AB|0*2.AB", None)):
            log = self.sprouts("solve", 6, "--first", reply, "--db", len(reply)).stderr
            self.assertEqual("no play leads there" in log, cause is not None, log)
            self.assertIn(cause or "", log)

    def test_a_look_between_legs_leaves_the_target_in_place(self):
        leg = self.result("solve", ENDLESS, "--threads", 1, "--expansion-limit", 2000, code=STOPPED)
        look = self.result("solve", "0*2.12", "--nimber", "--threads", 1)
        status = self.result("status")
        self.assertEqual((status["target"], status["state"]), (f"0*{ENDLESS}", "stopped"))
        self.assertEqual(status["expansions"], leg["expansions"] + look["expansions"])
        self.assertAlmostEqual(status["target_cpu_hours"] * 3600, leg["cpu_seconds"], delta=0.05)
