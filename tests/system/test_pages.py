"""The pages in a real browser: on paper, on a phone, and under a pointer."""

import html
import json
import re
import shutil
import unittest

from browser import CHROMIUM, browser_command
from programs import SPROUTS, ProgramTest

# A4 at 96 pixels an inch, without the browser's margins.
PAPER_WIDTH = 718

# The page is shown in a frame, since a window cannot be as narrow as a phone.
FRAME = """<iframe style="width: %dpx; height: %dpx; border: 0"></iframe><script>
const frame = document.querySelector("iframe");
frame.onload = () => { document.title = JSON.stringify(frame.contentWindow.eval(%s)); };
frame.src = "page.html";
</script>"""

HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => all(selector).find((part) => part.getClientRects().length > 0);
const box = (selector) => one(selector).getBoundingClientRect();
"""

REPORT = """({
  beyond: all("#ledger td, #ledger th, #outlook td, #tree text, #ledger code").filter((part) =>
      part.getBoundingClientRect().right > part.closest("section").getBoundingClientRect().right
  ).length,
  verdicts: all("#tree text").filter((text) => / of .*(win|loss)/.test(text.textContent)).length,
  colours: getComputedStyle(one("#n3")).webkitPrintColorAdjust,
  alarm: one("#alarm")?.textContent ?? null})"""

GAME = """
const seen = {address: [], tops: []};
const press = (selector) => { one(selector).click(); seen.address.push(location.hash); };
const view = () => one("#pictures svg").getAttribute("viewBox").split(" ").map(Number);
const pointer = (type, x) => one("#pictures").dispatchEvent(
    new PointerEvent(type, {clientX: x, clientY: 200, pointerId: 1, bubbles: true}));
seen.digits = box("#pictures .spot.last text").height;
seen.in_sight = ["#pictures", "#moves"].every((part) => box(part).bottom <= innerHeight);
seen.sideways = document.documentElement.scrollWidth > innerWidth;
for (const row of all("#moves tbody tr").slice(-3)) {
  const top = row.getBoundingClientRect().top;
  row.click();
  seen.tops.push(row.getBoundingClientRect().top - top);
}
press("nav button");
press("#mistake");
seen.mistake = one("#verdict").textContent;
press("#better");
seen.better = [one("#verdict").textContent, one("#pictures .line.last").textContent];
press("#better");
press("[data-zoom='0']");
const whole = view();
for (let times = 0; times < 3; ++times) press("[data-zoom='1.5']");
const near = view();
pointer("pointerdown", 200), pointer("pointermove", 180), pointer("pointerup", 180);
seen.zoom = whole[2] / near[2];
seen.moved = view()[0] > near[0];
seen"""


@unittest.skipUnless(CHROMIUM, "needs chromium")
class Pages(ProgramTest):
    def probe(self, script, width, height=900, paper=False):
        page = self.folder / "page.html"
        if paper:
            page.write_text(page.read_text().replace("@media print", "@media all"))
        frame = self.folder / "frame.html"
        frame.write_text(FRAME % (width, height, json.dumps(HELPERS + script)))
        program, *words = browser_command(frame, 1400)
        run = self.command(program, "--allow-file-access-from-files", *words)
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", run.stdout)[1]))

    def test_the_report_fits_a_screen_and_a_sheet_of_paper(self):
        self.sprouts("campaign", "1..21", "--check", "--threads", 1)
        self.sprouts("report", "-o", "page.html")
        self.assertEqual(self.probe(REPORT, 1280 - 16)["beyond"], 0)
        seen = self.probe(REPORT, PAPER_WIDTH, paper=True)
        self.assertGreater(seen.pop("verdicts"), 3)
        self.assertEqual(seen, {"beyond": 0, "colours": "exact", "alarm": None})

    def test_a_refusal_by_the_real_checker_is_named_at_the_top(self):
        program = shutil.copy(SPROUTS, self.folder)
        # It damages the proof on its way to the real one.
        checker = self.folder / "sprouts-check"
        checker.write_text(f"""#!/bin/sh
sed -i '$d' sprouts.db/certificates/5.manifest
exec '{SPROUTS}-check' "$@"
""")
        checker.chmod(0o755)
        self.assertIn("refused", self.command(program, "campaign", 5, "--check", code=1).stderr)
        self.sprouts("report", "-o", "page.html")
        self.assertEqual(self.probe(REPORT, 1280)["alarm"],
                         "The certificate of n=5 was REFUSED by sprouts-check.")

    def test_a_long_game_on_a_phone(self):
        # Each pair of moves uses up one spot.
        moves = [f"{spot}({29 + 2 * spot}){spot} {spot}({30 + 2 * spot}){29 + 2 * spot}"
                 for spot in range(1, 29)]
        self.sprouts("draw", "30+ " + " ".join(moves), "-o", "page.html", "--threads", 1,
                     "--expansion-limit", 5000)
        seen = self.probe(GAME, 375, 667)
        self.assertGreaterEqual(seen["digits"], 8)
        self.assertEqual([seen[key] for key in ("in_sight", "sideways", "tops", "moved")],
                         [True, False, [0, 0, 0], True])
        self.assertAlmostEqual(seen["zoom"], 1.5 ** 3)
        start, mistake = seen["address"][:2]
        self.assertEqual(start, "#0")
        better = re.match(rf"Move {mistake[1:]}, .*mistake: (\S+) wins", seen["mistake"])[1]
        self.assertEqual(seen["better"][1], better)
        self.assertIn("could have won by " + better, seen["better"][0])
