"""Running a program from the real window."""

import unittest

from harness import Application, Desktop, wait_until
from stand_in import list_calls, make_program
from table_tab import PROGRAM, SERVER

WRITE = f'cat "{SERVER}" > "$log"\n'


class RunProgramTest(unittest.TestCase):
    def start(self, script: str, *arguments: object, options: tuple[str, ...] = ()) -> None:
        self.desktop = self.enterContext(Desktop())
        self.folder = self.desktop.home
        command = make_program(self.folder, script)
        arguments = arguments or (*options, "--", *command)
        application = Application(self.desktop, PROGRAM.resolve(), *arguments, cwd=self.folder)
        self.addCleanup(application.quit)
        self.window = application.window()

    def wait_for_run(self, count: int) -> None:
        wait_until(lambda: len(list_calls(self.folder)) == count)
        wait_until(lambda: self.window.is_enabled("try-flags"))

    def wait_for_baseline(self, name: str) -> None:
        wait_until(lambda: self.window.state("compared-with").endswith(name))

    def test_each_run_is_compared_with_the_one_before(self) -> None:
        self.start(WRITE)
        self.wait_for_run(1)
        self.window.wait_for("details-page", "findings")
        self.window.activate("run-again")
        self.wait_for_baseline("app.eventlog")

        self.wait_for_run(2)
        self.window.activate("try-flags", "s", "-A32m")
        self.wait_for_baseline("app-2.eventlog")
        self.assertIn("-A32m", list_calls(self.folder)[2])

    def test_the_question_chooses_the_flags(self) -> None:
        self.start(WRITE, options=("--for", "heap"))
        self.wait_for_run(1)
        self.assertIn("-i0.05", list_calls(self.folder)[0])

    def test_stopping_keeps_the_log(self) -> None:
        self.start(f"trap '{WRITE} exit' INT; echo > ready; while :; do sleep 0.05; done")
        wait_until((self.folder / "ready").exists)
        self.window.activate("stop-program")
        self.wait_for_run(1)
        self.assertEqual((self.folder / "app.eventlog").read_bytes(), SERVER.read_bytes())

    def test_a_command_from_a_log_is_only_shown(self) -> None:
        self.start(WRITE, SERVER)
        self.wait_for_run(0)
        self.window.activate("try-flags", "s", "-A32m")
        self.desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Run a Program")
        self.assertFalse(self.window.is_enabled("stop-program"))
        self.assertFalse(self.window.is_enabled("run-again"))


if __name__ == "__main__":
    unittest.main()
