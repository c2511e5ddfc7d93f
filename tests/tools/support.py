"""What the tests with real programs share. They need the path of the binary in SPELLODDS."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).parents[2]
BINARY = Path(os.environ["SPELLODDS"]).resolve()


class DeskTest(unittest.TestCase):
    """A test with an empty folder to work in."""

    def setUp(self):
        self.desk = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command):
        done = subprocess.run(command, check=False, cwd=self.desk, capture_output=True, errors="replace", timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr[-2000:])
        return done.stdout

    def report(self, path, *options):
        self.call(BINARY, "run", PROJECT / path, "--trials", "1000", *options)
