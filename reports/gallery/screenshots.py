"""Takes the README's pictures of the page. Needs chromium on PATH, and the Python package playwright."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

GALLERY = Path(__file__).resolve().parent
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    for name, width, height, scheme in [("page", 1400, 880, "light"), ("page-phone", 360, 740, "dark")]:
        page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
        page.goto((GALLERY.parents[1] / "target/web/spellodds.html").as_uri())
        page.get_by_role("button", name="Is this a fair fight?").click()
        page.get_by_text("Up to date.").wait_for()
        page.screenshot(path=GALLERY / f"{name}.png", animations="disabled")
