"""The Threads tab in the real window, held against what the command line prints."""

import unittest

from harness import wait_until
from table_tab import ONLY_A_PROFILE, SERVER, Row, TableTabTest, parse

A_LONGEST_WAIT = (-370, -100)
PIN_BUTTON = (250, -286)


class ThreadsTabTest(TableTabTest):
    def setUp(self) -> None:
        self.open_with(SERVER, {
            "details-page": "threads", "threads-sort": "running", "threads-search": "",
        })  # fmt: skip

    def expect(self, *options: str) -> list[Row]:
        return self.expect_command("threads", "--limit=0", *options)

    def test_sorts_the_threads_of_the_selection(self) -> None:
        self.window.activate("selection", "(tt)", (30_000_000, 50_000_000))
        span = "--from=30ms", "--to=50ms"
        for order, key in ("wait", "longest_wait_ns"), ("mvar", "mvar_ns"), ("stm", "stm_ns"):
            self.window.activate("threads-sort", "s", order)
            times = [int(row[key]) for row in self.expect(f"--sort={order}", *span)]
            self.assertEqual(times, sorted(times, reverse=True))
            self.assertGreater(times[0], times[-1])
        self.window.activate("threads-reverse")
        self.expect("--sort=stm", "--reverse", *span)

    def test_searches_labels_and_ids(self) -> None:
        rows = self.expect()
        nameless = next(row["id"] for row in rows if not row["label"])
        for search in "WORKER 1", nameless:
            found = [row for row in rows if search.lower() in row["label"] or row["id"] == search]
            self.assertTrue(0 < len(found) < len(rows))
            self.window.activate("threads-search", "s", search)
            wait_until(self.export, lambda text, found=found: parse(text) == found)

    def test_the_selected_row_is_the_chosen_thread(self) -> None:
        rows = self.expect()
        self.window.activate("threads-row", "x", 3)
        self.window.wait_for("chosen-thread", rows[3]["id"])
        self.window.activate("chosen-thread", "s", rows[-1]["id"])
        self.window.wait_for("threads-row", len(rows) - 1)

        self.window.activate("threads-search", "s", "no such thread")
        self.window.wait_for("threads-row", -1)
        self.window.activate("threads-search", "s", "")
        self.window.wait_for("threads-row", len(rows) - 1)
        self.window.activate("clear-selection")
        self.window.wait_for("threads-row", -1)

    def test_the_pin_button_pins_and_unpins(self) -> None:
        first, second = [row["id"] for row in self.expect()[:2]]
        for row, pinned in (0, {first}), (1, {first, second}), (0, {second}), (1, {""}):
            self.window.activate("threads-row", "x", row)
            self.window.wait_for("chosen-thread", (first, second)[row])
            self.click(*PIN_BUTTON)
            self.window.wait_for("pinned-threads", lambda ids, p=pinned: set(ids.split(",")) == p)

    def test_a_click_goes_to_the_longest_wait(self) -> None:
        self.window.activate("threads-sort", "s", "wait")
        rows = self.expect("--sort=wait")
        self.assertFalse(self.window.is_enabled("go-to-longest-wait"))
        self.click(*A_LONGEST_WAIT)
        row = rows[self.window.wait_for("threads-row", lambda row: row >= 0)]
        start = self.window.wait_for("cursor", lambda time: time >= 0)
        end = start + int(row["longest_wait_ns"])
        self.assertEqual(self.window.state("chosen-thread"), row["id"])

        self.window.activate("selection", "(tt)", (start, end))
        rows = self.expect("--sort=wait", f"--from={start}ns", f"--to={end}ns")
        (waiting,) = [other for other in rows if other["id"] == row["id"]]
        self.assertEqual(int(waiting["blocked_ns"]) + int(waiting["runnable_ns"]), end - start)

    def test_a_log_without_threads_names_the_flag(self) -> None:
        self.open_with(ONLY_A_PROFILE, {})
        self.window.activate("details-page", "s", "threads")
        wait_until(self.copy, lambda text: "+RTS -l or -ls" in text)


if __name__ == "__main__":
    unittest.main()
