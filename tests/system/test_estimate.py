"""`estimate`, with and without a store."""

import csv

from programs import STOPPED, ProgramTest, json_lines


class Estimate(ProgramTest):
    def estimates(self, *words, **options):
        return json_lines(self.sprouts("estimate", *words, "--json", **options).stdout)

    def test_the_shipped_costs_give_the_open_cases_a_range(self):
        near, far, beyond = self.estimates(57, 63, 201)
        (misere,) = self.estimates(21, "--misere")
        for row in (near, far, misere):
            self.assertTrue(0 < row["low"] < row["core_hours"] < row["high"], row)
            self.assertTrue(row["memory_bytes"] > 0 and row["disk_bytes"] > 0, row)
        self.assertGreater(far["high"] / far["low"], near["high"] / near["low"])
        (wide,) = self.estimates(63, "--cores", 1024)
        self.assertGreater(wide["core_hours"], far["core_hours"])
        self.assertAlmostEqual(wide["wall_hours"] * 1024 / wide["core_hours"], 1)
        self.assertLess(wide["wall_hours"], far["wall_hours"])
        for row in (beyond, *self.estimates(9, "--surface", "torus")):
            self.assertEqual([row[key] for key in ("core_hours", "low", "high")], [None] * 3)
        self.assertIn("n=201: no basis", self.sprouts("estimate", 201).stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_short_search_does_not_undercut_a_long_one_that_stayed_open(self):
        blank = ["--threads", 1, "--model", "blank", "--no-learning"]
        self.sprouts("campaign", "1..14", *blank)
        self.sprouts("solve", 15, *blank, "--expansion-limit", 2000, code=STOPPED)
        self.sprouts("db", "costs", "ours.csv")
        with (self.folder / "ours.csv").open("a") as costs:
            print("normal,15,open,1e7,300,0,0,0,unknown", file=costs)
        (row,) = self.estimates(15, "--costs", "ours.csv")
        self.assertGreater(row["expansions"] * row["low"] / row["core_hours"], 1e7 - 3000)

    def test_any_position_has_an_estimate(self):
        land = ("--position", "0*2.1aAa|0*8.A", "--nimber")
        (trial,) = self.estimates(*land, "--expansion-limit", 5000)
        self.assertIn("trial search", trial["basis"])
        self.assertGreater(trial["expansions"], 5000)
        self.assertIn("solved it", self.estimates("0*2.12")[0]["basis"])
        self.assertEqual(list(self.folder.iterdir()), [])
        self.sprouts("solve", *land, "--threads", 1, "--expansion-limit", 5000, code=STOPPED)
        (row,) = self.estimates(*land)
        self.assertEqual(row["position"], trial["position"])
        self.assertIn("own search", row["basis"])
        self.assertTrue(9 < row["high"] / row["low"] <= 10, row)
        self.sprouts("solve", "0*2.12")
        self.assertEqual(self.estimates("0*2.12")[0]["high"], 0)
        for words in ((), (9, "--position", "0*2.12"), ("--position", "abab")):
            self.estimates(*words, code=2)

    def test_an_outline_makes_a_start_cheap(self):
        (outlined,), (bare,) = self.estimates(88), self.estimates(88, "--outline", "none")
        self.assertLess(100 * outlined["core_hours"], bare["core_hours"])

    def test_a_proofs_cost_counts_the_cores_that_made_it(self):
        self.sprouts("campaign", 14, "--threads", 1)
        self.sprouts("campaign", 14, "--check", "--threads", 4)
        self.sprouts("db", "costs", "costs.csv")
        self.sprouts("report", "-o", "ledger.csv")
        cost, entry = ([*csv.DictReader((self.folder / name).read_text().splitlines())][-1]
                       for name in ("costs.csv", "ledger.csv"))
        checking = float(entry["check_seconds"])
        whole = checking + float(entry["certify_seconds"])
        self.assertTrue(4 * checking < float(cost["proof_core_seconds"]) < 4 * whole + 0.001, cost)

    def test_the_cost_of_a_search_that_did_not_end_travels_too(self):
        blank = ["--threads", 1, "--model", "blank", "--no-learning"]
        self.sprouts("campaign", "1..14", *blank)
        leg = self.result("solve", 15, *blank, "--expansion-limit", 2000, code=STOPPED)
        self.sprouts("db", "costs", "ours.csv")
        text = (self.folder / "ours.csv").read_text()
        self.assertIn(f"\nnormal,15,open,{leg['expansions']},", text)
        (self.folder / "long.csv").write_text(text + "normal,15,open,1e7,300,0,0,0,unknown\n")
        (row,) = self.estimates(15, "--db", "absent", "--model", "blank", "--costs", "long.csv")
        self.assertGreater(row["expansions"], 1e7)
        self.assertIn("did not end", row["basis"])

    def test_a_stores_costs_travel_without_outcomes(self):
        self.sprouts("campaign", "1..12", "--threads", 1, "--model", "blank", "--learning")
        self.assertEqual(self.estimates(12)[0]["high"], 0)
        self.sprouts("db", "costs", "ours.csv")
        text = (self.folder / "ours.csv").read_text()
        self.assertNotRegex(text, "win|loss")
        (model,) = json_lines(self.sprouts("model", "info", "--json").stdout)
        self.assertEqual(text.split(",")[-1].strip(), model["sha256"])
        (self.folder / "saved.csv").write_text(text.replace(",", ";"), "utf-16")
        elsewhere = ["--db", "absent", "--model", "blank", "--costs"]
        (row,) = self.estimates(15, *elsewhere, "ours.csv")
        self.assertGreater(row["core_hours"], 0)
        self.assertEqual(self.estimates(15, *elsewhere, "saved.csv"), [row])
        (self.folder / "bad.csv").write_text(text + "normal,13,new,1e999,1,0,0,0,unknown\n")
        self.assertIn("line 14", self.estimates(15, *elsewhere, "bad.csv", code=2)[0]["error"])
