"""Runs a command, such as a widget's test, on a display and a session bus of its own."""

import subprocess
import sys

from harness import Desktop

with Desktop() as desktop:
    sys.exit(subprocess.call(sys.argv[1:], env=desktop.env))
