"""Real solutions, and mechanical disguises of them. Nothing here uses the tokens that the search for copies uses."""

import ast
import csv
import keyword
import re
from collections.abc import Iterable
from pathlib import Path
from random import Random
from zipfile import ZipFile

from tests.exercises.gold.checks import zip_of
from webapp.formats.archives import opened
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.marking.intake.submissions import Submission
from webapp.marking.marks_folder import MarksFolder, Work
from webapp.marking.pages.student_texts import store_texts

Texts = dict[str, str]

SOLUTIONS = Path(__file__).parent / "solutions"
DISGUISES = "renamed", "reformatted", "recommented", "reordered", "refiled"
_NOT_PROGRAMS = "typist.py", "run_tests.py", "RunTests.java"
_JAVA_TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|[-+*/%=<>!&|:]+|\S""")
_JAVA_WORDS = set(
    "abstract boolean break case catch char class continue default do double else enum extends false final finally "
    "for if implements import instanceof int interface long new null package private protected public record return "
    "static super switch this throw throws true try var void while".split()
)


def solution(folder: Path) -> Texts:
    """The sources of the program in a folder, by their names."""
    files = {path.name.removesuffix(".txt"): path for path in sorted(folder.iterdir())}
    wanted = [name for name in files if name.endswith((".py", ".java")) and name not in _NOT_PROGRAMS]
    return {name: files[name].read_text("utf-8") for name in wanted}


def class_of_40() -> tuple[dict[str, Texts], set[tuple[str, str]]]:
    """The sources of a model-written class by student, and the original and the copy of each pair in it."""
    programs: dict[str, Texts] = {}
    with ZipFile(SOLUTIONS / "class_of_40.zip") as archive:
        for name in archive.namelist():
            if name.endswith(SOURCE_ENDINGS) and not name.endswith(_NOT_PROGRAMS):
                student, path = name.split("/", 1)
                programs.setdefault(student, {})[path] = archive.read(name).decode(errors="replace")
        rows = csv.DictReader(archive.read("copies.csv").decode().splitlines())
        return programs, {(row["original"], row["copy"]) for row in rows}


def store(folder: MarksFolder, work: Work, texts: Texts) -> None:
    """Store sources in a marks folder, as if a student had handed them in."""
    files = opened("work.zip", zip_of(texts)).files if texts else {}
    store_texts(folder, work, Submission(work.student, "", handed_in=files))


def disguised(texts: Texts, ways: Iterable[str], random: Random) -> Texts:
    """A copy of a Python or Java program, changed in these ways."""
    is_java = next(iter(texts)).endswith(".java")
    return (_disguised_java if is_java else _disguised_python)(texts, set(ways), random)


def _new_names(names: Iterable[str], random: Random) -> dict[str, str]:
    return {name: f"n{random.randrange(10**9)}" for name in sorted(set(names))}


def _refiled(parts: list[str], ending: str, random: Random) -> Texts:
    """Deal the top-level parts of a program out to one to three files."""
    files = random.randint(1, 3)
    return {f"part{number}{ending}": "\n".join(parts[number::files]) for number in range(files)}


def _disguised_python(texts: Texts, ways: set[str], random: Random) -> Texts:
    if ways & {"reformatted", "reordered", "refiled"}:  # this also changes quotes, brackets and line breaks
        trees = {name: ast.parse(text) for name, text in texts.items()}
        for node in (node for tree in trees.values() for node in ast.walk(tree)):
            if "reordered" in ways and isinstance(node, ast.Module | ast.ClassDef):
                movable = [each for each in node.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
                shuffled = iter(random.sample(movable, len(movable)))
                node.body = [next(shuffled) if each in movable else each for each in node.body]
        texts = {name: ast.unparse(tree) for name, tree in trees.items()}
        if "refiled" in ways:
            texts = _refiled([ast.unparse(each) for tree in trees.values() for each in tree.body], ".py", random)
    if "renamed" in ways:  # words in comments and texts change too
        words = re.findall(r"(?<![\w\\])[A-Za-z_]\w+", "\n".join(texts.values()))
        names = _new_names((word for word in words if not keyword.iskeyword(word) and word != "rf"), random)
        texts = {name: re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text) for name, text in texts.items()}
    if "recommented" in ways:
        for pattern, new in (r"(?m)^ *#.*\n", ""), (r"(?m)^( *)def .*:\n", r'\1# Mine.\n\g<0>\1    """My own."""\n'):
            texts = {name: re.sub(pattern, new, text) for name, text in texts.items()}
    return texts


def _disguised_java(texts: Texts, ways: set[str], random: Random) -> Texts:
    files = {
        name: [each for each in _JAVA_TOKEN.findall(text) if each[:2] not in ("//", "/*")]
        for name, text in texts.items()
    }
    words = [each for tokens in files.values() for each in tokens if each.isidentifier() and each not in _JAVA_WORDS]
    names = _new_names(words, random) if "renamed" in ways else {}
    ends = {";": ";\n", "{": "\n{\n" if "reformatted" in ways else "{\n", "}": "}\n"}
    if "recommented" in ways:
        ends |= {";": "; // mine\n", "}": "}\n/* My own. */\n"}
    parts: dict[str, list[str]] = {}
    for name, tokens in files.items():
        for part in _java_parts(tokens):
            if "reordered" in ways and "{" in part and "enum" not in part[:3]:
                body = part.index("{") + 1
                members = _java_parts(part[body:-1])
                part[body:-1] = [each for member in random.sample(members, len(members)) for each in member]
            parts.setdefault(name, []).append(" ".join(ends.get(each) or names.get(each, each) for each in part))
    if "refiled" in ways:
        return _refiled([part for each in parts.values() for part in each], ".java", random)
    return {name: "\n".join(each) for name, each in parts.items()}


def _java_parts(tokens: list[str]) -> list[list[str]]:
    """Split a file into its imports and classes, or the body of a class into its members."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        parts[-1].append(token)
        depth += (token == "{") - (token == "}")
        if not depth and token in (";", "}"):
            parts.append([])
    return [part for part in parts if part]
