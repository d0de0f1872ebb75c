"""The Slowest, Path and Scaling tabs in the real window, held against the command line."""

import json
import unittest

from harness import wait_until
from table_tab import CLI, SERVER, TableTabTest


class WhySlowTest(TableTabTest):
    def setUp(self) -> None:
        self.open_with(SERVER, {"chosen-label": "cache", "chosen-thread": ""})
        self.window.activate("slowest-share", "s", "1%")

    def test_from_a_slow_instance_along_its_path(self) -> None:
        self.window.activate("details-page", "s", "slowest")
        self.window.activate("slowest-share", "s", "5%")
        slow = self.expect_command("slowest", "--label=cache", "--share=5%")[1]
        start = int(slow["from_ns"])
        end = start + int(slow["length_ns"])
        self.window.activate("slowest-row", "x", 1)
        self.window.wait_for("chosen-thread", slow["thread"])

        self.window.activate("slowest-path")
        self.window.wait_for("details-page", "path")
        options = f"--thread={slow['thread']}", f"--from={start}ns", f"--to={end}ns"
        self.expect_command("path", *options)
        steps = json.loads(self.desktop.run(CLI, "path", SERVER, "--json", *options))["steps"]
        self.desktop.xdotool("key", "alt+period")
        self.window.wait_for("cursor", steps[1]["from_ns"])
        self.desktop.xdotool("key", "alt+comma")
        self.window.wait_for("cursor", start)

        self.window.activate("details-page", "s", "summary")
        wait_until(lambda: not self.window.is_enabled("next-step"))

    def test_the_cursor_tells_which_instance_of_the_chosen_thread_is_meant(self) -> None:
        answer = self.desktop.run(CLI, "slowest", SERVER, "--json", "--label=cache", "--share=5%")
        rows = json.loads(answer)["instances"]
        threads = [row["thread"] for row in rows]
        second = next(row for i, row in enumerate(rows) if row["thread"] in threads[:i])

        self.window.activate("details-page", "s", "summary")
        self.window.activate("slowest-share", "s", "5%")
        self.window.activate("cursor", "x", second["from_ns"])
        self.window.activate("chosen-thread", "s", str(second["thread"]))
        self.window.activate("details-page", "s", "slowest")
        self.expect_command("slowest", "--label=cache", "--share=5%")
        wait_until(lambda: self.window.is_enabled("slowest-path"))
        self.window.activate("slowest-path")
        end = second["from_ns"] + second["length_ns"]
        self.window.wait_for("selection", (second["from_ns"], end))

    def test_a_bar_of_the_histogram_is_explained(self) -> None:
        self.window.activate("details-page", "s", "durations")
        self.window.activate("durations-of", "s", "intervals")

        def list_bar() -> int:
            self.window.activate("durations-bar", "x", 20_000)
            return int(self.window.state("durations-bar"))

        wait_until(list_bar, lambda bar: bar == 16384)
        self.window.activate("explain-bar")
        self.window.wait_for("details-page", "slowest")
        self.expect_command("slowest", "--label=cache", "--bar=20us")

    def test_scaling_follows_the_selection(self) -> None:
        self.window.activate("details-page", "s", "scaling")
        self.window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        self.expect_command("scaling", "--from=30ms", "--to=50ms")


if __name__ == "__main__":
    unittest.main()
