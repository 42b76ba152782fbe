"""Families of positions, and the commands that take a list."""

import csv
import json

from programs import CHECKER, ENDLESS, STOPPED, ProgramTest, json_lines

PATTERN = "0*{a}.AB|0*{b}.AB"


class Families(ProgramTest):
    def family(self, *words, **options):
        *members, last = json_lines(self.sprouts("family", *words, "--json", **options).stdout)
        return members, last["periods"]

    def test_the_values_are_those_of_each_member_alone(self):
        for play, key in (([], "nimber"), (["--misere"], "outcome")):
            members, periods = self.family(PATTERN, "a=1..3", "b=2,4", *play, "--threads", 1,
                                           ranks=3)
            self.assertEqual([tuple(member["parameters"].values()) for member in members],
                             [(a, b) for a in (1, 2, 3) for b in (2, 4)])
            alone = self.sprouts("nimbers", *play, "--json",
                                 stdin="".join(member["position"] + "\n" for member in members))
            self.assertEqual([member[key] for member in members],
                             [row[key] for row in json_lines(alone.stdout)])
            self.assertEqual([period["parameter"] for period in periods], ["a", "b"])

    def test_the_starts_show_the_period_of_the_conjecture(self):
        _, periods = self.family("0*{n}", "n=1..13", "-o", "f.csv")
        self.assertEqual(periods, [{"parameter": "n", "period": 6, "from": 1, "exceptions": []}])
        rows = list(csv.DictReader((self.folder / "f.csv").read_text().splitlines()))
        self.assertEqual("".join(row["nimber"] for row in rows), "0011100011100")
        self.assertIn("no proof", self.sprouts("family", "0*{n}", "n=2..14", "-o", "f.csv").stdout)
        self.sprouts("family", "0*{n}.1", "n=1..3", "-o", "f.csv", code=2)

    def test_a_member_that_is_too_dear_is_left_open_and_the_rest_go_on(self):
        words = ("0*{n}+0*{m}", f"n=3,{ENDLESS}", "m=1,2", "--limit-each", "0.3s", "-o", "f.html")
        members, _ = self.family(*words, code=STOPPED)
        self.assertEqual([member["nimber"] for member in members], [1, 1, None, None])
        self.assertIn("limit for each", members[2]["reason"])
        self.assertEqual((self.folder / "f.html").read_text().count('<td class="open"'), 2)
        again = self.sprouts("family", *words, code=STOPPED)
        self.assertEqual(again.stderr.count("resuming"), 2)

    def test_a_bad_family_is_refused_before_the_store(self):
        for words, cause in (((PATTERN, "a=0..2", "b=1"), "a=0, b=1"),
                             ((PATTERN, "a=1..400", "b=1..400"), "100,000"),
                             ((PATTERN, "a=1", "b=1", "-o", "f.pdf"), ".csv")):
            self.assertIn(cause, self.sprouts("family", *words, code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


class Lists(ProgramTest):
    def write_list(self, *positions):
        (self.folder / "list").write_text("".join(f"{position}\r\n" for position in positions))

    def test_a_limit_for_each_lets_a_list_go_on(self):
        self.write_list(f"0*{ENDLESS}", "0*5")
        run = self.sprouts("solve", "--list", "list", "--limit-each", "0.3s", code=STOPPED)
        self.assertEqual([line.split("\t")[1] for line in run.stdout.splitlines()],
                         ["unknown", "win"])
        self.sprouts("solve", 5, "--limit-each", "1s", code=2)

    def test_lookup_says_what_a_nimber_is_not(self):
        self.write_list("0*15", "0*15 + *2", "0*40")
        self.sprouts("solve", 15, "--threads", 1)
        rows = json_lines(self.sprouts("lookup", "--list", "list", "--json").stdout)
        self.assertEqual([(row["outcome"], row.get("not_nimbers")) for row in rows],
                         [("win", [0]), ("unknown", [2]), ("unknown", None)])
        self.assertIn("unknown\tnot 2\n", self.sprouts("lookup", "--list", "list").stdout)

    def test_the_proofs_of_a_list_share_their_segments(self):
        self.write_list("0*7", "0*7.1", "0*7+1")
        words = ("certify", "--list", "list", "--nimber", "-o", "proofs/", "--json")
        rows = json_lines(self.sprouts(*words).stdout)
        for row in rows:
            verdict = json.loads(self.command(CHECKER, row["certificate"], "--json").stdout)
            self.assertEqual(verdict["claim"], f"{row['position']} nimber {row['nimber']}")
        first, _, last = ({*(self.folder / row["certificate"]).read_text().splitlines()[2:]}
                          for row in rows)
        self.assertTrue(first & last)
        self.assertEqual([row["nimber"] for row in json_lines(self.sprouts(*words).stdout)],
                         [row["nimber"] for row in rows])
        self.write_list("0*6")
        self.sprouts(*words, code=2)
        self.sprouts("certify", "--list", "list", "-o", "file", code=2)
