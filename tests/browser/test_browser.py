"""The report in Chromium, and our speedscope files in speedscope. See build-aux/test-browser."""

import base64
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CLI = os.environ["HECTOGRAPH_CLI"]
SPEEDSCOPE = Path(os.environ["SPEEDSCOPE"])
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
SERVER = FIXTURES / "ghc9.0-server.eventlog"


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        # Chromium's own sandbox does not start for root or in a container.
        for flag in "headless", "no-sandbox", "enable-unsafe-swiftshader", "window-size=1200,900":
            options.add_argument("--" + flag)
        options.add_argument("--disable-background-networking")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open_report(self, log):
        path = self.folder / "report.html"
        subprocess.run([CLI, "report", log, "-o", path], check=True)
        self.emulate("light")
        self.browser.get_log("browser")
        self.browser.get(path.as_uri())

    def emulate(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script("return " + expression, *arguments)

    def test_it_loads_without_a_fault_and_fetches_nothing(self):
        self.open_report(SERVER)
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.evaluate("performance.getEntriesByType('resource').length"), 0)
        self.assertNotIn(0, self.evaluate("[...document.images].map(i => i.naturalWidth)"))

    def test_a_heading_sorts_its_table(self):
        self.open_report(SERVER)
        heading = self.browser.find_element(By.XPATH, "//th[button='Runnable']")
        read = """[...arguments[0].closest('table').tBodies[0].rows]
            .map(row => +row.cells[arguments[0].cellIndex].dataset.value)"""
        values = self.evaluate(read, heading)
        for descends in True, False:
            heading.find_element(By.TAG_NAME, "button").click()
            self.assertEqual(self.evaluate(read, heading), sorted(values, reverse=descends))

    def test_the_hover_text_lies_over_its_track(self):
        self.open_report(SERVER)
        figure = self.browser.find_element(By.XPATH, "//h2[.='Timeline']/following::figure")
        texts = self.browser.execute_script(
            """arguments[0].scrollIntoView();
            const box = arguments[0].getBoundingClientRect(), texts = [];
            for (let y = box.top + 1; y < Math.min(box.bottom, innerHeight); y += 4)
              texts.push(document.elementFromPoint(box.left + box.width / 2, y).closest('rect'));
            return texts.filter(Boolean).map(rect => rect.textContent.split('\\n')[0]);""",
            figure,
        )
        self.assertLess(texts.index("Capability 0"), texts.index("Capability 1"))

    def test_it_follows_the_colour_scheme(self):
        read = "[getComputedStyle(document.body).backgroundColor, document.images[0].currentSrc]"
        self.open_report(SERVER)
        light = self.evaluate(read)
        self.emulate("dark")
        WebDriverWait(self.browser, 20).until(lambda _: self.evaluate(read)[1] != light[1])
        self.assertEqual(light[0], "rgb(255, 255, 255)")
        self.assertEqual(self.evaluate(read)[0], "rgb(30, 30, 30)")

    def test_it_prints_every_section(self):
        self.open_report(SERVER)
        self.emulate("dark")
        pdf = base64.b64decode(self.browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
        text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
        for heading in self.browser.find_elements(By.TAG_NAME, "h2"):
            self.assertIn(heading.text, text)

    def test_speedscope_opens_our_profiles(self):
        for log in "profile/ghc9.0-leak-time.eventlog.xz", "source/orders.prof":
            with self.subTest(log):
                path = self.folder / f"{Path(log).stem}.speedscope.json"
                command = [CLI, "convert", "--format=speedscope", FIXTURES / log, "-o", path]
                subprocess.run(command, check=True)
                name = json.loads(path.read_text())["name"]

                self.browser.get(SPEEDSCOPE.as_uri())
                self.browser.find_element(By.ID, "file").send_keys(str(path))
                WebDriverWait(self.browser, 20).until(lambda browser: name in browser.title)
                self.browser.find_element(By.TAG_NAME, "body").send_keys("3")
                rows = WebDriverWait(self.browser, 20).until(
                    lambda browser: browser.find_elements(By.TAG_NAME, "tr")[1:]
                )
                command = [CLI, "profile", "--json", FIXTURES / log]
                profile = json.loads(subprocess.check_output(command))
                costliest = max(profile["cost_centres"], key=lambda centre: centre["self_samples"])
                self.assertIn(costliest["label"], "".join(row.text for row in rows))


if __name__ == "__main__":
    unittest.main()
