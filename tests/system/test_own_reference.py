"""The solver against tables that it makes itself, and that the separate checker then proves.

They take the place of other programs' tables, which a fresh clone lacks.
"""

import json
import re

from programs import CHECKER, ProgramTest


class OwnReference(ProgramTest):
    def test_the_nimbers_of_larger_lands(self):
        proved = {}
        for spots in (13, 21, 26):
            self.sprouts("certify", spots, "-o", f"{spots}.cert", "--threads", 1, "--db", spots,
                         "--model", "blank" if spots == 13 else "shipped", "--no-learning")
            self.command(CHECKER, f"{spots}.cert")
            text = (self.folder / f"{spots}.cert").read_text()
            proved.update(re.findall(r"^(\S+) (\d+)$", text.split("\n", 1)[1], re.MULTILINE))
        self.assertGreater(len(proved), 3000)
        run = self.sprouts("nimbers", "--seed", 7, "--json", stdin="\n".join(proved))
        self.assertEqual([str(json.loads(line)["nimber"]) for line in run.stdout.splitlines()],
                         list(proved.values()))
