#!/usr/bin/env python3
"""Times the browser page, opened from disk in Chromium. Each time is a median.

usage: page.py PATH_TO_PAGE PATH_TO_SPELLODDS      needs chromium on PATH, and the Python package playwright.
"""

import base64
import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

PROJECT = Path(__file__).parents[1]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
CURE = (PROJECT / "scenarios/cure.toml").read_text()
ANSWERED = "document.querySelector('.parts:not([inert]) table')"
SETTLED = "document.querySelector('.status')?.textContent === 'Up to date.'"
# Changes a field, and gives the milliseconds until the frame that shows the result.
EDIT = """async ([key, value]) => {
    const input = document.querySelector(`[data-key="${key}"]`), start = performance.now();
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    do await new Promise(requestAnimationFrame); while (!(UNTIL));
    return performance.now() - start;
}"""


def opened(browser: Browser, address: str, scenario: str = CURE, workers: int = 2) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 900}, bypass_csp=True)
    page.add_init_script(f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {workers} }})")
    cargo = json.dumps({"question": "odds", "files": [["s.toml", scenario]], "inputs": []})
    fragment = base64.urlsafe_b64encode(zlib.compress(cargo.encode())).decode().rstrip("=")
    page.goto(f"{address}#s={fragment}")
    page.wait_for_function(ANSWERED)
    return page


def edit(page: Page, key: str, value: int, until: str) -> float:
    return page.evaluate(EDIT.replace("UNTIL", until), [key, str(value)])


def first_answer(browser: Browser, address: str) -> float:
    with opened(browser, address) as page:
        return page.evaluate("performance.now()")


def trial_seconds(browser: Browser, address: str, binary: str, workload: str, trials: int) -> list[float]:
    """For the command on one thread, then the page on one worker and on two. Two lengths of run cancel the start."""
    scenario = PROJECT / "benches/workloads" / f"{workload}.toml"

    def native(count: int) -> float:
        with tempfile.TemporaryDirectory() as out:
            options = ["--engine", "simulate", "--format", "csv", "--threads", "1", "--trials", str(count)]
            start = time.perf_counter()
            subprocess.run([binary, "run", scenario, "--out", out, *options], check=True, capture_output=True)
            return time.perf_counter() - start

    def in_page(workers: int, count: int) -> float:
        with opened(browser, address, f"trials = {count}\nchart = []\n{scenario.read_text()}", workers) as page:
            page.wait_for_function(SETTLED, timeout=0)
            # The zip is simulated even where there are exact odds. Any other run would be remembered, and not played.
            start = time.perf_counter()
            with page.expect_download(timeout=0):
                page.get_by_role("button", name="Whole report").click()
            return time.perf_counter() - start

    def extra(run: Callable[[int], float]) -> float:
        return min(run(trials) for _ in range(3)) - min(run(trials // 4) for _ in range(3))

    return [extra(native), extra(partial(in_page, 1)), extra(partial(in_page, 2))]


def megabytes_in_use() -> float:
    """Of all Chromium's processes, with each page of memory that they share counted once."""
    kilobytes = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if b"chromium" in (process / "cmdline").read_bytes().split(b"\0")[0]:
                lines = (process / "smaps_rollup").read_text().splitlines()
                kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return kilobytes / 1000


def crypt_peak(browser: Browser, address: str) -> float:
    """What the page adds to a browser that shows an empty one, with eight cores reported."""
    with browser.new_page():
        time.sleep(1)
        before = megabytes_in_use()
    with opened(browser, address, (PROJECT / "scenarios/crypt.toml").read_text(), workers=8) as page:
        peak = megabytes_in_use()
        while not page.evaluate(SETTLED):
            peak = max(peak, megabytes_in_use())
    return peak - before


def main(path: Path, binary: str) -> None:
    address = path.resolve().as_uri()
    print(f"size                     {path.stat().st_size / 1e6:6.2f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        print(f"the crypt's peak         {crypt_peak(browser, address):6.0f} MB")
        print(f"first answer             {median(first_answer(browser, address) for _ in range(5)):6.0f} ms")
        with opened(browser, address) as page:
            edits = [edit(page, "caster.skill", skill, SETTLED) for skill in range(40, 61)]
            print(f"an exact edit            {median(edits):6.0f} ms, at most {max(edits):.0f}")
        with opened(browser, address, (PROJECT / "scenarios/crypt.toml").read_text()) as page:
            edits = [edit(page, "caster.skill", skill, ANSWERED) for skill in range(60, 69)]
            print(f"crypt's first estimates  {median(edits):6.0f} ms, at most {max(edits):.0f}")
            keys = [edit(page, "caster.skill", skill, "true") for skill in range(30, 90)]
            print(f"a key during a run       {median(keys):6.0f} ms, at most {max(keys):.0f}")
        for workload, trials in [("battle", 200_000_000), ("duel", 100_000_000), ("crypt", 8_000_000)]:
            native, one, two = trial_seconds(browser, address, binary, workload, trials)
            print(f"a trial of {workload:13} {one / native:6.2f} times native; two workers gain {one / two:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
