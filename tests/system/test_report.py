"""`sprouts campaign` and its report, which is laid out by a real browser."""

import csv
import hashlib
import html
import json
import re
import shutil
import unittest
from pathlib import Path

from browser import CHROMIUM, browser_command
from programs import ENDLESS, SPROUTS, STOPPED, ProgramTest, json_lines, published

# Appended to a copy of the page. It leaves what the browser has drawn in the title.
PROBE = """<script>
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const outside = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1 ||
    inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
document.title = JSON.stringify({
  source: document.getElementById("source").textContent,
  scripts: document.scripts.length - 1,
  links: all("[src], [href]").length,
  sideways: document.documentElement.scrollWidth > window.innerWidth,
  cells: Object.fromEntries(all("#outcomes td[id]").map((cell) => [cell.id, {
    text: cell.querySelector("b").textContent, left: box(cell).left,
    fill: getComputedStyle(cell).backgroundColor}])),
  marks: Object.fromEntries(all("svg").map((svg) => [svg.parentNode.id,
    all("circle, rect, polygon", svg).map((mark) => box(mark).top)])),
  hardest: all("#hardest figure").map((figure) => [figure.querySelector("code").textContent,
    figure.querySelector("svg > title").textContent, all(".spot", figure).length]),
  clipped: all("svg").flatMap((svg) => all("text, circle, rect", svg)
    .filter((mark) => outside(box(mark), box(svg))).map((mark) => mark.outerHTML)),
});
</script>"""


class ReportTest(ProgramTest):
    def campaign(self, *words, **options):
        return json_lines(self.sprouts("campaign", *words, "--json", **options).stdout)

    def ledger(self):
        self.sprouts("report", "-o", "ledger.csv")
        with (self.folder / "ledger.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    def drawn(self, width):
        page = self.folder / "probed.html"
        page.write_text((self.folder / "report.html").read_text() + PROBE)
        run = self.command(*browser_command(page, width))
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", run.stdout)[1]))

    @unittest.skipUnless(CHROMIUM, "needs chromium")
    def test_the_page_in_a_browser(self):
        db = "<script>a & 'b\""
        self.campaign("1..11", "--check", "--db", db)
        self.sprouts("solve", 17, "--db", db)
        self.sprouts("report", "--db", db, "-o", "report.html")
        rows = list(csv.DictReader((self.folder / "report.csv").read_text().splitlines()))
        for width in (1280, 500):
            page = self.drawn(width)
            self.assertIn(db, page["source"])
            self.assertEqual([page[key] for key in ("scripts", "links", "sideways", "clipped")],
                             [0, 0, False, []])
            self.assertEqual(len(page["hardest"]), 6)
            for caption, drawn, spots in page["hardest"]:
                self.assertEqual(caption, drawn)
                self.assertGreater(spots, 3)
            cells = page["cells"]
            self.assertEqual([cells[f"n{n}"]["text"] for n in (1, 3, 12, 17, 63)],
                             ["L✓", "W✓", "L", "W", "?"])
            self.assertEqual(len({cells[f"n{n}"]["fill"] for n in (1, 3, 12)}), 3)
            self.assertEqual(len({cell["left"] for cell in cells.values()}), 6)
            self.assertEqual(cells["n3"]["left"], cells["n63"]["left"])
            for chart in ("cost", "proof", "progress", "busy", "expansions", "nimbers"):
                self.assertTrue(page["marks"][chart], chart)
            costs = [int(row["expansions"]) for row in rows if row["expansions"] != "0"]
            tops = page["marks"]["expansions"]
            self.assertEqual(len(tops), len(costs))
            self.assertEqual(tops[costs.index(max(costs))], min(tops))

    def test_a_campaign_resumes_and_its_ledger_keeps_the_first_cost(self):
        first = self.campaign(f"9..11,{ENDLESS}", "--expansion-limit", 200000, code=STOPPED)
        self.assertEqual([row["outcome"] for row in first], ["win"] * 3 + ["unknown"])
        self.assertIsNone(first[-1]["matches_conjecture"])
        second = self.campaign("1..12")
        self.assertEqual([row["outcome"] for row in second], [published(n) for n in range(1, 13)])
        self.assertEqual(second[8]["expansions"], 0)
        # The endless start's stepping stones have solved 13, which another store has yet to do.
        self.assertAlmostEqual(second[-1]["next_core_hours"] * 3600,
                               float(self.ledger()[12]["core_seconds"]), delta=0.001)
        self.assertGreater(self.campaign("1..12", "--db", "other")[-1]["next_core_hours"], 0)
        ledger = self.ledger()[:12]
        self.assertEqual([int(row["spots"]) for row in ledger], list(range(1, 13)))
        self.assertEqual(int(ledger[8]["expansions"]), first[0]["expansions"])
        openings = {row["spots"]: row["winning_move_wgosa"] for row in ledger}
        self.assertEqual([n for n in openings if openings[n]], ["3", "4", "5", "9", "10", "11"])
        self.assertEqual(self.result("replay", f"11+ {openings['11']}")["outcome"], "loss")

    def test_the_estimate_allows_for_a_search_that_was_stopped(self):
        self.campaign("1..20")
        # A blank model is far slower than the search that the estimate rests on.
        (stopped,) = self.campaign(21, "--model", "blank", "--no-learning", "--expansion-limit",
                                   60000, code=STOPPED)
        (row,) = self.campaign(20)
        self.assertGreater(row["next_core_hours"], 1.9 * stopped["total_core_seconds"] / 3600)

    def test_a_result_keeps_its_certificate_of_format_1(self):
        self.campaign(5, "--check", "--format", 1)
        names = [Path(row["certificate"]).name for row in self.campaign("5..6", "--check")]
        self.assertEqual(names, ["5.cert.zst", "6.manifest"])

    def test_the_ledger_has_the_checksum_of_the_file_that_was_checked(self):
        (row,) = self.campaign(9, "--check", "--certificates", "-proofs 'x'")
        certificate = Path(row["certificate"])
        self.assertEqual(certificate, self.folder.resolve() / "-proofs 'x'" / "9.manifest")
        for _ in range(2):
            digest = hashlib.sha256(certificate.read_bytes()).hexdigest()
            self.assertEqual(self.ledger()[0]["certificate_sha256"], digest)
            # A file that has changed since is written and checked anew.
            certificate.write_text("damaged")
            self.campaign(9, "--check", "--certificates", "-proofs 'x'")
            self.assertNotEqual(certificate.read_bytes(), b"damaged")

    def test_only_the_checkers_word_on_the_right_claim_counts_as_checked(self):
        program = shutil.copy(SPROUTS, self.folder / "sprouts")
        self.command(program, "campaign", 3, "--check", code=2)
        self.assertFalse((self.folder / "sprouts.db").exists())
        for script in ("exit 1", "exit 0", """echo '{"proved":true,"claim":"0*3 loss"}'"""):
            (self.folder / "sprouts-check").write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / "sprouts-check").chmod(0o755)
            self.assertIn("REFUSED", self.command(program, "campaign", 3, "--check", code=1).stdout)
            self.assertEqual(self.ledger()[0]["checked"], "false")


if __name__ == "__main__":
    unittest.main()
