"""Gives the real window seeded random input, with animations on. It fails if the program crashes,
warns, or stops answering.

The program is only told of files in a scratch folder. A dialog could reach other files, a server or
a web browser, so each step is handled before the next is sent, and a dialog gets no key but Escape.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict, deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from gi.repository import GLib
from harness import (
    APPLICATION_PATH, TIMEOUT_SECONDS, Application, Desktop, Window, is_busy, stop, wait_until,
)  # fmt: skip
from toplevels import Display

PROGRAM = Path(os.environ["HECTOGRAPH"]).resolve()
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
LOGS = [
    "ghc9.0-server.eventlog", "ghc9.10-server.eventlog", "ghc9.0-sparks-sampled.eventlog",
    "ghc9.10-leak-hi.eventlog", "ghc9.10-restarted.eventlog", "heap/ghc9.0-leak-hc.eventlog.xz",
    "nonmoving/ghc9.10-server-nonmoving.eventlog.xz", "profile/ghc9.0-leak-time.eventlog.xz",
    "profile/ghc9.10-leak-ticky.eventlog.xz", "findings/contention.eventlog.xz",
    "source/orders.prof", "source/leak.eventlog.xz",
    "cut-mid-event.eventlog", "text-stays-text.eventlog", "equal-times.eventlog",
    "not-a-log.eventlog",
]  # fmt: skip

SCREEN = (1400, 900)
SMALLEST_WINDOW = (360, 600)
# With no window manager GTK moves and resizes a window by itself, and then warns of "broken
# accounting" in any program. So the pointer keeps off the border, and drags nothing by the header.
BORDER = 16
HEADER_HEIGHT = 60
MAX_WINDOWS = 2
REPORTED_STEPS = 40

# Most are shorter than an animation.
PAUSES = (0, 0, 0.05, 0.1, 0.1, 0.2, 0.3, 0.6)

# No key types a colon or a slash, or pastes, so that no address or path can be entered.
KEYS = """
    w s a d c r j k b p o f e 0 1 5 space shift+space Return Escape Escape Tab Tab Tab shift+Tab
    Left Right Up Down Home End Page_Up Page_Down BackSpace Delete F2 F5 F7 F9 F10 shift+F10
    shift+Left shift+Right shift+Up shift+Down ctrl+Left ctrl+Right ctrl+Up ctrl+Down
    alt+Left alt+Right alt+Up alt+Down ctrl+plus ctrl+minus ctrl+0 ctrl+F9 ctrl+a ctrl+b ctrl+c
    ctrl+d ctrl+f ctrl+g ctrl+shift+g ctrl+l ctrl+r ctrl+t ctrl+z ctrl+shift+c
""".split()

WORDS = ["", "a", "gc", "thread 4", "0", "1,2", "0-1", "all", "START ", "<b>&", "(", "é"]
CHOICES = {
    "details-page": "summary findings durations heap threads intervals profile ticky process tags "
    "annotate slowest path scaling",
    "slowest-share": "0.1% 1% 100%",
    "sidebar-page": "events bookmarks source",
    "profile-by": "time allocation entries",
    "durations-of": "sparks gc runs intervals",
    "durations-by": "time count",
    "heap-form": "stacked normalised stream lines",
    "heap-group": "band module type cost-centre stack",
    "hidden-tracks": "activity heap sparks threads",
}
OUTPUTS = ["out.png", "out.svg", "out.pdf", "out.csv", "out.eventlog", "missing/out.png"]

# Chosen more often than the other actions, because they start work or animations that overlap.
FREQUENT_ACTIONS = """
    open-file compare-with compare-with swap-runs stop-comparing reload details-page details-page
    details-page selection visible-range copy-details copy-details show-sidebar
