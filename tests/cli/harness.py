"""Runs hectograph-cli for the tests in this folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CLI = os.environ["HECTOGRAPH_CLI"]


class CliTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_cli(self, *arguments, status=0, **options):
        """Runs in the scratch folder, with no display, and checks the exit status."""
        environment = {**os.environ, "LC_ALL": "C.UTF-8", "DISPLAY": "", **options.pop("env", {})}
        done = subprocess.run(
            [CLI, *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
            encoding="utf-8",
            cwd=self.folder,
            env=environment,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def ask(self, *arguments):
        return json.loads(self.run_cli(*arguments, "--json").stdout)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content)
        return path
