"""Tries the product's output in the programs that read it.

Needs pdflatex, lualatex, typst, pdftotext and soffice on PATH, the font DejaVu Serif, and the Python package
openpyxl.
"""

import re
from itertools import pairwise
from pathlib import Path

import openpyxl
from support import BINARY, PROJECT, DeskTest

NAMES = ["<script>", "=1+1", "50% & $x_1$ #2", "a|b", "../x", "Éowyn –"]


class RealPrograms(DeskTest):
    def assert_shows_names(self, pdf):
        text = " ".join(self.call("pdftotext", "-layout", pdf, "-").split())
        for name in [*NAMES, "99.0%"]:
            self.assertIn(name, text)

    def test_no_page_of_the_booklet_but_a_chapters_last_is_under_three_quarters_full(self):
        self.call(BINARY, "zine", PROJECT / "scenarios", "--trials", "2000", "--out", "b.pdf")
        pages = self.call("pdftotext", "-bbox", "b.pdf", "-").split("<page ")[2:]
        self.assertGreater(len(pages), 20)
        # An A5 page's text runs from 44 to 559 points, and only a chapter's heading is taller than 16.
        boxes = [[(float(a), float(b)) for a, b in re.findall(r'yMin="(.*?)".*yMax="(.*?)"', page)] for page in pages]
        for number, (words, following) in enumerate(pairwise(boxes), 2):
            if not any(top < 50 and bottom - top > 16 for top, bottom in following):
                last = max(bottom for _, bottom in words if bottom < 562)
                self.assertGreaterEqual((last - 44) / 515, 0.75, f"page {number}")

    def test_latex_prints_a_character_or_its_number_but_never_a_blank(self):
        latin = "".join(chr(code) for code in range(0xB7, 0x17F))
        title = f"title = '{latin}'"
        casters = "caster = [{ name = 'Мерлин', pa = 1 }, { name = '魔', pa = 2 }, { name = 'E\u0301owyn', pa = 3 }]"
        scenario = f"system = 'plausible'\ntarget.level = 4\n{casters}\n[[table]]\nname = 't'\n{title}"
        (self.desk / "s.toml").write_text(scenario, "utf-8")
        self.report(self.desk / "s.toml", "--format", "tex")
        table = "reports/s/tables/t.tex"
        (self.desk / "own.tex").write_text(
            f"\\documentclass{{article}}\\begin{{document}}\\input{{{table}}}\\end{{document}}"
        )
        for engine, document, merlin in [
            ("lualatex", table, "Мерлин"),
            ("lualatex", "own.tex", "(U+041C)(U+0435)"),
            ("pdflatex", table, "(U+041C)(U+0435)"),
        ]:
            with self.subTest(engine=engine, document=document):
                self.call(engine, "-interaction=nonstopmode", "-halt-on-error", "-jobname=out", document)
                log = (self.desk / "out.log").read_text("utf-8", errors="replace")
                self.assertEqual(re.findall("Missing character.*", log), [])
                text = self.call("pdftotext", "-raw", "out.pdf", "-")
                for name in [merlin, "(U+9B54)", "Éowyn"]:
                    self.assertIn(name, text)

    def test_latex_compiles_alone_and_in_a_document(self):
        self.report("tests/awkward", "--format", "tex")
        self.report("scenarios", "--format", "tex")
        tables = sorted(self.desk.glob("reports/*/tables/*.tex"))
        inputs = "".join(f"\\input{{{table.relative_to(self.desk).as_posix()}}}\n" for table in tables)
        (self.desk / "all.tex").write_text(
            f"\\documentclass{{article}}\\usepackage{{lmodern}}\\begin{{document}}\n{inputs}\\end{{document}}\n"
        )
        for document in ["all.tex", "reports/names/tables/x.tex"]:
            self.call("pdflatex", "-interaction=nonstopmode", "-halt-on-error", document)
            self.assert_shows_names(Path(document).stem + ".pdf")

    def test_typst_compiles_alone_and_in_a_document(self):
        self.report("tests/awkward", "--format", "typ")
        self.report("scenarios", "--format", "typ")
        tables = sorted(self.desk.glob("reports/*/tables/*.typ"))
        includes = "".join(f'#include "{table.relative_to(self.desk).as_posix()}"\n' for table in tables)
        (self.desk / "all.typ").write_text(includes)
        for document in ["all.typ", "reports/names/tables/x.typ"]:
            self.call("typst", "compile", document, "out.pdf")
            self.assert_shows_names("out.pdf")

    def test_a_spreadsheet_reader_sees_numbers_and_text(self):
        self.report("tests/awkward/names.toml", "--format", "xlsx")
        sheet = openpyxl.load_workbook(self.desk / "reports/names/tables/x.xlsx").active
        name, chance = next(row[1:3] for row in sheet.iter_rows() if row[1].value == "=1+1")
        self.assertEqual([name.data_type, chance.value, chance.number_format], ["s", 0.91, "0.0%"])

    def test_a_german_libreoffice_reads_the_semicolon_style(self):
        self.report("tests/awkward/names.toml", "--format", "csv", "--csv-style", "semicolon")
        # Split at semicolons, quote with ", read UTF-8 from line 1 in German, and detect percentages.
        german = "--infilter=CSV:59,34,76,1,,1031,false,true"
        profile = f"-env:UserInstallation={(self.desk / 'profile').as_uri()}"
        files = ["reports/names/results.csv", "reports/names/tables/x.csv"]
        self.call("soffice", profile, "--headless", german, "--convert-to", "xlsx", *files)
        header, *rows = openpyxl.load_workbook(self.desk / "results.xlsx").active.values
        rows = [dict(zip(header, row)) for row in rows]
        first = next(row for row in rows if row["measure"] == "success")
        self.assertEqual([first["variant"], first["caster"], first["exact"]], ["base", 'Éowyn – "the Grey", Jr', 0.99])
        self.assertIn("'=1+1", [row["caster"] for row in rows])
        table = openpyxl.load_workbook(self.desk / "x.xlsx").active
        self.assertEqual(next(row[2] for row in table.values if row[1] == "<script>"), 0.96)
