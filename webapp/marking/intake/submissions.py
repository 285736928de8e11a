"""One student's work. The archives in it are opened only when it is checked."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from webapp.checking.records import Identity
from webapp.formats import archives
from webapp.formats.archives import File, Folder
from webapp.formats.problems import Refusal
from webapp.formats.words import printable, shorten
from webapp.marking.intake.course_systems import first_name

MAX_ARCHIVES_DEEP = 2
_PATHS_AS_CLUES = 5
OWN_WORK = "Your outputs"  # the location of several files that are taken to be one person's

_NOT_AN_OUTPUT = re.compile(
    r"\.(?:java|class|jar|py|pyc|ipynb|c|cpp|h|js|sh|bat|md|xml|iml|json|toml|ya?ml|gradle|properties|ctxt|bluej)$"
    r"|(?:^|/)(?:read_?me[^/]*|licen[cs]e[^/]*|makefile|gradlew|mvnw|requirements\.txt)$",
    re.IGNORECASE,
)


@dataclass
class Submission:
    """The files that one person handed in. Without a `student`, nothing says who that is."""

    student: str | None
    location: str  # its path in the download
    id: str = ""  # the course system's id for the student
    handed_in: dict[str, File] = field(default_factory=dict)  # by their paths in the student's own folder
    # Set if `student` is only a guess from the folders around the work. It lists those that may be a person's name.
    possible_names: list[str] | None = None
    group: str = ""  # the name of the group that shares the work, if the download shows one
    is_late: bool = False  # whether the course system says so
    handed_in_at: str = ""  # the course system's time stamp, which may lack a time zone
    upload: int = 0  # the highest of Canvas's ids for the files; a later upload has a higher one
    is_from_moodle: bool = False
    shares_id: bool = False  # whether other work had the id first, as a Moodle group and a participant may share one

    @property
    def key(self) -> str:
        """What identifies the student in a marks folder."""
        return key_for(self.student or "", self.id, shares_id=self.shares_id)

    def identity(self) -> Identity:
        """All that tells whose work this is, without the files themselves."""
        paths = [] if self.possible_names is None else list(self.handed_in)[:_PATHS_AS_CLUES]
        return Identity(
            student=self.student,
            id=self.id,
            location=shorten(printable(self.location), 1_000),
            possible_names=self.possible_names and [shorten(printable(name), 200) for name in self.possible_names],
            paths=[shorten(printable(path), 1_000) for path in paths],
        )

    def with_first_names(self, is_source: Callable[[str], object]) -> "Submission":
        """Copy this, with each file that Canvas may have numbered under its first name, if that is free and clear.

        The student may have chosen a name such as level-1.txt, so it stays too. Only a source or an archive loses it,
        as it must not be built twice.
        """
        files = dict(self.handed_in)
        first_names = {path: first_name(path) for path in files if self.upload and "/" not in path}
        times = Counter(first_names.values())
        for path, name in first_names.items():
            if times[name] == 1 and name not in files:
                is_moved = is_source(path) or archives.has_archive_name(name)
                files[name] = files.pop(path) if is_moved else files[path]._replace(size=0)  # the limit counts it once
        return replace(self, handed_in=files)

    def files(self) -> dict[str, File]:
        """All the files by path, with each archive opened as a folder.

        Raises a Refusal if an archive can't be opened, or if they hold too much.
        """
        files: dict[str, File] = {}
        level, unpacked_bytes = self.handed_in, 0
        for _ in range(MAX_ARCHIVES_DEEP + 1):
            archives.refuse_if_too_many([*files.values(), *level.values()])
            packed = {path: file for path, file in level.items() if archives.has_archive_name(path)}
            files |= {path: file for path, file in level.items() if path not in packed}
            level = {}
            for path, file in packed.items():
                folder, stem = _open_archive(path, file), archives.without_archive_suffix(path)
                level |= {f"{stem}/{inner}": each for inner, each in folder.files.items()}
                unpacked_bytes += folder.bytes_in_memory
                archives.refuse_if_too_large(unpacked_bytes)
                archives.refuse_if_too_many([*files.values(), *level.values()])
        if packed:
            raise Refusal.because(f"ZIPs can be inside each other at most {MAX_ARCHIVES_DEEP} deep.")
        return files


def key_for(student: str, its_id: str, *, shares_id: bool) -> str:
    """What identifies a student in a marks folder: their id, or else their name. A shared id needs the name too."""
    return f"{its_id} {student}" if shares_id else its_id or student


def possible_outputs(files: Mapping[str, File]) -> dict[str, File]:
    """The files that may be a program's output, sorted by path. Sources, readmes and the like are left out."""
    return {path: files[path] for path in sorted(files) if not _NOT_AN_OUTPUT.search(path)}


def _open_archive(path: str, file: File) -> Folder:
    """Open a file that is named like an archive. Raises a Refusal with its name if that fails."""
    name = PurePosixPath(path).name
    try:
        folder = archives.opened(file.name, file.read())
    except Refusal as refusal:
        raise Refusal.because(f"{name}: {refusal}") from None
    if not folder:
        kind = "ZIP" if name.lower().endswith(".zip") else "tar archive"
        raise Refusal.because(f"{name} is not a {kind}, although it is called one.")
    return folder
