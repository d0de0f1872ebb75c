"""Makes a program that passes for one of GHC's, so that the tests of recording need no GHC.

It is a copy of the shell with the texts by which a runtime is recognised, and its first argument is
a script. The script finds its arguments in `$*`, and the file that it should write in `$log`.
"""

from pathlib import Path

PREAMBLE = """
for word; do case $word in -ol*) log=${word#-ol} ;; esac; done
echo "$*" >> calls
"""


def make_program(folder, script, version="9.10.3", way="thr", has_ipe=False):
    """Returns the command that runs it in `folder`."""
    texts = ["", version, "    (GHC version %s for %s)", f"rts_{way}", "RTS way"]
    texts += ["Main_init__ip_init"] * has_ipe
    program = folder / "app"
    program.write_bytes(Path("/bin/sh").read_bytes() + "\0".join([*texts, ""]).encode())
    program.chmod(0o755)
    (folder / "script").write_text(PREAMBLE + script)
    return ["./app", "script"]


def list_calls(folder):
    """The arguments of each run so far."""
    calls = folder / "calls"
    return [line.split() for line in calls.read_text().splitlines()] if calls.exists() else []
