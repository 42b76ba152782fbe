"""What job scripts rely on: commands, JSON keys and exit codes. None of it may ever change."""

from programs import CHECKER, ProgramTest, json_lines

SOLVE_KEYS = {"position", "outcome", "expansions", "facts", "seconds", "cpu_seconds", "workers",
              "jobs", "tree_nodes"}
COMMANDS = ["solve", "nimbers", "moves", "campaign", "status", "certify", "db", "report", "equiv",
            "study"]


class Commands(ProgramTest):
    def test_help_and_version(self):
        overview = self.sprouts("--help").stdout
        for command in COMMANDS:
            self.assertIn(f"\n  {command} ", overview)
            self.assertIn(f"sprouts {command} [OPTIONS]", self.sprouts(command, "--help").stdout)
        self.assertRegex(self.sprouts("--version").stdout, r"\d+\.\d+\.\d+")
        self.assertIn("--shard", self.command(CHECKER, "--help").stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_solve_speaks_plainly(self):
        self.assertRegex(self.sprouts("solve", 5).stdout, "(?i)first player wins")

    def test_a_win_has_a_move_that_loses_for_the_opponent(self):
        result = self.result("solve", 11)
        self.assertLessEqual(SOLVE_KEYS, result.keys())
        self.assertEqual((result["spots"], result["outcome"]), (11, "win"))
        self.assertIn(result["winning_move"], self.sprouts("moves", "0*11").stdout.splitlines())
        reply = self.result("solve", "--position", result["winning_move"], "--db", "other")
        self.assertEqual(reply["outcome"], "loss")
        self.assertFalse({"winning_move", "spots"} & reply.keys())

    def test_a_bare_number_is_a_count_only_for_solve(self):
        self.assertEqual(self.result("solve", 12)["spots"], 12)
        self.assertNotIn("spots", self.result("solve", "--position", "12"))

    def test_nimber(self):
        self.assertEqual(self.result("solve", 4, "--nimber")["nimber"], 1)
        self.assertEqual(self.result("solve", "0*4+0*5", "--nimber")["nimber"], 0)

    def test_misere(self):
        lines = "".join(f"0*{n}\n" for n in range(1, 7))
        rows = self.sprouts("nimbers", "--misere", stdin=lines).stdout.splitlines()
        self.assertEqual("".join(row.split("\t")[1] for row in rows), "WLLLWW")

    def test_misere_and_normal_facts_share_a_store_without_mixing(self):
        for _ in range(2):
            self.assertEqual(self.result("solve", 4)["outcome"], "win")
            self.assertEqual(self.result("solve", 4, "--misere")["outcome"], "loss")

    def test_a_second_run_answers_from_the_store(self):
        first, second = self.result("solve", 14), self.result("solve", 14)
        self.assertGreater(first["expansions"], 0)
        self.assertEqual((second["outcome"], second["expansions"]), ("loss", 0))
        self.assertEqual(self.result("status")["facts"], first["facts"])

    def test_another_n_reuses_the_facts(self):
        alone = self.result("solve", 16, "--threads", 1, "--db", "alone")
        self.result("solve", 15, "--threads", 1)
        self.assertLess(self.result("solve", 16, "--threads", 1)["expansions"], alone["expansions"])

    def test_one_thread_is_deterministic(self):
        first, second = (self.result("solve", 14, "--threads", 1, "--seed", 7, "--db", db)
                         for db in "ab")
        self.assertEqual(first["expansions"], second["expansions"])

    def test_queries_leave_no_store(self):
        self.assertEqual(self.sprouts("nimbers", stdin="0*3\n!\n").stdout, "0*3\t1\n!\t0\n")
        self.assertEqual(len(self.sprouts("moves", "0").stdout.splitlines()), 1)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_files_from_windows(self):
        text = "# starts\r\n0*2\r\n\r\n0*3"
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "list").write_bytes(text.encode(encoding))
            self.assertEqual(self.sprouts("nimbers", "list").stdout, "0*2\t0\n0*3\t1\n")

    def test_campaign_with_checks_and_its_report(self):
        rows = json_lines(self.sprouts("campaign", "1..4,9", "--check", "--json").stdout)
        self.assertEqual(sorted(row["spots"] for row in rows), [1, 2, 3, 4, 9])
        for row in rows:
            self.assertLessEqual(SOLVE_KEYS, row.keys())
            self.assertTrue(row["matches_conjecture"] and row["checked"], row)
        self.sprouts("report", "-o", "report.html")
        self.assertIn("<svg", (self.folder / "report.html").read_text())

    def test_a_damaged_certificate_is_refused(self):
        self.sprouts("certify", 9, "-o", "proof")
        self.command(CHECKER, "proof")
        lines = (self.folder / "proof").read_text().splitlines(keepends=True)
        del lines[len(lines) // 2:len(lines) // 2 + 20]
        (self.folder / "forged").write_text("".join(lines))
        self.command(CHECKER, "forged", code=1)

    def test_facts_move_between_stores(self):
        facts = self.result("solve", 11)["facts"]
        self.sprouts("db", "backup", "copy")
        self.sprouts("db", "merge", "copy", "--db", "merged")
        self.sprouts("db", "check", "--db", "merged")
        self.assertEqual(self.facts("merged"), facts)
        self.sprouts("db", "export", "facts.spr")
        self.sprouts("db", "import", "facts.spr", "--db", "hinted")
        self.assertEqual(self.facts("hinted"), 0)

    def test_a_database_of_spots_leads_to_a_certificate(self):
        self.sprouts("db", "import", self.shared_file("twelve-spots.spr"))
        self.sprouts("certify", 12, "-o", "proof")
        self.command(CHECKER, "proof")
