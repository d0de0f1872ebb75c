"""The Intervals tab in the real window, held against what the command line prints."""

import re
import unittest

from harness import wait_until
from table_tab import CLI, ONLY_A_PROFILE, SERVER, Row, TableTabTest, parse

THE_SLOWEST = (-450, -236)
PREFIX_BUTTON = (275, -286)


class IntervalsTabTest(TableTabTest):
    def setUp(self) -> None:
        self.open_with(SERVER, {
            "details-page": "intervals", "intervals-sort": "total", "intervals-search": "",
            "intervals-list": "slowest", "chosen-label": "",
            "start-prefix": "START ", "stop-prefix": "STOP ",
        })  # fmt: skip
        self.window.activate("zoom-fit")

    def leave_out_extras(self, text: str) -> str:
        return text.partition("\nSlowest\n")[0]

    def expect(self, *options: str) -> list[Row]:
        return self.expect_command("intervals", *options)

    def find_times(self, message: str) -> list[int]:
        text = self.desktop.run(CLI, "show", "--kind=message", SERVER)
        return [int(time) for time in re.findall(rf"^(\d+): cap \d+: {message}$", text, re.M)]

    def wait_for_slowest(self, labels: list[str]) -> None:
        def list_labels() -> list[str]:
            lines = self.copy().partition("\nSlowest\n")[2].splitlines()
            return [line.split()[0] for line in lines[1:]]

        wait_until(list_labels, lambda found: found == labels)

    def test_sorts_and_searches_the_labels_of_the_selection(self) -> None:
        self.window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        for order in "name", "start", "p99":
            self.window.activate("intervals-sort", "s", order)
            rows = self.expect(f"--sort={order}", "--from=30ms", "--to=50ms")
        self.window.activate("intervals-search", "s", "ARS")
        found = [row for row in rows if row["label"] == "parse"]
        wait_until(self.export, lambda text: parse(text) == found)

    def test_a_click_goes_to_a_slow_instance(self) -> None:
        rows = self.expect()
        labels = [row["label"] for row in rows]
        hundredth = (sum(int(row["count"]) for row in rows) + 99) // 100
        self.wait_for_slowest(["batch"] * 3 + ["cache"] * (hundredth - 3))
        self.window.activate("chosen-label", "s", "database")
        self.window.wait_for("intervals-row", labels.index("database"))
        self.window.activate("intervals-row", "x", labels.index("batch"))
        self.window.wait_for("chosen-label", "batch")
        self.wait_for_slowest(["batch"] * 3)

        spans = zip(self.find_times("START batch"), self.find_times("STOP batch"), strict=True)
        start, end = max(spans, key=lambda span: span[1] - span[0])
        self.click(*THE_SLOWEST)
        self.window.wait_for("cursor", lambda cursor: start <= cursor < end)
        visible = self.window.state("visible-range")
        self.assertTrue(visible[0] <= start < end <= visible[1])
        thread = self.window.wait_for("chosen-thread", str.isdigit)
        events = self.desktop.run(CLI, "show", f"--thread={thread}", SERVER)
        self.assertRegex(events, rf"{start}: cap \d+: START batch")

    def test_keys_step_through_the_instances_on_any_tab(self) -> None:
        self.window.activate("details-page", "s", "summary")
        self.assertFalse(self.window.is_enabled("next-interval"))
        self.window.activate("chosen-label", "s", "batch")
        wait_until(lambda: self.window.is_enabled("next-interval"))

        spans = list(zip(self.find_times("START batch"), self.find_times("STOP batch")))
        for key, index in ("Down", 0), ("Down", 1), ("Down", 2), ("Up", 1), ("Up", 0):
            self.desktop.xdotool("key", f"alt+{key}")
            self.window.wait_for("selection", spans[index])
            self.assertEqual(self.window.is_enabled("previous-interval"), index > 0)
            self.assertEqual(self.window.is_enabled("next-interval"), index < 2)

    def test_other_prefixes_leave_unmatched_ends(self) -> None:
        self.expect()
        self.click(*PREFIX_BUTTON)
        self.window.settle()
        self.desktop.xdotool("type", "START data\tSTOP nothing")
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("stop-prefix", "STOP nothing")
        (row,) = self.expect("--start=START data", "--stop=STOP nothing")
        starts = self.find_times("START database")
        self.assertEqual((row["label"], int(row["unclosed"])), ("base", len(starts)))

        self.wait_for_slowest([])
        self.window.activate("intervals-list", "s", "unmatched")
        self.window.activate("go-to-instance", "u", 2)
        self.window.wait_for("cursor", starts[2])

    def test_a_log_without_intervals_says_how_to_record_them(self) -> None:
        self.open_with(ONLY_A_PROFILE, {})
        self.window.activate("details-page", "s", "intervals")
        wait_until(self.copy, lambda text: "traceEventIO" in text)


if __name__ == "__main__":
    unittest.main()
