"""A reader who follows a guide in the manual: types its commands, makes its edits, and looks at its pages."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests import command

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGES_WITH_OUTPUT = "gold-fetchers.md", "planning.md", "life.md"  # besides the guides
TERMINAL_WIDTH = "120"  # the commands wrap their text to fit it
CODE_BLOCK = re.compile(r"```(console|diff)\n(.*?)```", re.DOTALL)


class Reader:
    """Follows one page of the manual. `home` stands for the reader's home folder, and `page` is their browser.

    `guide` starts as the page's text. Each command that is run puts its real output in the place of the one shown.
    """

    def __init__(self, name, home=None, page=None, save_picture=None):
        self.path, self.home, self.page, self.save_picture = DOCS / name, home, page, save_picture
        self.guide = self.path.read_text(encoding="utf-8")
        self.folder = DOCS.parent
        self.steps_done, self.pictures, self.text_seen = [], [], ""

    def type_step(self, number):
        """Run the commands and make the edits under the guide's heading with this number."""
        step = re.search(rf"(?ms)^## {number}\. .*?(?=^## |\Z)", self.guide)[0]
        self.guide = self.guide.replace(step, CODE_BLOCK.sub(self._follow_block, step))
        self.steps_done.append(number)

    def type_all(self):
        """Run every command that is shown with its output."""
        self.guide = CODE_BLOCK.sub(self._follow_block, self.guide)

    def look(self, picture=None, down_to=None):
        """Note the text of the browser's page. A picture of it ends below the element `down_to`, or with the window."""
        self.page.wait_for_load_state()
        self.text_seen += " ".join(self.page.locator("body").inner_text().split()) + "\n"
        if picture:
            self.pictures.append(f"pictures/{picture}.png")
            self.save_picture(self.page, DOCS / self.pictures[-1], down_to)

    def unseen_quotations(self):
        """The guide's quotations and bold labels that were on none of the pages."""
        quoted = re.findall(r"(?m)^> (.*)", self.guide) + re.findall(r"\*\*(.*?)\*\*", self.guide, re.DOTALL)
        return [text for text in quoted if " ".join(text.split()) not in self.text_seen]

    def _follow_block(self, block):
        language, text = block.groups()
        if language == "diff":
            self._edit(*(line[1:] for line in text.splitlines()))
            return block[0]
        lines = re.findall(r"(?m)^\$ (.*)", text)
        return "```console\n" + "".join(f"$ {line}\n{self._run(line)}" for line in lines) + "```"

    def _edit(self, old_line, new_line):
        """Change a line in the student's program, or in the teacher's sheet."""
        [path] = [*self.folder.glob("*.py"), *self.folder.glob("marks/by_hand.csv")]
        source = path.read_text(encoding="utf-8")
        assert source.count(old_line) == 1
        path.write_text(source.replace(old_line, new_line), encoding="utf-8")

    def _run(self, line):
        """Run one command, and return what it prints."""
        match [word.replace("~", str(self.home)) for word in shlex.split(line)]:
            case ["cd", folder]:
                self.folder /= folder
            case ["cp", "-r", source, target]:
                shutil.copytree(self.folder / source, self.folder / target)
            case ["cat", file]:
                return (self.folder / file).read_text(encoding="utf-8")
            case ["python3", *arguments]:
                return subprocess.check_output([sys.executable, *arguments], cwd=self.folder, encoding="utf-8")
            case ["goldfetchers", *arguments]:
                return self._run_goldfetchers(arguments)
            case _:
                raise AssertionError(f"The reader does not know the command: {line}")
        return ""

    def _run_goldfetchers(self, arguments):
        """Return the command's progress lines and then its result. Without bubblewrap, `grade` runs unsandboxed."""
        needs_flag = arguments[0] == "grade" and not shutil.which("bwrap")
        arguments = [*arguments, "--unsandboxed"] if needs_flag else arguments
        done = command.in_this_process(arguments, self.folder, {"COLUMNS": TERMINAL_WIDTH})
        printed = (done.stderr + done.stdout).decode()
        if needs_flag:
            printed = re.sub(r"(?m)^Warning: without the sandbox.*\n", "", printed)
        return _sort_students(printed)


def _sort_students(printed):
    """Put the progress lines of `grade` in the order of the names. Which student is finished first is chance."""
    progress = re.compile(r"(?m)^(\[ *\d+/\d+\])(.*)")
    students = iter(sorted((rest for _, rest in progress.findall(printed)), key=lambda rest: rest.split()[1:]))
    return progress.sub(lambda line: line[1] + next(students), printed)
