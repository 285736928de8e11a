"""A folder whose files a command writes again on each run, without losing what a person has changed in them."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from webapp.formats.whole_files import write_whole


class GeneratedFolder:
    """Keeps a hash of each file that it writes, in a list at `list_path`, to tell later whether it was edited."""

    def __init__(self, folder: Path, list_path: str = ".generated") -> None:
        self._folder, self._list = folder, folder / list_path
        lines = self._list.read_text(encoding="utf-8", errors="replace").splitlines() if self._list.is_file() else []
        self._written = {(name, digest) for digest, _, name in (line.partition(" ") for line in lines)}
        self._replaced: dict[str, str] = {}  # the new hash of each file that `replace` was given

    def wrote(self, name: str, data: bytes) -> bool:
        """Whether the last run wrote this content under this name."""
        return (name, _hash(data)) in self._written

    def edited(self, files: Mapping[str, bytes]) -> list[str]:
        """The names of those files for which the folder has a person's own version, which writing would destroy."""
        found = {name: path.read_bytes() for name in files if (path := self._folder / name).is_file()}
        return [name for name, data in found.items() if data != files[name] and not self.wrote(name, data)]

    def write(self, files: Mapping[str, bytes], keep: Iterable[str] = ()) -> None:
        """Write the files, except those to `keep`. Remove those of the last run that are left over and not edited."""
        written = {(name, _hash(data)) for name, data in files.items()}
        self._save_list(self._written | written)  # if we are stopped, neither version is taken for an edit
        for name in files.keys() - set(keep):
            (path := self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, [files[name]])
        for name in {name for name, _ in self._written} - files.keys():
            path = self._folder / name
            if ".." not in Path(name).parts and path.is_file() and self.wrote(name, path.read_bytes()):
                path.unlink()
        self._save_list(written)

    def set_edits_aside(self) -> dict[str, str]:
        """Rename each of our files that a person has edited. Returns their new names by their old ones."""
        ours = {digest for _, digest in self._written}  # under any name, as some file systems ignore letter case
        edited = {name: self._folder / name for name, digest in self._present_hashes().items() if digest not in ours}
        # On such a file system, two names can be one file, which has gone after the first is renamed.
        return {name: _set_aside(path, "your edit") for name, path in edited.items() if path.is_file()}

    def replace(self, path: Path, data: bytes) -> None:
        """Write one file. Call `set_edits_aside` before the first, and `finish` after the last.

        Nobody can tell whether a file that is not in the list was edited. If it is a table, it is kept to be safe.
        """
        name, present = path.relative_to(self._folder).as_posix(), path.read_bytes() if path.is_file() else None
        if path.suffix == ".csv" and present and present != data and not self.wrote(name, present):
            _set_aside(path, "earlier")
        self._replaced[name] = digest = _hash(data)
        if (name, digest) not in self._written:  # first, so that neither version is taken for an edit if we are stopped
            self._list.parent.mkdir(parents=True, exist_ok=True)
            with self._list.open("a", encoding="utf-8") as file:
                file.write(f"\n{digest} {name}")
            self._written.add((name, digest))
        if present != data:
            write_whole(path, [data])

    def finish(self) -> None:
        """Forget the older versions of each file, also those that a stopped run has left in the list."""
        present = self._present_hashes(skip=self._replaced)
        current = dict(present.items() & self._written) | self._replaced
        edited = {(name, digest) for name, digest in self._written if name in present and name not in current}
        self._save_list(edited | set(current.items()))

    def _present_hashes(self, skip: Iterable[str] = ()) -> dict[str, str]:
        """The hash that each listed file has now, by its name. Files that have gone are left out."""
        names = sorted({name for name, _ in self._written}.difference(skip))
        paths = {name: self._folder / name for name in names if ".." not in Path(name).parts}
        return {name: _hash(path.read_bytes()) for name, path in paths.items() if path.is_file()}

    def _save_list(self, written: set[tuple[str, str]]) -> None:
        """Store these pairs of a name and a hash."""
        self._list.parent.mkdir(parents=True, exist_ok=True)
        data = "".join(f"{digest} {name}\n" for name, digest in sorted(written)).encode()
        if not self._list.is_file() or self._list.read_bytes() != data:
            write_whole(self._list, [data])
        self._written = written


def _set_aside(path: Path, label: str) -> str:
    """Rename a file to a free name such as "marks (label 1).csv", and return that name."""
    names = (path.with_stem(f"{path.stem} ({label} {number})") for number in count(1))
    return path.rename(next(each for each in names if not each.exists())).name


def _hash(data: bytes) -> str:
    """A hash of a file's content."""
    return sha256(data).hexdigest()