""".split()


class RandomUser(ExitStack):
    def __init__(self, logs: list[Path]) -> None:
        super().__init__()
        self.desktop = self.enter_context(Desktop(*SCREEN, animations=True))
        self.desktop.env["HECTOGRAPH_MANUAL"] = str(self.desktop.home / "no manual")
        self.display = self.enter_context(closing(Display(self.desktop.env["DISPLAY"])))
        self.folder = self.desktop.home / "logs"
        self.folder.mkdir()
        self.logs = [Path(shutil.copy(log, self.folder)) for log in logs]
        self.rerun_log = Path(shutil.copy(logs[0], self.folder / "rerun.eventlog"))
        self.history: deque[str] = deque(maxlen=REPORTED_STEPS)
        self.reached: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.random = random.Random()
        self.number = 0
        self.start()

    def start(self) -> None:
        self.application = Application(self.desktop, PROGRAM, self.rerun_log, cwd=self.folder)
        self.callback(stop, self.application.process)
        self.application.window()
        wait_until(self.display.list_toplevels, what="a window")

    def note(self, *words: object) -> None:
        self.history.append(" ".join(map(str, (f"{self.number}:", *words))))

    def xdotool(self, *arguments: object) -> None:
        self.note("xdotool", *arguments)
        self.desktop.xdotool(*arguments)

    def activate(self, action: str, signature: str = "", value: object = None) -> None:
        self.note(self.window.path.rpartition("/")[2], action, repr(value) if signature else "")
        self.window.activate(action, signature, value)

    def pause(self) -> None:
        time.sleep(self.random.choice(PAUSES))

    # What to choose from

    def pick_point(self, top: int = BORDER) -> tuple[int, int]:
        x = self.random.randrange(BORDER, self.toplevel.width - BORDER)
        return x, self.random.randrange(top, self.toplevel.height - BORDER)

    def pick_time(self) -> int:
        start, end = self.window.state("visible-range")
        inside = start + int(self.random.random() * (end - start))
        return self.random.choice([inside] * 6 + [0, min(2 * end, 2**62)])

    def pick_bookmark(self) -> str:
        return self.random.choice([b[0] for b in self.window.state("bookmarks")] or ["none"])

    def pick_text(self, action: str) -> str:
        if action in ("open-file", "compare-with"):
            return str(self.random.choice([*self.logs, self.rerun_log, self.folder / "missing"]))
        if action.endswith("-to"):
            return str(self.folder / self.random.choice(OUTPUTS))
        if action.endswith("-bookmark"):
            return self.pick_bookmark()
        if action in CHOICES and self.random.random() < 0.9:
            return self.random.choice(CHOICES[action].split())
        return self.random.choice(WORDS)

    def pick_parameter(self, action: str, signature: str) -> object:
        small = self.random.choice([0, 1, 2, 3, 5, 20, 1000, 2**31 - 1])
        match signature:
            case "s":
                return self.pick_text(action)
            case "(ss)":
                return self.pick_text(action), self.random.choice(WORDS)
            case "(tt)":
                return tuple(sorted((self.pick_time(), self.pick_time())))
            case "x":
                return self.random.choice([-1, small, self.pick_time()])
            case "b":
                return self.random.random() < 0.5
            case "u" | "t" | "i" | "d":
                return small
        return None

    # The kinds of step

    def press_key(self) -> None:
        self.xdotool("key", self.random.choice(KEYS))

    def move_pointer(self, top: int = BORDER) -> None:
        """Lets a tooltip vanish first, as it does before a hand could bring the pointer onto it."""
        self.xdotool("mousemove", *self.pick_point(top))
        self.is_ready_for_input()

    def click(self) -> None:
        button = self.random.choice([1, 1, 1, 1, 3])
        self.move_pointer()
        self.xdotool("click", button)
        if self.random.random() < 0.2 and self.is_ready_for_input():
            self.xdotool("click", button)

    def hover(self) -> None:
        self.xdotool("mousemove", *self.pick_point())

    def drag(self) -> None:
        button = self.random.choice([1, 1, 1, 2])
        self.move_pointer(HEADER_HEIGHT)
        self.xdotool("mousedown", button)
        for _ in range(2):
            time.sleep(0.03)
            self.hover()
        if self.random.random() < 0.2:
            self.use_action(self.random.choice(FREQUENT_ACTIONS))
        self.xdotool("mouseup", button)

    def turn_wheel(self) -> None:
        turn = ["click", "--repeat", self.random.randint(1, 6), "--delay", 15]
        turn.append(self.random.choice([4, 4, 5, 5, 6, 7]))
        if modifier := self.random.choice(["", "ctrl", "ctrl", "shift"]):
            turn = ["keydown", modifier, *turn, "keyup", modifier]
        self.xdotool("mousemove", *self.pick_point(), *turn)

    def resize(self) -> None:
        size = map(self.random.randint, SMALLEST_WINDOW, SCREEN)
        x_id = self.toplevel.x_id
        self.xdotool("windowmove", x_id, 0, 0, "windowsize", x_id, *size)

    def use_action(self, action: str = "") -> None:
        """Asks the window for its actions, so that a new one is tried without a change here."""
        (actions,) = self.application.call(self.window.path, "org.gtk.Actions.DescribeAll")
        action = action or self.random.choice(sorted(actions))
        is_enabled, signature, _ = actions[action]
        value = self.pick_parameter(action, signature)
        if not signature or value is not None:
            self.activate(action, signature, value)
            self.reached["Actions used while enabled"][action] += is_enabled

    def use_frequent_action(self) -> None:
        self.use_action(self.random.choice(FREQUENT_ACTIONS))

    def edit_bookmarks(self) -> None:
        actions = "copy-details cursor add-bookmark remove-bookmark undo-remove-bookmarks".split()
        for action in actions:
            if self.random.random() < 0.8:
                self.use_action(action)
                time.sleep(self.random.choice([0.02, 0.1]))

    def run_again(self) -> None:
        """Replaces a log as a new run of its program does."""
        log = self.random.choice(self.logs)
        self.note("copy", log.name, "to", self.rerun_log.name)
        shutil.copy(log, self.rerun_log)
        self.use_action(self.random.choice(["reload", "follow"]))

    def use_application(self) -> None:
        action, *values = self.random.choice(["style dark", "style light", "new-window"]).split()
        self.note("application", action, *values)
        arguments = GLib.Variant("(sava{sv})", (action, [GLib.Variant("s", v) for v in values], {}))
        self.application.call(APPLICATION_PATH, "org.gtk.Actions.Activate", arguments)

    WEIGHTS = {
        press_key: 22, click: 20, hover: 3, drag: 6, turn_wheel: 6, resize: 2, use_action: 18,
        use_frequent_action: 15, edit_bookmarks: 5, run_again: 2, use_application: 1,
    }  # fmt: skip

    # Between the steps

    def is_ready_for_input(self) -> bool:
        """Lets the program handle what it was sent, and tells whether it shows no dialog."""
        process = self.application.process
        # A program that animates or follows a log may never rest, but it still answers in turn.
        deadline = time.monotonic() + 0.1
        while is_busy(process) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.application.window_numbers()
        self.numbers = self.application.window_numbers()
        toplevels = self.display.list_toplevels()
        return len(toplevels) == len(self.numbers) > 0 and not any(t.is_dialog for t in toplevels)

    def close_dialogs(self) -> bool:
        if self.is_ready_for_input():
            return True
        for dialog in [t for t in self.display.list_toplevels() if t.is_dialog][-1:]:
            self.reached["Seen"]["dialog"] += 1
            # It may have closed by now.
            with suppress(subprocess.CalledProcessError):
                self.xdotool("windowfocus", dialog.x_id, "key", "Escape")
            time.sleep(0.2)
        return False

    def prepare(self) -> None:
        """Chooses the newest window, and leaves no dialog open."""
        wait_until(self.close_dialogs, what="the dialogs to close")
        self.window = Window(self.application, f"{APPLICATION_PATH}/window/{self.numbers[-1]}")
        if len(self.numbers) > MAX_WINDOWS:
            self.activate("close")
            self.prepare()
            return

        self.toplevel = self.display.list_toplevels()[-1]
        self.desktop.xdotool("windowfocus", self.toplevel.x_id)
        if self.random.random() < 0.3 and self.window.state("status") in ("empty", "failed"):
            self.use_action("open-file")

    def count_what_is_shown(self) -> None:
        (actions,) = self.application.call(self.window.path, "org.gtk.Actions.DescribeAll")
        state = {name: states[0] for name, (_, _, states) in actions.items() if states}
        self.reached["Status"][state["status"]] += 1
        self.reached["Tabs"][state["details-page"] or "none"] += 1
        self.reached["Seen"].update(name for name in ("bookmarks", "compared-with") if state[name])

    def print_reach(self) -> None:
        """A run proves little if it was stuck in one corner of the window, so say where it went."""
        for title, counts in sorted(self.reached.items()):
            print(f"{title}:", ", ".join(f"{name} {n}" for name, n in counts.most_common()))

    def take_step(self, seed: int) -> None:
        """Each step has its own generator, so that a difference in timing does not spread."""
        self.number += 1
        self.random.seed(f"{seed} before {self.number}")
        try:
            self.prepare()
            self.count_what_is_shown()
            self.random.seed(f"{seed} {self.number}")
            (step,) = self.random.choices(list(self.WEIGHTS), list(self.WEIGHTS.values()))
            self.reached["Steps"][step.__name__] += 1
            step(self)
            self.pause()
            self.is_ready_for_input()
        except (AssertionError, GLib.Error, subprocess.CalledProcessError):
            if not self.has_quit():
                raise
            self.note("the last window was closed; starting again")
            self.xdotool("mouseup", 1, "mouseup", 2)
            self.start()

    def has_quit(self) -> bool:
        with suppress(subprocess.TimeoutExpired):
            return self.application.process.wait(TIMEOUT_SECONDS) == 0
        return False


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--steps", type=int, help="take this many steps, however long they take")
    parser.add_argument("logs", nargs="*", type=Path, help="logs to use besides the fixtures")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    print(f"Seed {options.seed}", flush=True)

    with RandomUser([FIXTURES / log for log in LOGS] + options.logs) as user:
        deadline = time.monotonic() + options.seconds
        try:
            while user.number < options.steps if options.steps else time.monotonic() < deadline:
                user.take_step(options.seed)
            user.application.quit()
        except BaseException:
            status = user.application.process.poll()
            print("The last steps:", *user.history, sep="\n  ", file=sys.stderr)
            print("The program", "still runs" if status is None else f"ended with status {status}",
                  file=sys.stderr)  # fmt: skip
            print(f"Repeat with --seed {options.seed} --steps {user.number}", file=sys.stderr)
            user.application.process.kill()
            raise
        user.print_reach()
        print(f"Survived {user.number} steps")


if __name__ == "__main__":
    main()
