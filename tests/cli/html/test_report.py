"""`report`: its figures are those of the other commands, and a log cannot add markup to it."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from harness import FIXTURES, CliTest

SERVER = FIXTURES / "ghc9.0-server.eventlog"
TAGS = """
    html meta title style script h1 h2 h3 p small pre nav a picture source img
    div table caption thead tbody tr th td button figure svg rect
""".split()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.attributes = defaultdict(list)
        self.texts = defaultdict(list)
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        for name, value in attrs:
            self.attributes[name].append(value)

    def handle_data(self, data):
        if self.tags and data.strip():
            self.texts[self.tags[-1]].append(data.strip())


class ReportTest(CliTest):
    def report(self, *arguments):
        self.run_cli("report", *arguments, "-o", "report.html")
        self.html = (self.folder / "report.html").read_text()
        return Page(self.html)

    def test_it_has_the_findings_and_the_parts_that_the_log_has(self):
        log = FIXTURES / "source/leak.eventlog.xz"
        page = self.report(log)
        findings = self.ask("findings", log)["findings"]
        self.assertEqual(page.texts["h3"], [finding["title"] for finding in findings])
        self.assertIn(findings[0]["text"], page.attributes["alt"])
        self.assertIn("Bands", page.texts["h2"])
        self.assertNotIn("Slowest", page.texts["h2"])

    def test_a_range_has_its_own_figures(self):
        options = "--from=30ms", "--to=50ms"
        page = self.report(SERVER, *options)
        for label in self.ask("intervals", SERVER, *options)["intervals"]:
            self.assertIn(str(label["total_ns"]), page.attributes["data-value"])

    def test_pictures_have_hover_texts_that_ask_for_no_click(self):
        texts = self.report(SERVER).texts["title"]
        for pattern in r"^Capability 1\n.*\nRunning: ", r"^cache\n", r"^\d+ cores\n":
            self.assertTrue(any(re.search(pattern, text) for text in texts), pattern)
        for log in SERVER, FIXTURES / "source/leak.eventlog.xz", FIXTURES / "source/orders.prof":
            self.assertNotRegex("".join(self.report(log).texts["title"]), "[Cc]lick")

    def test_a_comparison_comes_first(self):
        page = self.report(SERVER, "--compare", FIXTURES / "ghc9.10-server.eventlog")
        self.assertEqual(page.texts["h2"][0], "Changes")
        self.assertTrue(any(text.startswith("Before: ghc9.10") for text in page.texts["p"]))

    def test_arguments_are_left_out_unless_asked_for(self):
        log = self.write("run.eventlog", SERVER.read_bytes().replace(b"\0+RTS\0", b"\0pw=1\0"))
        self.report(log)
        self.assertNotIn("pw=1", self.html)
        self.report(log, "--arguments")
        self.assertIn("pw=1", self.html)

    def test_text_stays_text_and_nothing_is_fetched(self):
        log = self.write("<b>.eventlog", SERVER.read_bytes().replace(b"cache", b'"<i>&'))
        page = self.report(log)
        self.assertIn('"<i>&', page.texts["td"])
        self.assertLessEqual(set(page.tags), set(TAGS))
        self.assertEqual(page.tags.count("script"), 1)
        for link in page.attributes["src"] + page.attributes["srcset"] + page.attributes["href"]:
            self.assertRegex(link, "^(#|data:image/png;base64,)")

    def test_other_inputs_give_a_report_too(self):
        for name, part in [
            ("heap/ghc9.0-leak-hT.hp.xz", "Bands"),
            ("source/orders.prof", "Lines of Source"),
            ("cut-mid-event.eventlog", "Timeline"),
            ("equal-times.eventlog", "Findings"),
        ]:
            self.assertIn(part, self.report(FIXTURES / name).texts["h2"])
