"""Tries a report's index.html on a phone's screen. Needs chromium on PATH, and the Python package playwright."""

import shutil

from playwright.sync_api import sync_playwright
from support import DeskTest

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class ReportPage(DeskTest):
    def open(self, scenario, *options):
        self.report(scenario, *options)
        playwright = self.enterContext(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        self.page = browser.new_page(viewport={"width": 360, "height": 740})
        self.page.goto(next(self.desk.glob("reports/*/index.html")).as_uri())
        self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)

    def pick(self, **choices):
        for label, value in choices.items():
            self.page.locator("#choices label", has_text=label).locator("select").select_option(value)

    def tiles(self):
        labels, values = (self.page.locator(f"#answer {tag}").all_inner_texts() for tag in ["dt", "dd"])
        return dict(zip(labels, values))

    def test_look_up_keeps_its_choice_through_a_reload_and_back(self):
        self.open("scenarios/three-mages.toml", "--format", "html")
        self.pick(Caster="Langam", Level="2")
        self.assertEqual(self.tiles()["Success"], "83.3%")
        self.pick(Caster="Dezar", Level="16")
        self.assertIn("Dezar", self.page.url)
        self.page.reload()
        self.page.locator(".files a", has_text="html").first.click()
        self.page.go_back()
        self.assertEqual([self.tiles()["Success"], self.tiles()["Collapse"]], ["17.7%", "15.9%"])
        self.assertEqual(self.page.locator("#choices select").first.input_value(), "Dezar")

    def test_look_up_keeps_names_as_text_and_gives_a_forbidden_cell_its_reason(self):
        self.open("tests/awkward/names.toml", "--format", "html")
        self.pick(Caster="<script>", Level="3")
        self.assertIn("96.0%", self.page.inner_text("#beside"))
        self.assertIn("=ghoul</script> routed", self.page.inner_text("#beside"))
        self.pick(Caster="../x")
        self.assertIn("level 3 needs 9 POW in the staff; this one has 4", self.page.inner_text("#beside"))

    def test_look_up_among_ten_thousand_cells(self):
        sweeps = ["--set", "mp=1..100", "--set", "level=1..100", "--set", "dice=2"]
        self.open("tests/awkward/one-cell.toml", "--format", "html", *sweeps)
        self.pick(MP="99", Level="7")
        self.assertEqual(self.tiles()["Success"], "58.3%")

    def test_variants_stand_side_by_side_with_their_difference(self):
        scenario = "system = 'plausible'\ncaster.pa = 1\ntarget.level = 4\nvariant = { name = 'Big', rules.die = 8 }"
        (self.desk / "s.toml").write_text(scenario)
        self.open(self.desk / "s.toml", "--format", "html")
        # 3 faces of 6, against 5 of 8.
        row = self.page.locator("#beside tbody tr").first.inner_text()
        self.assertEqual(row.split(), ["Success", "50.0%", "62.5%", "+12.5", "points"])

    def test_a_wide_table_says_so_and_keeps_its_row_names_in_view(self):
        self.open("tests/awkward/wide.toml", "--format", "html")
        box = self.page.locator(".scroll.overflows").first
        self.assertIn("Scroll", box.evaluate("box => getComputedStyle(box, '::before').content"))
        box.evaluate("box => box.scrollLeft = 5000")
        self.assertGreaterEqual(box.locator("tbody th").first.bounding_box()["x"], 0)

    def test_chart_text_is_legible_and_links_lead_to_files(self):
        self.open("scenarios/cure.toml")
        smallest = self.page.locator("img.chart").first.evaluate("""async image => {
            const text = await (await fetch(image.currentSrc)).text();
            const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
            const sizes = [...svg.querySelectorAll("[font-size]")].map(text => +text.getAttribute("font-size"));
            return Math.min(...sizes) * image.width / svg.viewBox.baseVal.width;
        }""")
        self.assertTrue(9.5 < smallest < 20, smallest)
        links = [link.get_attribute("href") for link in self.page.locator(".files a").all()]
        self.assertIn("results.csv", links)
        self.assertTrue(any(link.endswith(".png") for link in links))
        self.assertTrue(all((self.desk / "reports/cure" / link).exists() for link in links))

    def test_a_listed_report_links_back(self):
        self.open("tests/awkward", "--format", "html")
        self.page.get_by_text("All reports").click()
        self.assertEqual(self.page.url, (self.desk / "reports/index.html").as_uri())

    def test_a_grouped_table_keeps_its_columns_when_copied(self):
        self.open("scenarios/feat-sheet.toml", "--format", "html")
        copied = self.page.locator("table").first.evaluate("""table => {
            getSelection().selectAllChildren(table);
            return getSelection().toString();
        }""")
        self.assertEqual(len({line.count("\t") for line in copied.splitlines() if line.strip()}), 1, copied)
