"""A language that an assignment adds, in a table [languages.NAME]."""

from collections.abc import Mapping

from webapp.checking.languages_table import LanguageTable
from webapp.programs.finding import EntryPoint, is_side_file
from webapp.programs.languages.language import Language, Start
from webapp.programs.project import Project, shell_command


class CustomLanguage(Language):
    """A language whose programs are built and run by the teacher's shell commands."""

    def __init__(self, name: str, table: LanguageTable) -> None:
        self.name, self._table = name.lower().replace("c++", "cpp"), table

    def owns(self, path: str) -> bool:
        """Whether a file fits one of the table's patterns."""
        return self._table.matches(path)

    def find_entries(self, sources: Mapping[str, str]) -> list[EntryPoint]:
        """List one file that stands for the program. The commands know where it really starts."""
        paths = sorted(filter(self.owns, sources), key=is_side_file)
        return [EntryPoint(path, "", takes_arguments=True) for path in paths[:1]]

    def build(self, project: Project, entry: EntryPoint) -> Start:
        """Run the build command, in the program's sandbox: `test` may have found the table among a student's files."""
        if self._table.build:
            project.compile(shell_command(self._table.build), project.runner)
        return Start(self._table.run, names_arguments=bool(self._table.argument_names), crashes_silently=True)
