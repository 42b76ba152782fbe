"""Files as people have them read like clean ones, and output is what its name says."""

import gzip
import lzma

from programs import CHECKER, ProgramTest

LIST = "0*3\n0*2.12\n0.0.}]!\n"
VALUES = "0*3\t1\n0*2.12\t3\n0.0.}]!\t0\n"
SPR = "[Positions+Nimber]\n0*4 1\n0*2.12.AB|AB 0\n"


class UserFiles(ProgramTest):
    def hints(self, content, *options):
        """What a new store exports after importing that."""
        db = f"db{len(list(self.folder.iterdir()))}"
        self.sprouts("db", "import", "-", "--db", db, stdin=content)
        return self.sprouts("db", "export", "-", "--hints", "--db", db, *options).stdout

    def refusal(self, *words, stdin):
        errors = self.sprouts(*words, stdin=stdin, code=2).stderr
        self.assertTrue(errors.replace("\n", "").isprintable(), errors)
        return errors

    def test_glop_on_surfaces_in_and_out(self):
        content = "[Positions+Nimber]\n0*2@1 0\n1zy.zy 1\n"
        self.assertEqual(self.result("db", "import", "-", stdin=content)["added"], 2)
        ours = self.hints(content, "--all-surfaces")
        self.assertEqual(ours.count("@0 1\n"), 1)
        theirs = self.hints(content, "--glop")
        self.assertEqual(theirs, ours.replace("@0", ""))
        self.assertEqual(self.hints(theirs, "--all-surfaces"), ours)

    def test_glops_losing_positions_are_hints_of_nimber_0(self):
        self.assertEqual(self.hints("[WinLoss:Losing_Position]\n0*6\n"),
                         "[Positions+Nimber]\n0*6 0\n")

    def test_compressed_lists_and_values(self):
        expected = self.hints(SPR)
        self.sprouts("db", "export", "x.spr.zst", "--hints", "--db", "db0")
        self.assertEqual(self.hints((self.folder / "x.spr.zst").read_bytes()), expected)
        for compress in (gzip.compress, lzma.compress):
            self.assertEqual(self.hints(compress(SPR.encode())), expected)
            data = compress(LIST.encode("utf-16"))
            self.assertEqual(self.sprouts("nimbers", stdin=data).stdout, VALUES)
            for damaged in (data[:-6], data[:-6] + bytes([data[-6] ^ 1]) + data[-5:]):
                self.assertRegex(self.refusal("nimbers", stdin=damaged), "damaged|cut short")

    def test_half_of_a_surrogate_pair_is_refused_only_in_a_position(self):
        data = ("# cut \ud83c\n" + LIST).encode("utf-16", "surrogatepass")
        self.assertEqual(self.sprouts("nimbers", stdin=data).stdout, VALUES)
        data = "0*3\n0\ud83c.1\n".encode("utf-16", "surrogatepass")
        self.assertIn("line 2", self.refusal("nimbers", stdin=data))

    def test_output_is_compressed_as_its_name_says(self):
        self.sprouts("certify", 11, "-o", "plain", "--threads", 1)
        self.sprouts("db", "export", "plain.spr")
        for ending, decompress in ((".gz", gzip.decompress), (".xz", lzma.decompress)):
            self.sprouts("db", "export", "x.spr" + ending)
            self.assertEqual(decompress((self.folder / ("x.spr" + ending)).read_bytes()),
                             (self.folder / "plain.spr").read_bytes())
            self.sprouts("report", "-o", "x.html" + ending)
            self.assertIn(b"<html", decompress((self.folder / ("x.html" + ending)).read_bytes()))
        for ending, magic in ((".gz", b"\x1f\x8b"), (".xz", b"\xfd7zXZ"), (".zst", b"(\xb5/\xfd")):
            size = self.result("certify", 11, "-o", "x" + ending)["certificate_bytes"]
            data = (self.folder / ("x" + ending)).read_bytes()
            self.assertEqual((data[:len(magic)], len(data)), (magic, size))
            self.command(CHECKER, "x" + ending)
        self.assertTrue(data[4] & 4, "zstd's header announces a checksum")

    def test_a_name_that_promises_another_format_is_refused(self):
        self.sprouts("solve", 3)
        for words in (["report", "-o", "x.pdf"], ["report", "-o", "x.PNG"],
                      ["report", "--csv", "x.xlsx"], ["db", "export", "x.zip"],
                      ["certify", 3, "-o", "x.cert.bz2"]):
            self.sprouts(*words, code=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["sprouts.db"])

    def test_spreadsheets(self):
        expected = self.hints(SPR)
        for content in ('"[Positions+Nimber]",""\n"0*4","1"\n,\n"0*2.12.AB|AB","0"\n',
                        "[POSITIONS+NIMBER];;\n0*4;1;\n0*2.12.AB|AB; 0;\n",
                        '"[positions+nimber]"\n"0*4 1"\n"0*2.12.AB|AB"\t"0"\n'):
            self.assertEqual(self.hints(content), expected, content)
        for content in ('"0*3"\n"0*2.12"\n"0.0.}]!"\n', "0*3,,\n,,\n0*2.12;3\n0.0.}]!;\n"):
            self.assertEqual(self.sprouts("nimbers", stdin=content).stdout, VALUES)

    def test_what_cannot_be_read_for_sure_names_its_cause(self):
        for content, cause in (("My positions\n" + LIST, "title"), ("Position,Nimber\n", "title"),
                               ("1,2\n", "second column"), ("0*2.\t1\n", "boundary or a value"),
                               (SPR, "db import"), (b"PK\3\4\xff\xfe", "workbook")):
            self.assertIn(cause, self.refusal("nimbers", stdin=content))
        for content, cause in (("My values\n" + SPR, "title"), (SPR + "0*5,1,2\n", "third"),
                               (SPR.replace("]\n", "]\nposition,nimber\n"), "title")):
            self.assertIn(cause, self.refusal("db", "import", "-", stdin=content))

    def test_what_nimbers_and_moves_print_can_be_given_back(self):
        for options in ([], ["--json"], ["--misere"]):
            printed = self.sprouts("nimbers", *options, stdin=LIST).stdout
            self.assertEqual(self.sprouts("nimbers", stdin=printed).stdout, VALUES)
        children = self.sprouts("moves", "0*3", "--values").stdout
        self.assertEqual(self.sprouts("nimbers", stdin=children).stdout,
                         children.replace("\twinning", ""))
