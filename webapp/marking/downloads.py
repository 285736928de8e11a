"""Whose work is what, in a course system's download or a folder with one for each student."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath, PureWindowsPath

from webapp.formats import archives
from webapp.formats.archives import MAX_FILES, File, Folder
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCES
from webapp.marking import course_systems
from webapp.marking.course_systems import GRADESCOPE_FOLDER, GRADESCOPE_NAMES, all_named, named, user_name
from webapp.marking.submissions import Submission

_OF_A_PROJECT = {"src", "bin", "out", "build", "target", "lib"}
_NOBODYS = re.compile(
    r"(?<![a-z])(?:late|class|(?:re)?submissions?|downloads?|students|work|repos|section|batch)(?![a-z])", re.IGNORECASE
)
_NAMED_FOR_ITS_CONTENT = re.compile(
    r"(?:test|out(?:put)?|report|transcript|console|config(?:uration)?|readme|world)(?:[ _-]?\d|\.)", re.IGNORECASE
)

Top = dict[str, dict[str, File]]
"""What is at the top of a folder. Each has its files by their paths, and a file has itself at the empty path."""


def in_uploads(uploads: Iterable[tuple[str, bytes]], *, of_students: bool = False) -> list[Submission]:
    """Raises a Refusal, before anything is unpacked, if they are too many or too large."""
    parts = [part_from(name, data) for name, data in uploads]
    archives.refuse_if_too_large(
        [file for part in parts for file in ([part] if isinstance(part, File) else part.files.values())]
    )
    return submissions(parts, of_students=of_students)


def part_from(name: str, data: bytes) -> File | Folder:
    """One student's ZIP stays a file, so that it is never taken for a class."""
    itself = File(name, len(data), lambda: data)
    try:
        return itself if is_one_students(name) else archives.opened(name, data) or itself
    except archives.Damaged as damage:
        return archives.unreadable(name, str(damage))


def is_one_students(name: str) -> bool:
    name = PureWindowsPath(name).name
    return bool(named(name) or (name.lower().endswith(".zip") and user_name(name)))


def submissions(parts: Sequence[File | Folder], *, of_students: bool = False) -> list[Submission]:
    """`of_students` says that even a single folder is somebody's."""
    found: list[Submission] = []
    given: Top = {}
    for part in parts:
        if isinstance(part, Folder):
            empty = archives.unreadable(part.name, "This ZIP holds no files.")
            found += _in_folder(part, of_students=of_students) or [_loose(empty)]
        elif is_one_students(part.name):
            given[PureWindowsPath(part.name).name] = {"": part}
        else:
            found.append(_loose(part))
    found += _by_name(given, "")
    if len(found) > MAX_FILES:
        raise Refusal.because(f"Expected at most {MAX_FILES:,} files or students, found {len(found):,}.")
    return found


def _loose(file: File) -> Submission:
    return Submission(None, file.name, handed_in={"": file})


def _in_folder(folder: Folder, *, of_students: bool) -> list[Submission]:
    files, folders, wrappers = folder.files, folder.folders, list[str]()
    while len(top := _top_of(files, folders)) == 1 and _only_wraps(*next(iter(top.items()))) and len(wrappers) < 9:
        wrappers.append(name := next(iter(top)))
        files, folders = top[name], [path.partition("/")[2] for path in folders if "/" in path]
    place = "/".join([folder.name, *wrappers, ""])
    if GRADESCOPE_NAMES in top or (top and all(map(GRADESCOPE_FOLDER.fullmatch, top))):
        return _of_gradescope(top, place)
    if all_named(top) or _is_a_class(top, of_students=of_students):
        return _by_name(top, place)
    is_one_persons = wrappers or len(top) == 1 or all(map(_NAMED_FOR_ITS_CONTENT.match, top))
    if _is_a_project(top) or (of_students and top and is_one_persons):
        return [Submission(_owner(folder.name, wrappers), place.rstrip("/"), handed_in=files)]
    return [_loose(file) for file in sorted(files.values(), key=lambda file: file.name)]


def _top_of(files: dict[str, File], folders: Collection[str]) -> Top:
    top: Top = defaultdict(dict, {path.partition("/")[0]: {} for path in folders})
    for path, file in files.items():
        first, _, rest = path.partition("/")
        top[first][rest] = file
    return dict(sorted(top.items()))


def _only_wraps(name: str, inside: dict[str, File]) -> bool:
    is_somebodys = named(name) or GRADESCOPE_FOLDER.fullmatch(name) or name.lower() in _OF_A_PROJECT
    return "" not in inside and not is_somebodys


def _is_a_project(top: Top) -> bool:
    return any(name.lower().endswith(SOURCES) or name.lower() == "src" for name in top)


def _is_a_class(top: Top, *, of_students: bool) -> bool:
    folders = [name for name, inside in top.items() if "" not in inside and name.lower() not in _OF_A_PROJECT]
    zips = [name for name in top if name.lower().endswith(".zip")]
    scripts = [user_name(name) for name in top if name.lower().endswith(SOURCES)]
    if of_students and all(scripts) and len(set(scripts)) >= 2:
        return True
    if _is_a_project(top):  # unless the teacher's own script lies beside them
        with_programs = [name for name in folders if any(path.endswith(SOURCES) for path in top[name])]
        return "src" not in top and len(with_programs) + len(zips) >= 3
    return bool(zips) or len(folders) >= (1 if of_students else 2)


def _owner(name: str, wrappers: list[str]) -> str:
    stem = PurePosixPath(PureWindowsPath(name).name).stem
    owner = next((each for each in wrappers if not _NOBODYS.search(each)), stem)
    return user_name(stem) or user_name(owner) or owner


def _of_gradescope(top: Top, place: str) -> list[Submission]:
    names = course_systems.submitters(top[GRADESCOPE_NAMES][""]) if "" in top.get(GRADESCOPE_NAMES, {}) else {}
    return [
        Submission(student, place + folder, its_id, top.get(folder, {}))
        for folder in sorted({*filter(GRADESCOPE_FOLDER.fullmatch, top), *names})
        for student, its_id in names.get(folder) or [(folder, "")]
    ]


def _by_name(top: Top, place: str) -> list[Submission]:
    students: dict[tuple[str, str], Submission] = {}
    names = all_named(top)
    latest = {its.id: its.attempt for its in sorted(names.values(), key=lambda its: its.attempt)}
    loose = []
    for name, inside in top.items():
        is_zip = name.lower().endswith(".zip")
        is_work = is_zip or (name.lower().endswith(SOURCES) and bool(user_name(name)))
        if not (its := names.get(name)) and "" in inside and not is_work:
            loose.append(_loose(inside[""]))
            continue
        its = its or course_systems.Named(user_name(name) or (name[:-4] if is_zip else name), "", name * is_work)
        key = its.id, "" if its.id else its.student
        work = students.setdefault(key, Submission(its.student, place + name, its.id)).handed_in
        if its.file is not None and its.attempt == latest.get(its.id, ""):
            for path, file in inside.items():
                path = "/".join(filter(None, [its.file, path])) or name
                work.update([course_systems.as_text(path, file) if its.is_text_entry else (path, file)])
    return [*students.values(), *loose]
