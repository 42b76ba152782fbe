"""`replay`, `play`, `draw` and `solve --line`."""

import html
import json
import os
import re
import signal
import unittest
from xml.etree import ElementTree

from browser import CHROMIUM, browser_command
from programs import ENDLESS, SPROUTS, STOPPED, ProgramTest, json_lines

SVG = "{http://www.w3.org/2000/svg}"
SMALL = ("--threads", 1, "--memory", "256M")

# Appended to a copy of the page. It steps through the game, and leaves what it saw in the title.
PROBE = """<script>{
const shown = (selector) => [...document.querySelectorAll("#played " + selector)]
    .filter((part) => getComputedStyle(part).display !== "none");
const labels = (selector) => shown(selector).map((spot) => +spot.lastChild.textContent);
const look = () => [shown(".line").length, labels(".live"), labels(".spot.last")];
const seen = [look()];
dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
seen.push(look());
const verdict = document.getElementById("verdict").textContent;
document.querySelector("nav button").click();
seen.push(look());
document.title = JSON.stringify({seen, verdict, heading: document.querySelector("h1").textContent,
  scripts: document.scripts.length - 1, links: document.querySelectorAll("[src], [href]").length,
  sideways: document.documentElement.scrollWidth > window.innerWidth});
}</script>"""


