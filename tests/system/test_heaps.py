"""`P + *k` in every command, and the positions that commands print, read back."""

import html
import json
import re

from programs import CHECKER, STOPPED, ProgramTest, json_lines

LAND, NIMBER = "0*2.12", 3


class Heaps(ProgramTest):
    def lines(self, *words, **options):
        return json_lines(self.sprouts(*words, "--json", "--threads", 1, **options).stdout)

    def test_a_heap_adds_to_the_nimber(self):
        heaps = (0, 1, 2, 3, 4, 23, 24, 63)
        texts = [f"{LAND} + *{heap}" for heap in heaps]
        listed = "\n".join(texts)
        nimbers = [NIMBER ^ heap for heap in heaps]
        outcomes = ["win" if nimber else "loss" for nimber in nimbers]
        solved = self.lines("solve", "--list", "-", stdin=listed)
        self.assertEqual([row["outcome"] for row in solved], outcomes)
        self.assertEqual([row["position"] for row in solved], [LAND, *texts[1:]])
        replies = "\n".join(row["winning_move"] for row in solved if row["outcome"] == "win")
        self.assertEqual([row["nimber"] for row in self.lines("nimbers", stdin=replies)], [0] * 7)
        self.assertEqual([row["nimber"] for row in self.lines("lookup", *texts)], nimbers)
        printed = self.sprouts("nimbers", stdin=listed).stdout
        self.assertEqual([row["nimber"] for row in self.lines("nimbers", stdin=printed)], nimbers)
        torus, beside = self.lines("nimbers", stdin="0*3@1\n*4 + 0*3@1 + *2")
        self.assertEqual(beside["nimber"], torus["nimber"] ^ 6)
        self.assertEqual(self.lines("lookup", "--position", 12)[0]["position"], "12")

    def test_a_heap_has_moves(self):
        self.assertEqual(self.sprouts("moves", "*2 + 1 + *1 + *2").stdout.splitlines(),
                         ["*1 + *2 + *2", "1 + *2 + *2", "1 + *1 + *2", "1 + *1 + *1 + *2"])
        self.assertEqual(self.sprouts("moves", "*2", "--values").stdout, "!\t0\twinning\n*1\t1\n")
        line = self.result("solve", "0 + *3", "--line")["line"].split()
        values = [row["nimber"] for row in self.lines("nimbers", stdin="\n".join(line))]
        self.assertEqual((line[-1], len(line) % 2, set(values[::2])), ("!", 1, {0}))

    def test_misere_play_takes_a_heap_of_one(self):
        def values(beside):
            text = "".join(f"0*{spots}{beside}\n" for spots in range(1, 7))
            return [row["outcome"] for row in self.lines("nimbers", "--misere", stdin=text)]

        self.assertEqual(values(" + *1"), values("+1"))
        self.assertNotEqual(values(" + *1"), values(""))
        self.assertEqual(values(" + *1 + *1"), values("+1+1"))

    def test_what_cannot_take_a_heap_refuses_it(self):
        for words, cause in ((["solve", "0*3 + *2", "--misere"], "no heap above *1"),
                             (["solve", "0*3 + *2 + *2", "--misere"], "no heap above *1"),
                             (["solve", "0*3 + *256"], "size limit"),
                             (["certify", "0*3 + *16", "-o", "proof"], "--nimber"),
                             (["equiv", "1A + *1", "1A"], "no heap")):
            self.assertIn(cause, self.sprouts(*words, code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_certificate_has_lands_for_the_heap(self):
        for name, text, words, claim in (
                ("a", f"{LAND} + *3", [], f"{LAND}+1+1a1a loss"),
                ("b/", f"{LAND} + *4", [], f"{LAND}+1222 win"),
                ("c", "*15", ["--nimber"], "1+1a1a+1222+0*2.AB.1CD|AB|CD nimber 15"),
                ("d", "*1", ["--misere"], "1 misere loss")):
            self.sprouts("certify", text, "-o", name, "--threads", 1, *words)
            self.assertIn(f"proved: {claim}\n", self.command(CHECKER, name).stdout)

    def test_a_drawing_names_the_heap(self):
        for text in (f"{LAND} + *2", "*2"):
            self.assertIn(">+ *2, a Nim heap</text>", self.sprouts("draw", text).stdout)

    def test_what_is_printed_of_an_open_search_reads_back(self):
        target = "0*26.12 + *2"
        stop = ["--threads", 1, "--expansion-limit", 3000]
        self.sprouts("solve", target, *stop, code=STOPPED)
        status = self.result("status", target, "--tree")
        self.assertEqual((status["target"], status["tree"][0]["heap"]), (target, 2))
        text = self.sprouts("status", "--tree").stdout
        names = re.findall(r"(?m)^ +[\d,]+ +\d+% +\d+ of \d+ +[a-z ]+>? *(.+)$", text)
        self.assertEqual(len(names), len(status["tree"]))
        self.assertTrue([name for name in names[1:] if " + *" in name])
        rows = "\n".join(json.dumps(row) for row in status["tree"])
        self.assertEqual([row["position"] for row in self.lines(
            "solve", "--list", "-", "--db=other", "--expansion-limit=1", stdin=rows, code=STOPPED)],
            names)

        self.sprouts("report")
        page = (self.folder / "report.html").read_text()
        names += map(html.unescape, re.findall("<(?:code|g><title)>([^<]*)<", page))
        self.sprouts("split", target, "--parts", 3)
        for part in self.folder.glob("part*.txt"):
            heading, *positions = part.read_text().splitlines()
            self.assertEqual(heading, f"# part of {target}")
            names += positions
        read = self.lines("lookup", *(f"--position={name}" for name in names))
        self.assertEqual([row["position"] for row in read], names)

        self.sprouts("solve", target, "--first", "0*13.12.1a1a + *1", *stop[:3], 1, code=STOPPED)
        (first,) = self.result("status")["first"]
        self.assertEqual(sorted(first.split(".")), ["0*13", "12", "1a1a"])
