"""Tries the product's output in the programs that read it.

Needs chromium, pdflatex, lualatex, typst, pdftotext and soffice on PATH, the font DejaVu Serif, and the Python packages
openpyxl and playwright.
"""

import html
import json
import os
import re
import shutil
from pathlib import Path

import openpyxl
from playwright.sync_api import sync_playwright
from support import DeskTest

NAMES = ["<script>", "=1+1", "50% & $x_1$ #2", "a|b", "../x", "Éowyn –"]
CHROMIUM = [
    "chromium",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
] + (["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [])
# Picks from the look-up's menus by their labels, as a referee would, and leaves what the panel shows in the title.
PICKER = """<script>
const seen = PICKS.map(picks => {
  for (const label of document.querySelectorAll("#choices label")) {
    const menu = label.querySelector("select");
    menu.value = picks[label.firstChild.textContent];
    menu.dispatchEvent(new Event("change"));
  }
  const tiles = [...document.querySelectorAll("#answer div")].filter(tile => tile.offsetHeight > 0);
  return Object.fromEntries(tiles.map(tile => [tile.firstChild.textContent, tile.lastChild.textContent]));
});
const { scrollWidth, clientWidth } = document.documentElement;
document.title = JSON.stringify({ seen, overflows: scrollWidth > clientWidth });
</script>"""


class RealPrograms(DeskTest):
    def look_up(self, name, *picks):
        page = self.desk / "reports" / name / "index.html"
        picker = PICKER.replace("PICKS", json.dumps(picks).replace("<", "\\u003c"))
        page.write_text(page.read_text("utf-8").replace("</body>", picker + "</body>"), "utf-8")
        profile = f"--user-data-dir={self.desk / 'profile'}"
        dom = self.call(*CHROMIUM, profile, "--window-size=500,800", "--dump-dom", page.as_uri())
        found = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))
        self.assertFalse(found["overflows"], "the page is wider than a small screen")
        return found["seen"]

    def assert_shows_names(self, pdf):
        text = " ".join(self.call("pdftotext", "-layout", pdf, "-").split())
        for name in [*NAMES, "99.0%"]:
            self.assertIn(name, text)

    def test_look_up_shows_the_cell_that_is_picked(self):
        self.report("scenarios/three-mages.toml", "--format", "html")
        dezar, langam = self.look_up(
            "three-mages", {"Caster": "Dezar", "Level": "16"}, {"Caster": "Langam", "Level": "2"}
        )
        self.assertEqual([dezar["Success"], dezar["Collapse"], langam["Success"]], ["17.7%", "15.9%", "83.3%"])

    def test_look_up_keeps_names_as_text_and_gives_a_forbidden_cell_its_reason(self):
        self.report("tests/awkward/names.toml", "--format", "html")
        script, forbidden = self.look_up(
            "names", *({"Variant": "base", "Caster": name, "Level": "3"} for name in ["<script>", "../x"])
        )
        self.assertEqual(script["Success"], "96.0%")
        self.assertIn("=ghoul</script> routed", script)
        self.assertEqual(forbidden, {"Forbidden": "level 3 needs 9 POW in the staff; this one has 4"})

    def test_look_up_among_ten_thousand_cells(self):
        sweeps = ["--set", "mp=1..100", "--set", "level=1..100", "--set", "dice=2"]
        self.report("tests/awkward/one-cell.toml", "--format", "html", *sweeps)
        self.assertEqual(self.look_up("one-cell", {"MP": "99", "Level": "7"})[0]["Success"], "58.3%")

    def test_look_up_agrees_with_its_menus_after_back_and_forward(self):
        self.report("scenarios/three-mages.toml", "--format", "html")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM[1:])
            page = browser.new_page()
            page.goto(next((self.desk / "reports/three-mages/tables").glob("*.html")).as_uri())
            page.goto((self.desk / "reports/three-mages/index.html").as_uri())
            caster, level = page.locator("#choices select").all()
            caster.select_option("Dezar")
            level.select_option("16")
            page.go_back()
            page.go_forward()
            page.evaluate("new Promise(requestAnimationFrame)")
            shown = [caster.input_value(), level.input_value(), page.locator("#answer dd").first.inner_text()]
            self.assertEqual(shown, ["Dezar", "16", "17.7%"])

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
