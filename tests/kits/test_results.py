"""What students upload for an assignment: a results.zip, single outputs, and all that is neither."""

import json
from functools import cache

import pytest

from tests.checking.test_toy_exercise import Arithmetic
from tests.classes import RIGHT, SHORT_REST, python_with, written
from tests.exercises.gold.checks import zip_of
from tests.exercises.test_programs import BUGS, source
from tests.kits.running import GOLD, kit_of, results_in, without_starters
from tests.kits.test_runner import run
from webapp.checking.examiner import Examiner
from webapp.exercises.assignment_file import read_assignment
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.kits.results import judge_uploads
from webapp.templating import report_environment

EXERCISES = "gold", "hatchery", "life", "mastermind"
PROGRAMS = {
    "right": (GOLD, RIGHT["gold.py"]),
    "short rest": (GOLD, SHORT_REST["gold.py"]),
    "crash": (GOLD, python_with(first="1 / 0")["gold.py"]),
    "no transcript": (GOLD, python_with(first="sys.stdout = open(os.devnull, 'w')")["gold.py"]),
    "asks again": ('exercise = "mastermind"', "while True: input()"),
} | {
    bug: (f'exercise = "{BUGS[bug][0]}"', source(*BUGS[bug][:3]))
    for bug in ("wages", "salt", "never wraps", "extra peg")
}


@cache
def task_of(text=GOLD):
    return Task(read_assignment(text))


def right_results(task):
    files = {"results.txt": f"format=1\r\nkit={task.fingerprint}\r\n"}
    for example in task.examples:
        texts = {"printed" if each.is_printed else "written": each.text for each in example.right_outputs}
        texts = {"ended": "exit 0\r\n", "errors": "", "printed": ""} | texts
        files |= {f"{example.name}/{name}.txt": text for name, text in texts.items()}
    return files


def judged(files, task=None):
    return judge_uploads(task or task_of(), [("results.zip", zip_of(files))])


def run_in_kit(folder, name):
    text, program = PROGRAMS[name]
    run(written(folder, without_starters(kit_of(text)) | {"python/main.py": program}))
    return task_of(text)


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.sample(name=["extra peg"])
def test_results_get_what_the_command_test_gives(goldfetchers, tmp_path, name):
    run_in_kit(tmp_path, name)
    tested = goldfetchers("test", "python", "--json")
    checked = goldfetchers("check", "results.zip", "--assignment", "assignment.toml", "--json")

    def verdicts(done):
        result = json.loads(done.stdout)
        cases = [(each["file"], each["status"], each["aspects"], each["diagnosis"]) for each in result["configs"]]
        return done.returncode, result["status"], result["diagnosis"], result["warnings"], cases

    assert verdicts(checked) == verdicts(tested)
    assert b"smallest config" not in goldfetchers("check", "results.zip", "--assignment", "assignment.toml").stdout
    assert checked.returncode == (name != "right")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("results.zip --assignment a.toml", 0, "PASS (8 of 8 configs)"),
        ("results.zip", 2, "needs none"),
        ("results.zip --assignment a.toml --strict", 2, "leave out"),
        ("lost.zip --assignment a.toml", 2, "lost.zip: No such file"),
        ("results.zip --assignment other.toml", 2, "another assignment"),
    ],
)
def test_the_command_check_takes_results(goldfetchers, tmp_path, arguments, status, words):
    files = {"a.toml": GOLD, "other.toml": f"{GOLD}\nseed = 2", "results.zip": zip_of(right_results(task_of()))}
    written(tmp_path, files)
    done = goldfetchers("check", *arguments.split())
    assert done.returncode == status
    assert words in (done.stdout + done.stderr).decode()


def test_the_fingerprint_follows_only_what_decides_the_answers():
    same = [f'{GOLD}\ntitle = "New"\n[marks]\npoints = 5', 'exercise = "gold"\noutputs = ["transcript", "report"]']
    others = ['exercise = "gold"', f"{GOLD}\nseed = 2", f"{GOLD}\n[rules]\nrest_days = 2", 'exercise = "life"']
    assert {task_of(text).fingerprint for text in same} == {task_of().fingerprint}
    assert len({task_of(text).fingerprint for text in [GOLD, *others]}) == 5


def test_results_may_be_packed_again_inside_a_folder():
    files = {f"results 2/{path}": text for path, text in right_results(task_of()).items()}
    result = judged(files | {"__MACOSX/results 2/._results.txt": "format=9"})
    assert (result.status, result.only, len(result.cases)) == ("pass", "", 8)


def test_each_output_is_judged_once(monkeypatch):
    outputs, judge = [], Examiner.judge
    monkeypatch.setattr(Examiner, "judge", lambda *arguments: outputs.append(arguments[-1]) or judge(*arguments))
    assert judged(right_results(task_of())).passes
    assert len(outputs) == len(set(outputs)) == 16


def test_examples_may_be_missing_only_after_a_broken_limit():
    files = {path: text for path, text in right_results(task_of()).items() if not path.startswith("08")}
    with pytest.raises(Refusal, match="run of 08-teams-of-one"):
        judged(files)
    assert judged(files | {"07-larger-company/ended.txt": "timeout"}).status == "timeout"


