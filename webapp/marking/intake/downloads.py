"""Sort uploaded files into submissions: a course system's download, a folder for each student, or loose files."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath, PureWindowsPath
from typing import Literal

from webapp.formats import archives
from webapp.formats.archives import MAX_FILES, File, Folder, has_archive_name, without_archive_suffix
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import printable, shorten
from webapp.marking.intake import course_systems, student_names
from webapp.marking.intake.course_systems import GRADESCOPE_FOLDER, GRADESCOPE_NAMES, owner_in, owners_in, user_name
from webapp.marking.intake.submissions import OWN_WORK, Submission, possible_outputs
from webapp.marking.tables import packs

Grouping = Literal["outputs", "late files", "late students", "programs"]
"""What the uploads are expected to be.

outputs: one person's outputs or a class's, whichever their names suggest.
late files: more for a table of files. Two loose files are not taken to be one person's.
late students: more for a table of students. Even a single folder is somebody's.
programs: students' programs. Even a single folder is somebody's, and files beside a source file belong to it.
"""

Top = dict[str, dict[str, File]]
"""The entries at the top of a folder. Each has its files by their paths; a file has itself at the empty path."""

_OF_STUDENTS = "late students", "programs"  # the groupings in which even a single folder is somebody's
_PROJECT_FOLDERS = {"src", "bin", "out", "build", "target", "lib"}
_MAX_WRAPPERS = 9
_LONGEST_NAME = 200


def submissions(parts: Sequence[File | Folder], grouping: Grouping, *, for_pack: bool = False) -> list[Submission]:
    """Sort files and folders into submissions. The pages, `check` and `grade` all decide whose work is what here.

    A file that nobody can be named for is a submission of its own. But two such files alone, or the outputs
    `for_pack` that are not a class's, are one person's, and become one submission.
    """
    found = _group(parts, grouping)
    if len(found) > MAX_FILES:
        raise Refusal.because(f"Expected at most {MAX_FILES:,} files or students, found {len(found):,}.")
    for each in found:
        each.student = each.student and shorten(printable(each.student), _LONGEST_NAME)
        each.id = shorten(printable(each.id), _LONGEST_NAME)
    students = [each.student for each in found if each.student is not None]
    if for_pack:  # one person may keep a folder for each test
        is_one_persons = len(students) < 2 or any(map(packs.TEST_NAME.fullmatch, students))
    else:
        is_one_persons = len(found) == 2 and not students and not _are_two_students_reports(parts, found)
    if is_one_persons and grouping == "outputs":
        files = numbered_files(parts if for_pack else [each.handed_in[""] for each in found])
        return [Submission(None, OWN_WORK, handed_in=files)]
    return found


def _are_two_students_reports(parts: Sequence[File | Folder], found: list[Submission]) -> bool:
    """Whether two loose files are CSV files that came in one folder and are named like people, such as ann.csv."""
    names = [PureWindowsPath(each.location).name for each in found]
    return len(parts) == 1 and all(name.lower().endswith(".csv") and student_names.name_in_path(name) for name in names)


def open_uploads(uploads: Iterable[tuple[str, bytes]]) -> list[File | Folder]:
    """Open each upload, given by its name and bytes. Raises a Refusal as soon as they are too large together."""
    parts, size = [], 0
    for name, data in uploads:
        parts.append(open_upload(name, data))
        size += archives.unpacked_size(parts[-1])
        archives.refuse_if_too_large(size)
    return parts


def open_upload(name: str, data: bytes) -> File | Folder:
    """Open an archive as a Folder, and anything else as a File.

    An archive that is named for one student stays a file, so that it is never taken for a class.
    """
    return archives.in_memory(name, data) if is_one_students(name) else archives.folder_or_file(name, data)


def is_one_students(name: str) -> bool:
    """Whether a file's name says which student handed it in, as a course system's names do."""
    name = PureWindowsPath(name).name
    return bool(owner_in(name) or (has_archive_name(name) and user_name(name)))


def numbered_files(parts: Iterable[File | Folder]) -> dict[str, File]:
    """All the files in these parts. Each key is the file's name after a number, as two may have the same name."""
    files = [file for part in parts for file in ([part] if isinstance(part, File) else _sorted(part.files))]
    return {f"{number}/{file.name}": file for number, file in enumerate(files)}


