import pytest

from webapp.checking.crashes import without_trace

JAVA = """\
Day 0
Exception in thread "main" java.lang.NumberFormatException: For input string: "Balin"
\tat java.base/java.lang.Integer.parseInt(Integer.java:668)
\tat edu.pitt.Reader.read(Reader.java:24)
Day 1
\tat Main.main(Main.java:9)
"""
PYTHON = """\
Day 0
Team: Traceback (most recent call last):
  File "C:\\Users\\me\\gold.py", line 40, in <module>
    main()
  File "C:\\Users\\me\\gold.py", line 12, in main
    rows = csv.reader(3)
  File "/usr/lib/python3.11/csv.py", line 5, in reader
IndexError: list index out of range
"""


@pytest.mark.parametrize(
    ("text", "sentence", "printed"),
    [
        (JAVA, 'NumberFormatException (For input string: "Balin") at line 24 of Reader.java, in read.', "Day 0Day 1"),
        (PYTHON, "IndexError (list index out of range) at line 12 of gold.py, in main.", "Day 0Team: "),
        ("java.io.FileNotFoundException: a.txt\n", "FileNotFoundException (a.txt).", ""),
    ],
)
def test_the_exception_and_the_first_line_of_ones_own_code_are_found(text, sentence, printed):
    crash, lines = without_trace(text, text.split("\n"))
    assert (crash.sentence, "".join(lines)) == (f"Your program crashed with {sentence}", printed)
    assert crash.meaning
    assert len(lines) == text.count("\n") + 1


def test_the_word_alone_is_no_crash():
    text = "Assigning Exception\nTeam: Error, Exception"
    assert without_trace(text, text.split("\n")) == (None, text.split("\n"))
