"""Finding copies: python -m tests.benchmarks.copies [FOLDER ...]

Each FOLDER holds a further independent solution of Gold Fetchers.
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from tests.disguises import DISGUISES, SOLUTIONS, Texts, class_of_40, disguised, solution, store
from webapp.exercises.gold.exercise import EXERCISE as GOLD
from webapp.exercises.hatchery.exercise import EXERCISE as HATCHERY
from webapp.marking.copies.alike import write_copies
from webapp.marking.copies.search import find_matches
from webapp.marking.copies.tokens import Program
from webapp.marking.marks_folder import Work, open_marks_folder

GOLD_SOLUTIONS = "java_classes", "java_statuses", "kept_aside", "python_lists"


def measure_search(title: str, folders: list[Path], starters: Texts) -> None:
    """Print the pairs among independent solutions, and how many copies are found, one at a time."""
    originals = {str(folder): solution(folder) for folder in folders}
    programs = {key: Program(texts) for key, texts in originals.items()}
    matches = find_matches(programs, starters)
    print(f"{title}: {len(programs)} solutions, with the pairs {[(each.share, *each.keys) for each in matches]}")
    random = Random(1)
    keys = random.sample(list(programs), min(len(programs), 30))
    for ways in [*([way] for way in DISGUISES), DISGUISES]:
        shares = []
        for key in keys:
            copy = Program(disguised(originals[key], ways, random))
            matches = find_matches({**{each: programs[each] for each in keys}, "copy": copy}, starters)
            shares += [each.share for each in matches if each.keys == (key, "copy")]
        print(f"  {', '.join(ways)}: {len(shares)} of {len(keys)} found, the lowest at {min(shares, default=0)}%")
    whole_rings = 0
    for key in keys[:10]:
        ring = {f"copy {number}": Program(disguised(originals[key], DISGUISES, random)) for number in range(5)}
        matches = find_matches({**{each: programs[each] for each in keys}, **ring}, starters)
        whole_rings += {key, *ring} == {member for each in matches for member in each.keys}
    print(f"  rings of six: {whole_rings} of {len(keys[:10])} found whole, with nobody else")


def measure_class() -> None:
    """Print the pairs in the class of 40, whose copies were disguised by hand, and in random parts of it."""
    texts, copies = class_of_40()
    programs, starters = {key: Program(each) for key, each in texts.items()}, GOLD.starters()
    print("Class of 40:", [(each.share, *each.keys) for each in find_matches(programs, starters)])
    random, independent = Random(1), sorted(set(programs) - {copy for _, copy in copies})
    for size in 3, 5, 10, 15:
        found = false = 0
        for original, copy in sorted(copies) * 10:
            others = random.sample([key for key in independent if key != original], size - 1)
            for keys in [original, copy, *others[1:]], [original, *others]:
                listed = {each.keys for each in find_matches({key: programs[key] for key in keys}, starters)}
                found, false = found + len(listed & copies), false + len(listed - copies)
        print(f"  parts of {size}: {found} of {10 * len(copies)} copies found, {false} false pairs")


def measure_time(title: str, folders: list[Path], starters: Texts) -> None:
    """Print the time for 200 students, who each hand in a disguised solution."""
    random, works = Random(1), [Work(student=f"Student {number}", id="") for number in range(200)]
    with TemporaryDirectory() as temporary, open_marks_folder(Path(temporary)) as folder:
        folder.make_subfolders()
        for number, work in enumerate(works):
            texts = disguised(solution(folders[number % len(folders)]), DISGUISES, random)
            store(folder, work, texts)
        for run in "first run", "rerun":
            start = process_time()
            pairs = write_copies(folder, works, starters, {})
            print(f"200 students, {title}, {run}: {process_time() - start:.2f} s, {len(pairs)} pairs")


if __name__ == "__main__":
    gold = [*(SOLUTIONS / name for name in GOLD_SOLUTIONS), *map(Path, sys.argv[1:])]
    hatcheries = [
        path for path in sorted((SOLUTIONS / "messy_hatcheries").iterdir()) if path.is_dir() and solution(path)
    ]
    measure_class()
    measure_search("Gold Fetchers", gold, GOLD.starters())
    measure_search("Hatchery", hatcheries, HATCHERY.starters())
    measure_time("Python hatcheries", hatcheries, HATCHERY.starters())
    measure_time("Java Gold Fetchers", gold[:3], GOLD.starters())
