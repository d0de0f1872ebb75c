"""The Profile tab in the real window, held against what the command line prints."""

import unittest

from harness import wait_until
from table_tab import FIXTURES, SERVER, TableTabTest, parse

LOG = FIXTURES / "profile" / "ghc9.0-leak-time.eventlog.xz"

BELOW_THE_FRAMES = (800, -12)


class ProfileTabTest(TableTabTest):
    def test_table_and_graph(self) -> None:
        self.open_with(SERVER, {"details-page": "profile"})
        wait_until(self.copy, lambda text: "+RTS -p -l" in text)

        self.open_with(LOG, {})
        self.expect_command("profile")
        self.window.activate("profile-hide-runtime")
        self.window.activate("selection", "(tt)", (100_000_000, 5_000_000_000))
        rows = self.expect_command("profile", "--hide-runtime", "--from=100ms")

        self.window.activate("profile-sort", "s", "total")
        by_total = sorted(rows, key=lambda row: -int(row["total_samples"]))
        self.assertNotEqual(by_total, rows)
        wait_until(self.export, lambda table: parse(table) == by_total)

        self.window.activate("profile-row", "x", 1)
        self.window.wait_for("highlighted-centre", by_total[1]["id"])
        self.window.activate("profile-row", "x", -1)

        # The widest frame at the top of the inverted graph has the most self time.
        self.window.activate("profile-invert")
        self.expect_graph_to_zoom_to(rows[0]["id"])

        self.window.activate("profile-search", "s", rows[0]["label"].upper())
        found = [row for row in by_total if rows[0]["label"].lower() in row["label"].lower()]
        wait_until(self.export, lambda table: parse(table) == found)

    def expect_graph_to_zoom_to(self, centre: str) -> None:
        self.click(*BELOW_THE_FRAMES)
        self.desktop.xdotool("key", "Down", "Down")
        self.window.wait_for("highlighted-centre", centre)
        self.desktop.xdotool("key", "Return")
        self.window.wait_for("profile-zoom", centre)
        self.desktop.xdotool("key", "Up", "Up", "Return")
        self.window.wait_for("profile-zoom", "")


if __name__ == "__main__":
    unittest.main()
