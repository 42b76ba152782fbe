"""The check of includes refuses what it should."""

import sys

from programs import ROOT, ProgramTest


class Layering(ProgramTest):
    def check(self, path, included, code):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#include {included}\n")
        self.command(sys.executable, ROOT / "scripts" / "check_includes.py", self.folder, code=code)
        file.unlink()

    def test_directions(self):
        self.check("worker/a.h", '"common/facts/fact.h"', 0)
        self.check("master/session/a.cpp", '"worker/worker.h"', 0)
        self.check("master/schedule/a.h", '"worker/worker.h"', 1)
        self.check("master/session/a.h", '"master/cli/console.h"', 1)
        self.check("common/game/a.h", '"common/guide/model/difficulty_model.h"', 1)
        self.check("worker/a.h", '"../master/schedule/master.h"', 1)
        self.check("common/checker/a.cpp", '"common/base/failure.h"', 1)
        self.check("master/session/a.cpp", "<rocksdb/db.h>", 1)
        self.check("master/a.cpp", "<vector>", 1)

    def test_no_two_files_include_each_other(self):
        self.check("worker/a.cpp", '"worker/b.h"', 0)
        (self.folder / "worker" / "b.h").write_text('#include "worker/a.h"\n')
        self.check("worker/a.cpp", '"worker/b.h"', 1)
