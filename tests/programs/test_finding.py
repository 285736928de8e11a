import pytest

from webapp.programs.finding import CannotRun
from webapp.programs.languages import find_program

MAIN = "class {} {{ public static void main(String[] args) {{ new Scanner(args[0]); }} }}"


@pytest.mark.parametrize(
    ("sources", "found"),
    [
        ({"src/edu/P.java": "package edu.cs;\n" + MAIN.format("P"), "src/D.java": "class D {}"}, "edu.cs.P"),
        (
            {"A.java": MAIN.format("A"), "B.java": 'class B { /* void main(String[] a) */ String s = "void main()"; }'},
            "A",
        ),
        ({"Gold.java": MAIN.format("Gold"), "Dwarf.java": "class Dwarf { static void main(String... a) {} }"}, "Gold"),
        ({"Project3.java": MAIN.format("Project3"), "Try.java": MAIN.format("Try")}, "Project3"),
        ({"P.java": MAIN.format("P"), "backup/P.java": MAIN.format("P") + " "}, "P"),
        ({"Draft.java": "class Team {}\n" + MAIN.format("Real")}, "Real"),
        ({"Gold.java": "class Team {}\nrecord Pot(int coins) {}\nvoid main() {}"}, "Gold"),
        ({"Gold.java": MAIN.format("Team") + "\nvoid main() {}\n" + MAIN.format("Pot")}, "Gold"),
        ({"Gold.java": MAIN.format("Team") + MAIN.format("Pot")}, "Team"),
        ({"gold.py": "import dwarf", "dwarf.py": "", "test_gold.py": "import sys; sys.argv"}, "gold.py"),
        ({"main.py": "import cli", "cli.py": "sys.argv", "make_config.py": "sys.argv"}, "main.py"),
        ({"backup/gold.py": "import dwarf", "src/gold.py": "import dwarf"}, "src/gold.py"),
    ],
)
def test_the_program_is_found_among_the_other_files(sources, found):
    _, start = find_program(sources)
    assert (start.java_class or start.path) == found


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        ({"A.java": MAIN.format("A"), "B.java": MAIN.format("B")}, "A.java and B.java may be the program.*--run"),
        ({"A.java": "class A {}"}, "None of the Java files has a main"),
    ],
)
def test_it_never_guesses(sources, words):
    with pytest.raises(CannotRun, match=words):
        find_program(sources)


C_MAIN, SCRIPT = "int main(int argc, char **argv) { read(argv[1]); }\n", "import sys; read(sys.argv[1])\n"
MORE = "\n" * 500


@pytest.mark.parametrize(
    ("sources", "found"),
    [
        (
            {"gold.c": C_MAIN, "main.c": "int main(void) {}", "team.c": "/* int main(int c, char **v) { v; } */"},
            "gold.c",
        ),
        ({"gold.c": C_MAIN, "make_config.py": SCRIPT + MORE}, "gold.c"),
        ({"gold.c": C_MAIN, "go.py": f"import subprocess\n{SCRIPT}"}, "gold.c"),
        ({"gold.c": "int main() {}", "team.c": MORE, "sums.py": SCRIPT}, "gold.c"),
        ({"gold.cpp": C_MAIN, "gold_old.c": C_MAIN, "Team.java": "class Team {}"}, "gold.cpp"),
        ({"gold.py": SCRIPT + MORE, "fast.c": C_MAIN}, "gold.py"),
        ({"gold.py": SCRIPT, "fast.c": MORE}, "gold.py"),
        ({"A.java": MAIN.format("A"), "gold.py": SCRIPT + MORE, "hello.c": C_MAIN}, "A.java"),
    ],
)
def test_the_language_is_that_of_the_program_and_not_of_a_file_beside_it(sources, found):
    assert find_program(sources)[1].path == found


@pytest.mark.parametrize("other", [{"gold.py": SCRIPT}, {"Gold.java": MAIN.format("Gold")}, {"gold2.c": f"{C_MAIN} "}])
def test_two_programs_that_are_equally_likely_are_both_named(other):
    with pytest.raises(CannotRun, match="may be the program") as raised:
        find_program({"gold.c": C_MAIN} | other)
    assert all(path in raised.value.message for path in ["gold.c", *other])
