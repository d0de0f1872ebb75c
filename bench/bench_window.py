"""The real window, watched from outside."""

import mmap
import statistics
import struct
import subprocess
import sys
import time
from pathlib import Path

from measure import BUILD, ROOT, WINDOW, Bench, benchmark

sys.path.insert(0, str(ROOT / "tests/window"))

from harness import Desktop, is_busy, stop  # noqa: E402

# Each program's colour for running, as the bytes of a pixel.
OUR_GREEN = bytes.fromhex("6a8612")
THREADSCOPE_GREEN = bytes.fromhex("006600")

# More than any legend has, in the rows that are looked at.
MIN_PIXELS = 300
PATIENCE_SECONDS = 600
REST_SECONDS = 0.3


def count_pixels(screen: mmap.mmap, color: bytes) -> int:
    """Looks at every eighth row of the upper half of Xvfb's screen, which is in XWD format."""
    header, height, stride, n_colors = struct.unpack_from(">I16xI24xI24xI", screen)
    start = header + 12 * n_colors
    rows = range(start, start + stride * (height // 2), stride * 8)
    return sum(screen[row:row + stride].count(color) for row in rows)


def time_to_rest(program: Path | str, log: Path, color: bytes) -> float:
    """The seconds from starting a program until its timeline is on the screen and it is idle."""
    with Desktop() as desktop, open(desktop.home / "Xvfb_screen0", "rb") as file:
        desktop.use_build(BUILD)
        screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        # Both programs then find the font cache filled, as they would on a desktop.
        desktop.run("fc-list")
        start = time.perf_counter()
        child = subprocess.Popen([program, log], env=desktop.env | {"G_DEBUG": "", "G_SLICE": ""})
        desktop.callback(stop, child)
        while count_pixels(screen, color) < MIN_PIXELS:
            if child.poll() is not None or time.perf_counter() - start > PATIENCE_SECONDS:
                sys.exit(f"{program} drew no timeline")
            time.sleep(0.01)
        end = time.perf_counter()
        while time.perf_counter() - end < REST_SECONDS:
            time.sleep(0.01)
            if is_busy(child):
                end = time.perf_counter()
    return end - start


@benchmark
def window(bench: Bench) -> None:
    log = bench.recorded("server-100M")
    ours = statistics.median(time_to_rest(WINDOW, log, OUR_GREEN) for _ in range(bench.repeats))
    peer = time_to_rest("threadscope", log, THREADSCOPE_GREEN)
    what = "From the start until the window is idle, on server-100M"
    bench.add_lead(what, ours, ("ThreadScope", peer), 40)
