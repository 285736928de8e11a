import pytest

from webapp.programs.finding import CannotRun, find_entry_point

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
    start = find_entry_point(sources)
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
        find_entry_point(sources)
