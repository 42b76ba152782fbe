"""Models as files: chosen, kept in the store, sent to workers, recorded and trained."""

import hashlib

from programs import ROOT, STOPPED, ProgramTest

NO_STONES = "0*27+0"  # The lone spot keeps the solver from smaller starts.


class Models(ProgramTest):
    def expansions(self, *options, db, spots=12, **more):
        result = self.result("solve", spots, "--threads", 1, "--db", db, *options, **more)
        self.assertEqual(result["outcome"], "loss")
        return result["expansions"]

    def test_a_model_is_named_by_the_hash_of_its_file(self):
        shipped = (ROOT / "common" / "guide" / "model" / "shipped.model").read_bytes()
        info = self.result("model", "info")
        self.assertEqual(info["sha256"], hashlib.sha256(shipped).hexdigest())
        self.sprouts("model", "export", "x.model.gz")
        self.assertEqual(self.result("model", "info", "x.model.gz"), info)
        self.assertEqual(self.result("model", "info", "blank")["largest_start"], 0)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["x.model.gz"])

    def test_the_store_keeps_its_model_and_the_ledger_records_it(self):
        blank = self.result("model", "info", "blank")["sha256"]
        self.sprouts("solve", 12, "--model", "blank", "--expansion-limit", 200, code=STOPPED)
        row = self.result("campaign", 7, "--check", "--no-learning")
        self.assertEqual(row["model_sha256"], blank)
        self.sprouts("db", "backup", "copy")
        self.assertEqual(self.result("model", "export", "x", "--db", "copy")["sha256"], blank)
        self.sprouts("solve", 3, "--model", "shipped")
        self.assertTrue(self.result("model", "info")["shipped"])

    def test_the_model_reaches_a_worker_on_another_rank(self):
        options = ("--model", "blank", "--no-learning")
        blank = self.expansions(*options, db="a")
        shipped = self.expansions(db="b")
        self.assertGreater(blank, 2 * shipped)
        self.assertGreater(self.expansions(*options, db="c", ranks=2), 2 * shipped)

    def test_a_run_learns_and_one_thread_repeats_that_exactly(self):
        blank = self.result("model", "info", "blank")["sha256"]
        counts = [self.expansions("--model", "blank", "--learning", db=db) for db in "ab"]
        models = [self.result("model", "info", "--db", db) for db in "ab"]
        self.assertEqual((counts[0], models[0]), (counts[1], models[1]))
        self.assertNotEqual(models[0]["sha256"], blank)
        self.assertEqual(models[0]["largest_start"], 12)
        self.assertLess(counts[0], self.expansions("--model", "blank", "--no-learning", db="c"))

    def test_the_same_command_keeps_what_it_has_learned(self):
        command = ("solve", "--position", NO_STONES, "--model", "blank", "--threads", 1,
                   "--learning", "--expansion-limit")
        first = self.result(*command, 30000, code=STOPPED)
        self.assertGreater(first["learning_seconds"], 0)
        learned = self.result("model", "info")
        self.assertEqual(learned["largest_start"], 27)
        second = self.result(*command, 10, code=STOPPED)
        self.assertEqual(second["learning_seconds"], 0)
        self.assertEqual(self.result("model", "info"), learned)

    def test_by_default_only_a_blank_model_learns(self):
        self.result("solve", 27, "--threads", 1, "--model", "blank", "--expansion-limit", 20000,
                    code=STOPPED)
        self.result("model", "export", "young.model")
        for db, model, options, learns in (("a", "blank", [], True),
                                           ("b", "young.model", [], False),
                                           ("c", "young.model", ["--learning"], True)):
            result = self.result("solve", 27, "--threads", 1, "--db", db, "--model", model,
                                 "--expansion-limit", 6000, *options, code=STOPPED)
            self.assertEqual(result["learning_seconds"] > 0, learns, db)

    def test_the_last_of_the_two_learning_flags_counts(self):
        solve = ("solve", 12, "--model", "blank", "--threads", 1, "--db")
        for db, before, after, learns in (("a", "--no-learning", ["--learning"], True),
                                          ("b", "-q", ["--no-learning", "--learning"], True),
                                          ("c", "--learning", ["--no-learning"], False),
                                          ("d", "-q", ["--learning", "--no-learning"], False)):
            result = self.result(before, *solve, db, *after)
            self.assertEqual(result["learning_seconds"] > 0, learns, db)

    def test_a_start_that_is_halved_does_not_count_as_learned_whole(self):
        self.sprouts("solve", "--position", "0*20+0", "--model", "blank", "--threads", 1,
                     "--learning", "--expansion-limit", 12000, code=STOPPED)
        self.assertEqual(self.result("model", "info")["largest_start"], 12)

    def test_a_misere_run_trains_its_own_network(self):
        self.sprouts("solve", 12, "--misere", "--model", "blank", "--threads", 1,
                     "--learning", "--expansion-limit", 30000, code=STOPPED)
        learned = self.result("model", "info")
        self.assertEqual((learned["largest_start"], learned["largest_misere_start"]), (0, 12))
        trained = self.result("model", "train", "--misere", "--up-to", 6, "--model", "blank",
                              "-o", "x")
        self.assertEqual((trained["largest_start"], trained["largest_misere_start"]), (0, 6))

    def test_the_master_learns_from_workers_on_other_ranks(self):
        # A round begins only once samples have come. When it ends is a matter of timing.
        result = self.result("solve", "--position", NO_STONES, "--model", "blank", "--threads", 1,
                             "--learning", "--expansion-limit", 40000, ranks=3, code=STOPPED)
        self.assertGreater(result["learning_seconds"], 0)

    def test_a_bad_model_is_refused_and_changes_nothing(self):
        self.sprouts("model", "export", "x")
        (self.folder / "x").write_bytes((self.folder / "x").read_bytes()[:-1])
        for name, cause in (("x", "cut short"), ("absent", "absent"), ("/dev/zero", "begin")):
            self.assertIn(cause, self.sprouts("solve", 3, "--model", name, code=2).stderr)
        self.assertFalse((self.folder / "sprouts.db").exists())

    def test_training_on_a_store_saves_work(self):
        train = ["model", "train", "--from-store", "--model", "blank", "-o", "x"]
        self.sprouts("solve", "--position", "0*3.12")
        self.assertIn("no start", self.sprouts(*train, "--misere", code=2).stderr)
        self.sprouts("campaign", "1..15,17", "--threads", 1)
        self.assertIn("--up-to", self.sprouts(*train, "--up-to", 9, code=2).stderr)
        trained = self.result(*train)
        self.assertEqual(trained["largest_start"], 15)
        self.assertEqual(self.result("model", "info", "x"), trained)
        self.assertLess(self.expansions("--model", "x", "--no-learning", db="a"),
                        self.expansions("--model", "blank", "--no-learning", db="b"))

    def test_training_leaves_out_the_positions_that_are_withheld(self):
        train = ("model", "train", "--model", "blank", "--up-to", 5, "-o")
        (self.folder / "none").write_text("0*40.12\n")
        (self.folder / "some").write_text("0*4\n0*5\n")
        plain, none, some = (self.result(*train, name + ".model", *options)["sha256"]
                             for name, options in (("plain", ()), ("none", ("--withhold", "none")),
                                                   ("some", ("--withhold", "some"))))
        self.assertEqual(plain, none)
        self.assertNotEqual(plain, some)
        self.assertIn("absent", self.sprouts(*train, "x", "--withhold", "absent", code=2).stderr)

    def test_training_repeats_exactly_and_beats_the_blank_model(self):
        first, second = (self.result("model", "train", "--model", "blank", "--up-to", 7, "-o", name)
                         for name in ("first", "second"))
        self.assertEqual(first, second)
        self.assertEqual(self.result("model", "info", "first"), first)
        self.assertIn(first["largest_start"], range(2, 8))
        self.assertLess(self.expansions("--model", "first", "--no-learning", db="a", spots=7),
                        self.expansions("--model", "blank", "--no-learning", db="b", spots=7))
        self.sprouts("model", "train", "-o", "late", "--time-limit", "0.1s", code=STOPPED)