def changed(path, text):
    return zip_of(right_results(task_of()) | {path: text})


NO_RESULTS = {
    "another assignment": ("r.zip", lambda: zip_of(right_results(task_of('exercise = "mastermind"')))),
    "format that we don’t know": ("r.zip", lambda: changed("results.txt", "format=2")),
    "several runs": ("r.zip", lambda: changed("old/results.txt", "format=1")),
    "how the run ended": ("r.zip", lambda: changed("02-test-1/ended.txt", "fine")),
    "larger than the limit": ("r.zip", lambda: changed("02-test-1/printed.txt", bytes(6_000_000))),
    "at most 1,000 files": ("r.zip", lambda: zip_of(dict.fromkeys(map(str, range(1_001)), ""))),
    "at most 40 outputs": ("r.zip", lambda: zip_of(dict.fromkeys(map(str, range(41)), ""))),
    "damaged": ("r.zip", lambda: changed("more", "")[:-40]),
    "no files": ("r.zip", lambda: zip_of({})),
    "empty": ("results.zip", lambda: b""),
    "any example": ("results.txt", lambda: right_results(task_of())["results.txt"].encode()),
    "This is the kit": ("kit.zip", lambda: zip_of(kit_of(GOLD))),
    "This is a program": ("mine.zip", lambda: zip_of(RIGHT)),
    "source code": ("", lambda: RIGHT["gold.py"].encode()),
    "the handout": ("", lambda: kit_of(GOLD)["handout.md"]),
    "input of the example 02": ("02-test-1.config.txt", lambda: task_of().examples[1].call.input_text.encode()),
    "config": ("mine.txt", lambda: b"1\n2\nAda\nBo\n1\n5 2\n"),
}


@pytest.mark.parametrize("cause", NO_RESULTS)
def test_a_wrong_upload_is_told_its_cause_and_what_to_upload(cause):
    name, make = NO_RESULTS[cause]
    with pytest.raises(Refusal, match=f"{cause}.*[Uu]pload.*results.zip"):
        judge_uploads(task_of(), [(name, make())])


@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.sample(exercise=["gold", "mastermind"])
def test_our_own_outputs_pass_without_their_names_but_not_for_the_whole_assignment(exercise):
    task = task_of(f'exercise = "{exercise}"')
    for example in task.examples:
        result = judge_uploads(task, [("", each.text.encode("utf-16")) for each in example.right_outputs])
        assert result.passes
        assert result.describe_status(task.exercise).startswith(f"Only the output for {example.name} was checked")


@pytest.mark.parametrize("name", ["short rest", "salt", "never wraps", "extra peg"])
@pytest.mark.sample(name=["extra peg"])
def test_a_wrong_output_is_judged_against_the_example_that_it_was_written_for(tmp_path, name):
    task = run_in_kit(tmp_path, name)
    results, statuses = results_in(tmp_path), set()
    for example in task.examples[:3]:
        output = results.get(f"{example.name}/written.txt") or results[f"{example.name}/printed.txt"]
        result = judge_uploads(task, [("out.txt", output)])
        assert result.only == f"the output for {example.name}"
        statuses.add(result.status)
    assert "fail" in statuses


def test_an_output_for_no_example_is_judged_only_if_its_name_chooses_one():
    task, other = task_of('exercise = "mastermind"'), task_of('exercise = "mastermind"\nseed = 7')
    for example in other.examples:
        with pytest.raises(Refusal, match="can’t tell which example this is for"):
            judge_uploads(task, [("out.txt", output := example.right_outputs[0].text.encode())])
    result = judge_uploads(task, [(f"{task.examples[2].name.upper()} (1).txt", output)])
    assert (result.status, result.cases[0].result.file) == ("fail", task.examples[2].title)


def test_a_wrong_transcript_is_not_hidden_by_a_right_report():
    report, transcript = (each.text.encode() for each in task_of().examples[0].right_outputs)
    result = judge_uploads(task_of(), [("<b>", report), ("b.txt", transcript[: len(transcript) * 3 // 4])])
    assert (result.status, result.cases[0].result.format) == ("fail", "transcript")
    page = report_environment().get_template("marks/_program.html").module.program_result(result, task_of().exercise)
    assert "&lt;b&gt; is right for the example 01-course-example" in page
    assert "Evidence" in page


def test_a_plug_in_needs_no_right_outputs():
    task = Task(read_assignment(GOLD).model_copy(update={"outputs": ()}))
    vars(task)["exercise"] = Arithmetic()
    assert judged(right_results(task) | {"01-pair-4/printed.txt": "7 64"}, task).diagnosis == ["power"]
    assert judge_uploads(task, [("", b"8 15")]).only == "the output for 02-pair-5"
    assert judge_uploads(task, [("", b"7 64")]).diagnosis == ["power"]
    with pytest.raises(Refusal, match="can’t tell"):
        judge_uploads(task, [("", b"1 1")])
