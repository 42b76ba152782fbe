"""Lists of positions, and work that is shared between stores."""

import signal

from programs import ENDLESS, SPROUTS, STOPPED, ProgramTest, json_lines, published


class Sharing(ProgramTest):
    def solve_list(self, text, *words, **options):
        (self.folder / "list").write_bytes(text if isinstance(text, bytes) else text.encode())
        return json_lines(self.sprouts("solve", "--list", "list", "--json", "--threads", 1, *words,
                                       **options).stdout)

    def test_a_list_stops_and_goes_on(self):
        starts = (5, 6, 20, 3)
        text = "".join(f"0*{n}  # a start\r\n" for n in starts).encode("utf-16")
        first = self.solve_list(text, "--expansion-limit", 1500, code=STOPPED)
        self.assertEqual([row["outcome"] for row in first], ["win", "loss", "unknown", "win"])
        # Its winning move has not been sought.
        self.assertEqual(first[3]["reason"], "reached the expansion limit")
        self.assertTrue(list((self.folder / "sprouts.db" / "checkpoints").iterdir()))
        second = self.solve_list(text, ranks=3)
        self.assertEqual([(row["spots"], row["outcome"]) for row in second],
                         [(n, published(n)) for n in starts])
        self.assertEqual((second[0]["expansions"], second[0]["winning_move"]),
                         (0, first[0]["winning_move"]))
        status = self.result("status")
        self.assertEqual((status["target"], status["state"], status["legs"]),
                         ("list list", "solved", 2))
        # What it prints is a list again.
        printed = self.sprouts("solve", "--list", "list").stdout
        self.assertEqual(len(self.solve_list(printed)), len(starts))

    def test_after_a_stop_a_list_gives_what_the_store_knows(self):
        for words, known in (([], ["loss", "win"]), (["--misere"], ["win", "win"])):
            self.solve_list("0*5\n0*6", *words)
            rows = self.solve_list("0*30.2\n0*6\n0*5\n0*31.2", "--expansion-limit", 50, *words,
                                   code=STOPPED)
            self.assertEqual([row["outcome"] for row in rows], ["unknown", *known, "unknown"])
        stopped, lost = self.solve_list("0*30.2\n0*6", "--expansion-limit", 50, code=STOPPED,
                                        ranks=3)
        self.assertEqual((lost["outcome"], "reason" in lost, "reason" in stopped),
                         ("loss", False, True))

    def test_a_bad_list_changes_nothing(self):
        for text, words, cause in (("0*3\nabab\n", [], "line 2"), ("0*3", [5], "--list"),
                                   ("# part of 0*9 misere\n0*3", [], "give --misere")):
            self.assertIn(cause, self.solve_list(text, *words, code=2)[0]["error"])
        self.assertFalse((self.folder / "sprouts.db").exists())

    def test_a_merge_says_what_it_settled_and_books_each_leg_once(self):
        def solve(db, *words, **options):
            return self.result("solve", *words, "--db", db, "--threads", 1, **options)["expansions"]

        common = solve("ours", 20, "--expansion-limit", 300, code=STOPPED)
        self.sprouts("db", "backup", "theirs", "--db", "ours")
        here, there = solve("ours", 4, "--misere"), solve("theirs", 20)
        merged = self.result("db", "merge", "theirs", "--db", "ours")
        settled = [(row["target"], row["outcome"]) for row in merged["settled"]]
        # The rest belongs to the stepping stone that the first leg stopped in.
        self.assertEqual(settled[0], ("0*20", "loss"))
        self.assertEqual(merged["booked_expansions"], there)
        self.assertIn("booked no new cost",
                      self.sprouts("db", "merge", "theirs", "--db=ours").stdout)
        self.assertIn("settled 0*4 misere: a loss",
                      self.sprouts("db", "merge", "ours", "--db=theirs").stdout)
        for db in ("ours", "theirs"):
            self.assertEqual(self.result("status", "--db", db)["expansions"], common + here + there)
        rows = json_lines(self.sprouts("campaign", "1..11,20", "--db", "ours", "--json").stdout)
        self.assertEqual(sum(row["total_expansions"] - row["expansions"] for row in rows),
                         common + there)
        self.assertGreater(sum(row["total_cpu_seconds"] for row in rows),
                           merged["booked_cpu_hours"] * 3600)

    def test_a_split_follows_the_steering(self):
        def split(*steering):
            self.sprouts("solve", 15, *steering, "--threads", 1, "--expansion-limit", 1,
                         code=STOPPED)
            self.sprouts("split", 15, "--parts", 2)
            return {line for part in ("part1.txt", "part2.txt")
                    for line in (self.folder / part).read_text().splitlines() if line[0] != "#"}

        usual = split()
        reply = "0*7.AB|0*7.AB"
        steered = split("--first", reply)
        self.assertIn("0*7+0*5.A|0*2.A", steered - usual)
        self.assertEqual(split("--avoid", reply), usual)

    def test_two_sites_solve_the_parts_of_a_split(self):
        target = ["0*12", "--threads", 1]
        whole = self.result("solve", *target, "--db", "alone")
        spent = self.result("solve", *target, "--expansion-limit", 1, code=STOPPED)["expansions"]
        self.sprouts("db", "backup", "theirs")
        parts = json_lines(self.sprouts("split", target[0], "--parts=2", "-op", "--json").stdout)
        self.assertEqual([part["file"] for part in parts], ["p1.txt", "p2.txt"])
        for part, db in zip(parts, ("sprouts.db", "theirs")):
            rows = self.solve_list((self.folder / part["file"]).read_text(), "--db", db)
            self.assertEqual(len(rows), part["positions"])
            self.assertTrue(rows)
            spent += sum(row["expansions"] for row in rows)
        self.sprouts("db", "merge", "theirs")
        self.assertEqual(self.result("status", target[0])["target_expansions"], spent)
        last = self.result("solve", *target)
        self.assertEqual(last["outcome"], whole["outcome"])
        self.assertLess(last["expansions"], whole["expansions"] / 2)
        self.assertIn("already", self.sprouts("split", target[0], "-o", "p").stderr)
        self.assertEqual(self.solve_list((self.folder / "p1.txt").read_text()), [])

    def test_a_stream_answers_each_line_before_the_next(self):
        process = self.start(SPROUTS, "nimbers", "--stream", "--threads", 1, bufsize=0)
        for line, answer in ((b"0*2.12\r\n", b"0*2.12\t3\n"), (b"# c\nabab\n", b"abab\t?\n"),
                             (b"0*3\n", b"0*3\t1\n")):
            process.stdin.write(line)
            self.assertEqual(process.stdout.readline(), answer)
        process.send_signal(signal.SIGTERM)
        self.wait_for(lambda: process.poll() is not None, "the stop")
        self.assertIn("line 3", self.finish(process, STOPPED).stderr)
        run = self.sprouts("nimbers", "--stream", "--json", stdin="x y\n0*3", code=2)
        self.assertEqual([row.get("nimber") for row in json_lines(run.stdout)], [None, 1])
        self.sprouts("nimbers", "--stream", "--expansion-limit", 9, stdin=f"0*{ENDLESS}",
                     code=STOPPED)