def _sorted(files: dict[str, File]) -> list[File]:
    """The files, sorted by their names."""
    return sorted(files.values(), key=lambda file: file.name)


def _loose(file: File) -> Submission:
    """A submission of one file, without a student."""
    return Submission(None, file.name, handed_in={"": file})


def _group(parts: Sequence[File | Folder], grouping: Grouping) -> list[Submission]:
    """Find the submissions in each folder, and join the single files that are named for the same student."""
    found: list[Submission] = []
    students_files: Top = {}
    for part in parts:
        if isinstance(part, Folder):
            empty = archives.unreadable(part.name, "This ZIP holds no files.")
            found += _in_folder(part, grouping) or [_loose(empty)]
        elif is_one_students(part.name):
            students_files[PureWindowsPath(part.name).name] = {"": part}
        else:
            found.append(_loose(part))
    return found + _group_by_student(students_files, "")


def _in_folder(folder: Folder, grouping: Grouping) -> list[Submission]:
    """Find the submissions in one folder or archive. It holds a class, one person's work, or loose files."""
    files, folders, wrappers = folder.files, folder.folders, list[str]()
    top = _top_of(files, folders)
    while len(top) == 1 and _only_wraps(*next(iter(top.items()))) and len(wrappers) < _MAX_WRAPPERS:
        wrappers.append(name := next(iter(top)))
        files, folders = top[name], _folders_in(name, folders)
        top = _top_of(files, folders)
    location = "/".join([folder.name, *wrappers, ""])
    if GRADESCOPE_NAMES in top or (top and all(map(GRADESCOPE_FOLDER.fullmatch, top))):
        return _from_gradescope(top, location)
    if owners_in(top) or _is_a_class(top, grouping):
        return _in_sections(top, folders, location) or _group_by_student(top, location)
    if _is_a_file_for_each_student(top, grouping):
        return list(map(_loose, _sorted(possible_outputs(files) if _is_a_project(top) else files)))
    is_one_persons = wrappers or len(top) == 1 or all(map(student_names.is_named_for_its_content, top))
    if _is_a_project(top) or (grouping in _OF_STUDENTS and top and is_one_persons):
        student, possible = student_names.guess_from_folders(folder.name, wrappers)
        return [Submission(student, location.rstrip("/"), handed_in=files, possible_names=possible)]
    return list(map(_loose, _sorted(files)))


def _in_sections(top: Top, folders: Collection[str], location: str) -> list[Submission]:
    """Find the students in folders such as "Section 1" and "Section 2". Empty if the class is not divided so.

    Students of one name in two sections may be two people, so they get the section's name too.
    """
    if not all(map(student_names.is_part_of_a_class, top)):
        return []
    found = []
    for section, files in top.items():
        inside = _top_of(files, _folders_in(section, folders))
        people = list(filter(student_names.name_in_path, inside))
        if _is_a_project(inside) or (inside and 2 * len(people) <= len(inside)):
            return []
        found += [(section, each) for each in _group_by_student(inside, f"{location}{section}/")]
    times = Counter(each.student for _, each in found)
    for section, each in found:
        if each.student and not each.id and times[each.student] > 1:
            each.student = f"{each.student} ({section})"
    return [each for _, each in found]


def _folders_in(name: str, folders: Collection[str]) -> list[str]:
    """List the paths of the folders inside the folder `name`, relative to it."""
    return [path.removeprefix(f"{name}/") for path in folders if path.startswith(f"{name}/")]


def _top_of(files: dict[str, File], folders: Collection[str]) -> Top:
    """Group files by the first part of their paths. Empty folders are listed too."""
    top: Top = defaultdict(dict, {path.partition("/")[0]: {} for path in folders})
    for path, file in files.items():
        first, _, rest = path.partition("/")
        top[first][rest] = file
    return dict(sorted(top.items()))


def _only_wraps(name: str, inside: dict[str, File]) -> bool:
    """Whether an entry is a folder that we can step into: not a course system's, and not a part of a project."""
    is_somebodys = owner_in(name) or GRADESCOPE_FOLDER.fullmatch(name) or name.lower() in _PROJECT_FOLDERS
    return "" not in inside and not is_somebodys


def _is_a_project(top: Top) -> bool:
    """Whether a folder has a source file or `src` at its top."""
    return any(name.lower().endswith(SOURCE_ENDINGS) or name.lower() == "src" for name in top)


