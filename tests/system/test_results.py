"""The answers for 1 to 23 spots, however the solver is started, and their certificates."""

from programs import CHECKER, ProgramTest, json_lines, published

SPOTS = range(1, 24)


class Results(ProgramTest):
    def test_the_pattern_of_these_tests_is_the_published_table(self):
        table = {int(row["n"]): row["normal"] for row in self.shared_table("published-results.tsv")}
        for n in range(1, 45):
            self.assertEqual(table[n][0].lower(), published(n)[0], n)

    def test_one_process_and_its_certificates(self):
        for n in SPOTS:
            with self.subTest(n=n):
                self.assertEqual(self.result("solve", n)["outcome"], published(n))
                self.accept_certificate(n)

    def test_later_searches_do_not_enlarge_a_certificate(self):
        for spots in (15, 26):
            self.result("solve", spots, "--threads", 1)
            self.sprouts("db", "backup", spots)
        self.sprouts("campaign", "16..33", "--threads", 1)
        for spots in (15, 26):
            then, now = (self.result("certify", spots, "-o", f"{spots}-{db}.cert",
                                     "--threads", 1, "--db", db)
                         for db in (str(spots), "sprouts.db"))
            self.assertLess(now["lines"], 1.2 * then["lines"])

    def test_two_ranks(self):
        self.campaign(2)

    def test_three_ranks_and_their_certificates(self):
        self.campaign(3)
        for n in SPOTS:
            with self.subTest(n=n):
                self.accept_certificate(n)

    def test_five_ranks(self):
        self.campaign(5)

    def test_solve_under_mpirun_uses_the_workers(self):
        result = self.result("solve", 22, "--threads", 1, ranks=3)
        self.assertEqual((result["outcome"], result["workers"]), ("win", 2))
        # Most facts go from worker to worker, and never reach the master.
        self.assertGreater(result["counters"]["facts_sent"],
                           2 * result["counters"]["facts_received"])

    def test_one_rank_is_one_process(self):
        self.assertEqual(self.result("solve", 11, ranks=1)["outcome"], "win")

    def test_alpha_beta_on_three_ranks(self):
        result = self.result("solve", 17, "--search", "alpha-beta", "--threads", 1, ranks=3)
        self.assertEqual(result["outcome"], "win")

    def test_certify_under_mpirun_solves_what_is_missing(self):
        self.accept_certificate(14, ranks=3)

    def test_reference_nimbers(self):
        rows = self.shared_table("larger-lands.tsv")[::10]
        run = self.sprouts("nimbers", stdin="".join(row["position"] + "\n" for row in rows))
        self.assertEqual(run.stdout.splitlines(),
                         [f"{row['position']}\t{row['nimber']}" for row in rows])

    def campaign(self, ranks):
        run = self.sprouts("campaign", "1..23", "--threads", 1, "--json", ranks=ranks)
        self.assertEqual({row["spots"]: row["outcome"] for row in json_lines(run.stdout)},
                         {n: published(n) for n in SPOTS})

    def accept_certificate(self, n, ranks=0):
        self.sprouts("certify", n, "-o", "proof.zst", "--force", ranks=ranks)
        verdict = self.command(CHECKER, "proof.zst").stdout
        self.assertRegex(verdict, "win" if published(n) == "win" else "los")
