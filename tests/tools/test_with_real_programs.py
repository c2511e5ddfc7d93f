"""Tries the product's output in the programs that read it.

Needs chromium, pdflatex, typst and pdftotext on PATH, the Python packages jsonschema and openpyxl, and the path of the
binary in SPELLODDS.
"""

import html
import json
import os
import re
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path

import jsonschema
import openpyxl

PROJECT = Path(__file__).parents[2]
BINARY = Path(os.environ["SPELLODDS"]).resolve()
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


class RealPrograms(unittest.TestCase):
    def setUp(self):
        self.desk = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command):
        done = subprocess.run(command, check=False, cwd=self.desk, capture_output=True, errors="replace", timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr[-2000:])
        return done.stdout

    def report(self, path, *options):
        self.call(BINARY, "run", PROJECT / path, "--trials", "1000", *options)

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

    def test_scenarios_validate_against_the_schema_and_mistakes_do_not(self):
        schema = json.loads(self.call(BINARY, "schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for system in schema["properties"]["system"]["enum"]:
            self.call(BINARY, "new", system)
        for path in [*PROJECT.glob("scenarios/*.toml"), *PROJECT.glob("tests/*/*.toml"), *self.desk.glob("*.toml")]:
            with self.subTest(path.name):
                validator.validate(tomllib.loads(path.read_text("utf-8")))
        for mistake in ["caster.staf_pow = 1", "caster.pa = 1", "spell.effect = 'cuer'", "chart = [{ kind = 'pie' }]"]:
            self.assertFalse(validator.is_valid(tomllib.loads(f"system = 'chant'\n{mistake}")), mistake)