class PlayTest(ProgramTest):
    def replay(self, record, *words, **options):
        run = self.sprouts("replay", record, "--json", *SMALL, *words, **options)
        return json_lines(run.stdout)

    def play(self, *words, typed, **options):
        return self.sprouts("play", *words, *SMALL, stdin=typed, **options).stdout.splitlines()

    def test_published_records(self):
        notes = self.shared_file("../game-records.md").read_text()
        normal, misere = re.findall(r"^    (\d+[+-] .*)$", notes, re.MULTILINE)
        moves = self.replay(normal)
        self.assertEqual([move["move"] for move in moves], normal.split()[1:-1])
        self.assertEqual(self.result("solve", moves[-1]["position"], "--nimber")["nimber"], 0)
        moves = self.replay(misere, "--expansion-limit", 1000, code=STOPPED)
        self.assertEqual([move["move"] for move in moves], misere.split()[1:-1])

    def test_a_mistake_comes_with_a_better_move(self):
        (self.folder / "game.txt").write_text("3+ (A* - B #2)\r\n1(4)2\r\nII\r\n", "utf-16")
        (move,) = self.replay("game.txt")
        self.assertEqual(move, {"number": 1, "move": "1(4)2", "position": "0.1a1a",
                                "outcome": "loss", "mistake": False})
        (move,) = self.replay("3+ 1(4)1")
        self.assertEqual((move["outcome"], move["mistake"]), ("win", True))
        self.assertEqual(self.replay(f"3+ {move['better']}")[0]["outcome"], "loss")

    def test_notes_and_marks_are_kept(self):
        long = "é" * 400
        record = f"5+ {{# {long}}} 1(6)2 P {{a quiet start}} {{<b>}} 3(7)3[4] P"
        (self.folder / "game.txt").write_text(record.replace("quiet ", "quiet\n"))
        self.assertEqual([(step["number"], step.get("mark"), step.get("notes"))
                          for step in self.replay("game.txt")],
                         [(0, None, [f"# {long}"]), (1, "P", ["a quiet start", "<b>"]),
                          (2, "P", None)])
        text = self.sprouts("replay", "game.txt", *SMALL).stdout
        self.assertIn(f"{{# {long}}}\n", text)
        self.assertIn(" P (wrong) {a quiet start} {<b>}\n", text)
        self.sprouts("draw", "game.txt", "-o", "game.html", "--move-limit", "1h")
        self.assertIn("{a quiet start} {&#60;b&#62;}", (self.folder / "game.html").read_text())
        self.assertTrue(self.play("game.txt", typed="5-5\n")[-1].startswith(record + " 5(8)5 "))

    def test_a_value_that_is_not_found_is_said_to_be_unknown(self):
        record = f"{ENDLESS}+ 1({ENDLESS + 1})2 3({ENDLESS + 2})4"
        for limit, reason in ((("--expansion-limit", 100), "reached the expansion limit"),
                              (("--move-limit", "0.05s"), "not found in 0.050 s")):
            moves = self.replay(record, *limit, code=STOPPED)
            self.assertEqual([(move["outcome"], move["mistake"], move["reason"]) for move in moves],
                             [("unknown", None, reason)] * 2)

    def test_bad_input_changes_nothing(self):
        for words, cause in ((("replay", "4+ 1(5)1[2] 1(6)5"), "move 2, 1(6)5, is ambiguous"),
                             (("replay", "game.txt"), "neither a file nor a record"),
                             (("draw", "4+ 1(5)1[2] 2(6)3", "-o", "a.svg"), "move 2, 2(6)3, is il"),
                             (("draw", "0*3", "-o", "a.png"), "a picture is .svg"),
                             (("draw", "0*3", "-o", "a.html"), "no moves to step through"),
                             (("play", "0.1a1a"), "give spots or a record"),
                             (("play", 256), "255"), (("play",), "give a count of spots")):
            self.assertIn(cause, self.sprouts(*words, code=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_line_of_best_play_has_no_mistake(self):
        for words, winner in (((11,), "I"), ((7,), "II"), ((5, "--misere"), "I")):
            result = self.result("solve", *words, "--line", *SMALL)
            moves = self.replay(result["line"])
            self.assertEqual(result["line"].split()[-1], winner)
            self.assertEqual(({move["mistake"] for move in moves}, moves[-1]["position"]),
                             ({False}, "!"))
            if winner == "I":
                self.assertEqual((moves[0]["move"], moves[0]["position"]),
                                 (result["winning_move_wgosa"], result["winning_move"]))
        line = self.result("solve", "0*2.12", "--line", *SMALL)["line"].split()
        self.assertEqual((len(line) % 2, line[-1]), (1, "!"))

    def test_the_opponent_wins_whenever_it_can(self):
        for words, winner in (((6,), "II"), ((5, "--second"), "I"), ((4, "--misere"), "II")):
            lines = self.play(*words, "-o", "game.txt", "--force", typed="moves\n1\n" * 10)
            self.assertEqual((lines[-2], lines[-1].split()[-1]), ("You lose.", winner))
            self.assertEqual((self.folder / "game.txt").read_text(), lines[-1] + "\n")
            self.assertEqual({move["mistake"] for move in self.replay("game.txt")}, {False})

    def test_hint_undo_and_refusals(self):
        lines = self.play(4, typed="undo\r\n1-9\nhint\n1-1\nundo\n1 (5) 2\ndraw now.svg\nresign\n")
        self.assertIn("'1-9' is refused: there is no spot 9.", lines)
        self.assertIn("Took back 1(5)1, and the reply.", lines)
        (hint,) = [line.split()[0] for line in lines if line.endswith(" wins.")]
        self.assertEqual(self.replay(f"4+ {hint}")[0]["outcome"], "loss")
        self.assertRegex(lines[-1], r"^4\+ 1\(5\)2 \S+ II$")
        self.assertTrue((self.folder / "now.svg").exists())
        lines = self.play("4+ 1(5)1[2]", typed="1-5\n")
        self.assertEqual(lines[-2:], ["'1-5' is refused: it is ambiguous, and may be 1(6@3)5 or "
                                      "1(6@2)5.", "4+ 1(5)1[2]"])

    def test_a_signal_leaves_the_record(self):
        process = self.start(SPROUTS, "play", 5, "--second", *SMALL, bufsize=0)
        while not process.stdout.readline().startswith(b"Your move"):
            self.assertIsNone(process.poll())
        process.send_signal(signal.SIGTERM)
        process.wait()
        self.assertRegex(self.finish(process, STOPPED).stdout, r"^5\+ 1\(6\)\S+\n$")

    def test_a_certificate_plays_without_a_store(self):
        self.sprouts("certify", 9, "-o", "9.cert", "--db", "maker", *SMALL)
        lines = self.play(9, "--certificate", "9.cert", typed="hint\nmoves\n1\n" * 14)
        self.assertIn("Every move loses.", lines)
        self.assertEqual(lines[-1].split()[-1], "I")
        for words in ((8,), (9, "--first"), (9, "--misere")):
            self.assertIn("says that I wins 9+",
                          self.sprouts("play", *words, "--certificate", "9.cert", code=2).stderr)
        proof = (self.folder / "9.cert").read_text().splitlines(keepends=True)
        (self.folder / "cut.cert").write_text("".join(proof[:2] + proof[-2:]))
        run = self.sprouts("play", "--certificate", "cut.cert", stdin="moves\n1\n", code=1)
        self.assertIn("the certificate fails: no line shows", run.stderr)
        self.assertFalse((self.folder / "sprouts.db").exists())

    def test_a_certificate_in_segments_plays_as_a_folder_and_as_a_file(self):
        for play, winner in (([], "I"), (["--misere"], "II")):
            for name in ("proof/", "proof.zst"):
                self.sprouts("certify", 9, *play, "--format", 2, "-o", name, "--db", "maker",
                             "--force", *SMALL)
            for name in ("proof", "proof/manifest", "proof.zst"):
                lines = self.play("--certificate", name, typed="moves\n1\n" * 14)
                self.assertEqual(lines[-1].split()[-1], winner)
        self.assertFalse((self.folder / "sprouts.db").exists())

        def refusal():
            return self.sprouts("play", "--certificate", "proof/", code=2).stderr

        manifest = self.folder / "proof" / "manifest"
        last = manifest.read_text().split()[-1]
        (self.folder / "proof" / "segments" / f"{last}.zst").unlink()
        self.assertIn(last, refusal())
        manifest.write_text(manifest.read_text().replace(last, "../manifest"))
        self.assertIn('expected "segment" and a SHA-256', refusal())
        manifest.unlink()
        self.assertIn("has no manifest", refusal())

    def test_what_is_drawn(self):
        for what, labels in (("2+ 1(3)2", "123"), ("3", "123"), ("3+", "123"), ("1+1", "11"),
                             ("0.AB|1a1a.AB", "011ABa")):
            picture = ElementTree.fromstring(self.sprouts("draw", what).stdout)
            self.assertEqual(sorted(text.text for text in picture.iter(SVG + "text")), [*labels])
        self.assertEqual(os.listdir(self.folder), [])

    @unittest.skipUnless(CHROMIUM, "needs chromium")
    def test_the_page_in_a_browser(self):
        names = "(</title><script>alert(1)</script>* - <img src=x> & \"'é)"
        self.sprouts("draw", f"3+ {names} 1(4)1 1(5@2)4", "-o", "game.html", "--move-limit", "1h")
        page = self.folder / "game.html"
        page.write_text(page.read_text() + PROBE)
        run = self.command(*browser_command(page, 500))
        found = json.loads(html.unescape(re.search("<title>(.*?)</title>", run.stdout)[1]))
        self.assertEqual(found.pop("seen"),
                         [[2, [2, 3, 5], [5]], [1, [1, 2, 3, 4], [4]], [0, [1, 2, 3], []]])
        self.assertRegex(found.pop("verdict"), r"^Move 1, I plays 1\(4\)1.* II wins \(mistake: ")
        self.assertEqual(found, {"heading": f"Sprouts 3+ {names}", "scripts": 1, "links": 0,
                                 "sideways": False})


if __name__ == "__main__":
    unittest.main()
