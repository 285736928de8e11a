"""How often the search for the line at fault finds the true line, in solutions with one bug or two put in.

Each folder holds a right solution and a bugs.toml, and may hold an assignment.toml.
Run it as: python -m tests.benchmarks.lines FOLDER... [--sample N] [--pairs] [--kind slip]
"""

import argparse
import random
import tomllib
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import Path
from statistics import median

from webapp import exercises
from webapp.exercises.assignment_file import read_assignment
from webapp.formats.archives import File
from webapp.marking.intake.submissions import Submission
from webapp.marking.testing.one_program import ProgramTester
from webapp.marking.testing.options import Options
from webapp.marking.testing.supervision import supervised


def tester_for(folder):
    """A tester for the folder's assignment, or else for the gold exercise."""
    path = folder / "assignment.toml"
    assignment = read_assignment(path.read_text(encoding="utf-8")) if path.exists() else None
    exercise = exercises.load_runnable(assignment.exercise if assignment else "gold")
    return ProgramTester(exercise, Options(assignment=assignment), 1, print, for_a_mark=False)


def submission_of(sources):
    """The work of a student who hands in these texts."""
    files = {path: File(path, len(text.encode()), text.encode) for path, text in sources.items()}
    return Submission(None, "", handed_in=files)


def with_bugs(sources, bugs):
    """The sources with these bugs put in. None if one bug changes the text that another needs."""
    sources = dict(sources)
    for path, right, wrong in (edit for bug in bugs for edit in bug["edits"]):
        if right not in sources[path]:
            return None
        sources[path] = sources[path].replace(right, wrong, 1)
    return sources


def true_lines(right, wrong):
    """The lines of the wrong sources that were changed, and those beside a place where lines were dropped."""
    lines = set()
    for path in right:
        matcher = SequenceMatcher(None, right[path].split("\n"), wrong[path].split("\n"), autojunk=False)
        for kind, _, _, start, end in matcher.get_opcodes():
            if kind != "equal":
                lines |= {(path, line) for line in (range(start + 1, end + 1) or (start, start + 1))}
    return lines


def measure(folder, sample, kind, *, pairs):
    """Search each failing program of a folder, print the result, and yield its group, verdict and search."""
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".java")]
    right = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    bugs = tomllib.loads((folder / "bugs.toml").read_text(encoding="utf-8"))["bug"]
    bugs = [bug for bug in bugs if kind in (None, bug.get("kind", "natural"))]
    choices, tester = list(combinations(bugs, 2 if pairs else 1)), tester_for(folder)
    for chosen in random.Random(1).sample(choices, min(sample or len(choices), len(choices))):
        if not (wrong := with_bugs(right, chosen)) or (result := tester.test(submission_of(wrong))).passes:
            continue
        search = tester.find_lines(submission_of(wrong), result, lambda _: None)
        is_true = true_lines(right, wrong) & {(line.file, line.line) for line in search.lines}
        verdict = "true" if is_true else "misled" if search.lines else search.outcome
        cause = " + ".join(bug.get("cause") or repr(bug["edits"][0][2]) for bug in chosen)
        print(f"{verdict:8}{search.seconds:5.1f} s{search.edits_tried:7} edits  {folder.name}: {cause}", flush=True)
        for line in search.lines if verdict == "misled" else ():
            print(f"{line.file}:{line.line}, not {sorted(true_lines(right, wrong))}\n{line.fix}", flush=True)
        language = "Java" if chosen[0]["edits"][0][0].endswith(".java") else "Python"
        yield (language, "pair" if pairs else chosen[0].get("kind", "natural")), verdict, search


def main():
    """Measure the folders, and print a line for each language and kind of bug."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, help="how many bugs to take from each folder")
    parser.add_argument("--pairs", action="store_true", help="put in two bugs at a time")
    parser.add_argument("--kind", choices=["natural", "slip"], help="take only this kind of bug")
    arguments, groups = parser.parse_args(), defaultdict(list)
    with supervised():
        for folder in arguments.folders:
            for group, verdict, search in measure(folder, arguments.sample, arguments.kind, pairs=arguments.pairs):
                groups[group].append((verdict, search))
    for (language, kind), rows in sorted(groups.items()):
        verdicts, searches = zip(*rows, strict=True)
        true, misled, seconds = verdicts.count("true"), verdicts.count("misled"), [it.seconds for it in searches]
        print(
            f"{language}, {kind}: {len(rows)} fail; true line {true} ({true / len(rows):.0%}); "
            f"misled {misled} of {true + misled}; median {median(seconds):.1f} s, longest {max(seconds):.1f} s; "
            f"{sum(it.edits_tried for it in searches) / (sum(seconds) or 1):.0f} edits a second"
        )


if __name__ == "__main__":
    main()
