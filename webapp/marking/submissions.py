"""One student's work, with the ZIPs in it opened only when its turn comes."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.problems import Refusal

MOST_ZIPS_DEEP = 2


@dataclass
class Submission:
    """Without a `student` it is one loose file. `place` is where it is in the download."""

    student: str | None
    place: str
    id: str = ""
    handed_in: dict[str, File] = field(default_factory=dict)  # by their paths in the student's own folder

    def files(self) -> dict[str, File]:
        """Each ZIP becomes a folder. Raises a Refusal if one can't be opened, or they hold too much."""
        files: dict[str, File] = {}
        level = self.handed_in
        for _ in range(MOST_ZIPS_DEEP + 1):
            archives.refuse_if_too_many([*files.values(), *level.values()])
            zips = {path: file for path, file in level.items() if path.lower().endswith(".zip")}
            files |= {path: file for path, file in level.items() if path not in zips}
            level = {}
            for path, file in zips.items():
                level |= {f"{path[: -len('.zip')]}/{inner}": each for inner, each in _inside(path, file).items()}
                archives.refuse_if_too_many([*files.values(), *level.values()])
        if zips:
            raise Refusal.because(f"ZIPs can be inside each other at most {MOST_ZIPS_DEEP} deep.")
        return files


def _inside(path: str, file: File) -> dict[str, File]:
    name = PurePosixPath(path).name
    try:
        folder = archives.opened(file.name, file.read())
    except Refusal as refusal:
        raise Refusal.because(f"{name}: {refusal}") from None
    if not folder:
        raise Refusal.because(f"{name} is not a ZIP, although it is called one.")
    return folder.files