def _is_a_file_for_each_student(top: Top, grouping: Grouping) -> bool:
    """Whether a folder holds the loose outputs of several people, even if a source file lies beside them.

    That is so if most entries are named like people. Two CSV files are enough. Of another type it takes three, as one
    person may hand in a config and an output. In a first upload, names such as out1.csv to out3.csv count too.
    """
    if grouping == "programs" or "src" in top:
        return False
    outputs = possible_outputs({name: inside[""] for name, inside in top.items() if "" in inside})
    types = Counter(PurePosixPath(name).suffix.lower() for name in outputs if student_names.name_in_path(name))
    if 2 * types.total() > len(top) and (types[".csv"] >= 2 or max(types.values()) >= 3):
        return True
    numbered_alike = max(Counter(re.sub(r"\d+", "", name) for name in outputs).values(), default=0)
    return grouping == "outputs" and numbered_alike >= max(3, len(top) - 1)


def _is_a_class(top: Top, grouping: Grouping) -> bool:
    """Whether the folders, archives or scripts at the top of a folder each belong to a student."""
    folders = [name for name, inside in top.items() if "" not in inside and name.lower() not in _PROJECT_FOLDERS]
    packed = list(filter(has_archive_name, top))
    scripts = [user_name(name) for name in top if name.lower().endswith(SOURCE_ENDINGS)]
    if grouping in _OF_STUDENTS and all(scripts) and len(set(scripts)) >= 2:
        return True
    if _is_a_project(top):  # unless the teacher's own script lies beside them
        with_programs = [name for name in folders if any(path.endswith(SOURCE_ENDINGS) for path in top[name])]
        people = filter(student_names.personal_words, folders if grouping == "outputs" else [])
        with_reports = [name for name in people if any(path.endswith(".csv") for path in top[name])]
        return "src" not in top and max(len(with_programs), len(with_reports)) + len(packed) >= 3
    return bool(packed) or len(folders) >= (1 if grouping in _OF_STUDENTS else 2)


def _from_gradescope(top: Top, location: str) -> list[Submission]:
    """A submission for each student in Gradescope's export. The members of a group each get the group's files."""
    names = course_systems.submitters(top[GRADESCOPE_NAMES][""]) if "" in top.get(GRADESCOPE_NAMES, {}) else {}
    found = []
    for folder in sorted({*filter(GRADESCOPE_FOLDER.fullmatch, top), *names}):
        students, time_stamp = names.get(folder, course_systems.Submitters([]))
        files, group = top.get(folder, {}), folder if len(students) > 1 else ""
        for student, its_id in students or [(folder, "")]:
            found.append(Submission(student, location + folder, its_id, files, group=group, handed_in_at=time_stamp))
    return found


def _group_by_student(top: Top, location: str) -> list[Submission]:
    """A submission for each student that the entries are named for, and then one for each other file.

    Of several attempts, only the latest counts.
    """
    students: dict[tuple[str, str], Submission] = {}
    owners = owners_in(top)
    latest = {owner.id: owner.attempt for owner in sorted(owners.values(), key=lambda owner: owner.attempt)}
    loose = []
    for name, inside in top.items():
        is_work = has_archive_name(name) or (name.lower().endswith(SOURCE_ENDINGS) and bool(user_name(name)))
        if name not in owners and "" in inside and not is_work:
            loose.append(_loose(inside[""]))
            continue
        student = user_name(name) or without_archive_suffix(name)
        owner = owners.get(name) or course_systems.Owner(student, "", name if is_work else "")
        # In Moodle, a group and a participant may have the same id.
        key = owner.id, "" if owner.id and not owner.is_from_moodle else owner.student
        submission = students.setdefault(key, Submission(owner.student, location + name, owner.id))
        submission.is_from_moodle = owner.is_from_moodle
        submission.is_late |= owner.is_late
        submission.upload = max(submission.upload, owner.upload)
        submission.handed_in_at, work = latest.get(owner.id, ""), submission.handed_in
        if owner.file is not None and owner.attempt == latest.get(owner.id, ""):
            for path, file in inside.items():
                path = "/".join(filter(None, [owner.file, path])) or name
                work.update([course_systems.as_text(path, file) if owner.is_text_entry else (path, file)])
    return [*students.values(), *loose]
