"""The Heap tab in the real window, held against what the command line prints."""

import itertools
import unittest
from pathlib import Path

from harness import wait_until
from table_tab import FIXTURES, ONLY_A_PROFILE, SERVER, TITLE_BAR, Row, TableTabTest, parse

BY_CLOSURE_TYPE = FIXTURES / "heap" / "ghc9.0-leak-hT.eventlog.xz"
BY_COST_CENTRE = FIXTURES / "heap" / "ghc9.0-leak-hc.eventlog.xz"
BY_INFO_TABLE = FIXTURES / "ghc9.10-leak-hi.eventlog"
NO_PROFILE = SERVER

A_ROW = (150, -60)


class HeapTabTest(TableTabTest):
    def open(self, log: Path, page: str = "heap") -> None:
        self.open_with(log, {
            "details-page": page, "heap-sort": "size", "heap-group": "band", "heap-search": "",
        })  # fmt: skip

    def expect(self, *options: str) -> list[Row]:
        return self.expect_command("heap", "--bands=0", *options)

    def focus_first_row(self) -> None:
        self.click(*A_ROW)
        self.window.wait_for("heap-row", lambda row: row > 0)
        self.press("Home", row=0)

    def press(self, *keys: str, row: int) -> None:
        self.desktop.xdotool("key", *keys)
        self.window.wait_for("heap-row", row)

    def test_likely_leaks_come_before_the_index(self) -> None:
        self.open(BY_CLOSURE_TYPE)
        self.assertEqual(self.expect()[0]["likely_leak"], "false")
        self.window.activate("heap-sort", "s", "leak")
        rows = self.expect("--sort=leak")
        leaks = list(itertools.takewhile(lambda row: row["likely_leak"] == "true", rows))
        self.assertTrue(any(row["label"].endswith("Visit") for row in leaks))
        self.assertFalse(any(row["label"].endswith("Bin") for row in leaks))

    def test_sorts_both_ways(self) -> None:
        self.open(BY_INFO_TABLE)
        for order in "name", "peak", "location":
            self.window.activate("heap-sort", "s", order)
            self.expect(f"--sort={order}")
            self.window.activate("heap-reverse")
            self.expect(f"--sort={order}", "--reverse")
        self.window.activate("heap-sort", "s", "nonsense")
        self.assertEqual(self.window.state("heap-sort"), "location")

    def test_ends_on_the_last_of_many_selections(self) -> None:
        self.open(BY_CLOSURE_TYPE)
        whole = self.expect()
        start, end = self.window.state("visible-range")
        for step in range(30, 1, -1):
            self.window.activate("selection", "(tt)", (start, end // step))
        self.assertNotEqual(self.expect(f"--from={start}ns", f"--to={end // 2}ns"), whole)

    def test_groups_where_the_log_allows(self) -> None:
        self.open(BY_INFO_TABLE)
        self.window.activate("heap-group", "s", "type")
        self.expect("--group=type")
        self.window.activate("heap-group", "s", "stack")
        self.window.wait_for("heap-group", "band")
        self.expect()

    def test_searches_and_copies_a_location(self) -> None:
        self.open(BY_INFO_TABLE)
        (visit,) = [row for row in self.expect() if row["label"].startswith("Visit ")]
        self.window.activate("heap-search", "s", "vISIT (")
        wait_until(self.export, lambda text: parse(text) == [visit])
        self.assertFalse(self.window.is_enabled("copy-location"))
        self.window.activate("heap-row", "x", 0)
        self.assertEqual(self.copy("copy-location"), visit["location"])

        self.window.activate("heap-search", "s", "")
        self.window.wait_for("heap-row", self.expect().index(visit))

    def test_rows_highlight_and_isolate_their_bands(self) -> None:
        self.open(BY_INFO_TABLE)
        rows = self.expect()
        self.focus_first_row()
        first = self.window.wait_for("highlighted-bands", str.isdigit)
        self.press("Down", row=1)
        second = self.window.wait_for("highlighted-bands", lambda band: band not in ("", first))

        self.desktop.xdotool("key", "ctrl+c", "Return")
        self.window.wait_for("isolated-bands", second)
        self.assertEqual(self.desktop.read_clipboard(), rows[1]["location"])
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("isolated-bands", "")

        self.window.point(A_ROW[0] + 5, A_ROW[1])
        self.window.wait_for("highlighted-bands", lambda band: band not in ("", first, second))
        self.window.point(*TITLE_BAR)
        self.window.wait_for("highlighted-bands", second)

        self.window.activate("highlighted-bands", "s", first)
        self.window.settle()
        self.assertEqual(self.window.state("highlighted-bands"), first)
        self.assertEqual(self.window.state("heap-row"), 1)

    def test_folds_the_tree_of_stacks(self) -> None:
        self.open(BY_COST_CENTRE)
        n_bands = len(self.expect())
        self.window.activate("heap-group", "s", "stack")
        depths = [int(row["depth"]) for row in self.expect("--group=stack")]
        self.focus_first_row()
        self.assertEqual(len(self.window.state("highlighted-bands").split(",")), n_bands)

        self.press("Right", row=1)
        self.press("Left", "Down", row=depths.index(1, 2))
        self.press("Up", "Right", "Down", row=2)
        self.press("Escape", row=-1)
        self.window.wait_for("highlighted-bands", "")

    def test_exports_the_chart_of_the_selection(self) -> None:
        self.open(BY_CLOSURE_TYPE)
        start, end = self.window.state("visible-range")
        pictures = set()
        for stop in end // 2, end:
            path = self.desktop.home / f"{stop}.png"
            self.window.activate("selection", "(tt)", (start, stop))
            self.window.activate("export-details-to", "s", str(path))
            wait_until(path.exists)
            self.assertGreater(int(self.desktop.run("identify", "-format", "%k", path)), 100)
            pictures.add(path.read_bytes())
        self.assertEqual(len(pictures), 2)

    def test_a_log_without_a_profile_names_the_flag(self) -> None:
        self.open(BY_CLOSURE_TYPE)
        self.expect()
        self.open(NO_PROFILE)
        wait_until(self.copy, lambda text: "-hT to record" in text)

    def test_only_a_bare_profile_opens_on_the_tab(self) -> None:
        self.open(NO_PROFILE, page="summary")
        self.assertEqual(self.window.state("details-page"), "summary")
        self.open(ONLY_A_PROFILE, page="summary")
        self.assertEqual(self.window.state("details-page"), "heap")
        self.expect()


if __name__ == "__main__":
    unittest.main()
