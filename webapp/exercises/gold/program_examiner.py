"""What Gold Fetchers adds to the testing of a program: Lab 8, the extra credit, and a diagnosis over all configs."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import cast

from webapp.checking.examiner import Examiner, FirstPart, ProgramDiagnosis, StudentProgram
from webapp.checking.runs import CaseResult, JudgedRun, Outcome, ProgramSummary
from webapp.checking.verdicts import Result
from webapp.exercises.gold import suite
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.explaining.across_configs import JudgedOutput, diagnose_jointly
from webapp.exercises.gold.explaining.hints import add_names_to_hint
from webapp.exercises.gold.explaining.summary import summarize
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.exercises.gold.output_review import ONLY_THE_PRINTING
from webapp.exercises.gold.settings import GoldSettings
from webapp.formats.archives import File
from webapp.formats.bad_input import BadInput
from webapp.formats.decoding import Empty
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.rules import DEFAULT_RULES

LAB_8, LAB_9 = "teams", "files"  # the values of --stage; in Lab 8 a program prints the example that is built into it

_READS_A_FILE = r"\bargs\s*\[\s*\w|\bargv\b|\bargparse\b|\bFile(?:Reader|InputStream|s\.)|\bnew\s+File\b|\bopen\("
_LATER_DAY = re.compile(rb"Simulating day(?= +[1-9])")
_MISSPELT = b"Simulatinq day"  # as long as the real words, so that it also fits in a class file
_MIN_PASTED_DAYS = 3
# The last letter before a figure that a program must work out. A vault of 0 may be an honest program's first line.
_BEFORE_A_FIGURE = re.compile(rb"(?:(?<=Simulating da)y|(?<=vaults contai)n)(?= +[1-9])")
# The mistakes that leave a rule out, each with the rule's name and the aspect that it spoils.
_LACKS = {
    "no-rest": ("the rest after a trip", "rest"),
    "lacks-pot-order": ("the order of the pots", "teams"),
    "lacks-carry": ("the bigger loads", "vault"),
    "lacks-extra-rest": ("the longer rest after long trips", "rest"),
    "lacks-day-off": ("the day off", "rest"),
    "lacks-dragon": ("the dragon", "vault"),
}
# These do so only where the assignment changes the rule.
_KEEPS_THE_OLD = dict.fromkeys(("rest-short", "rest-long"), ("the number of rest days", "rest"))
# A program gets each config in the course's format, which can't hold these. Any crew passes, so that rule is left out.
_RULES_NOT_IN_THE_FORMAT = {rule: value for rule, value in DEFAULT_RULES.items() if rule != "crew"}
_MISTAKES_OF_ENDING_EARLY = {"stops-early", "file-empty"}

GoldProgram = StudentProgram[GoldSettings]
GoldRun = JudgedRun[GoldSettings]


class GoldExaminer(Examiner[GoldSettings]):
    """Judges the runs of Gold Fetchers programs, which are meant to have these `rules` built in."""

    def __init__(
        self, make_judge: Callable[[GoldSettings], GoldJudge], rules: Mapping[str, str], stage: str | None
    ) -> None:
        super().__init__(make_judge, ASPECTS)
        self._rules, self._stage = rules, stage
        self.starter_mistake = "still-the-starter" if stage == LAB_8 else ""
        if not stage:
            self.advice_if_input_is_ignored = "For Lab 8, where the example is built in, pass --stage teams."

    def find_first_part(
        self, program: GoldProgram, case: GoldSettings, outcome: Outcome, *, for_a_mark: bool
    ) -> FirstPart[GoldSettings] | None:
        """Test only Lab 8 if --stage says so, or if the program takes no config and this would not give it a mark."""
        if self._stage:
            is_lab_8 = self._stage == LAB_8
        else:
            may_be_lab_8 = not for_a_mark or self._rules == suite.SINGLE_DWARVES  # the course's starter takes no config
            is_lab_8 = may_be_lab_8 and _takes_no_config(program, case, outcome)
        if not is_lab_8:
            return None
        example = case.with_config(with_rules(suite.example(), **self._rules))
        if self._rules:
            name, checked = suite.EXAMPLE, "that example, under the rules given"
        else:
            name, checked = "Lab 8", "the course’s example, with teams of 3 and a day’s rest"
        unchecked = "Reading a config and writing the report, which Lab 9 adds, were not checked."
        return FirstPart(name, f"We checked what it prints for {checked}. {unchecked}", suite.EXAMPLE, example)

    def refuse_if_unfair(self, run: GoldRun) -> None:
        """Raise BadInput if a program fails because it keeps the course's rules, and was never told the config's.

        A rule that is given as a flag counts as told: the program is meant to have it built in.
        """
        config = run.case.config
        untold = {
            rule: usual
            for rule, usual in _RULES_NOT_IN_THE_FORMAT.items()
            if rule not in self._rules and getattr(config, rule) != usual
        }
        if run.result.passes or not untold:
            return
        usual_case = run.case.with_config(with_rules(config, **untold))
        if _rank(self.judge(run.result.file, usual_case, run.outcome.output_to_judge())) > _rank(run.result):
            flags = " ".join(f"--{rule.replace('_', '-')} {getattr(config, rule)}" for rule in untold)
            raise BadInput(
                f"{run.result.file}: The program keeps the course’s rules, and the course’s format can’t tell it this "
                f"file’s. If it should have them built in, add {flags}. If not, take them out of the file."
            )

    def adjust_result(self, run: GoldRun, status: str) -> Result:
        """Give credit for a right transcript beside a spoilt file, and don't blame a stopped run for ending early."""
        case, outcome, result = run
        aspects, explanations = result.aspects, result.explanations
        if outcome.printed and any(MISTAKES[code].family == "files" for code in result.diagnosis):
            printed = self.judge(result.file, case, outcome.printed).aspects
            shown = {aspect: is_right for aspect, is_right in printed.items() if is_right is not None}
            aspects = aspects | shown | {"format": False}
        if status not in ("pass", "fail") and (outcome.limit_exceeded or result.verdict == "unreadable"):
            explanations = [codes for codes in explanations if _MISTAKES_OF_ENDING_EARLY.isdisjoint(codes)]
        if outcome.limit_exceeded and status != "left-processes":
            aspects = aspects | {"ending": False}
        return result.model_copy(update={"aspects": aspects, "explanations": explanations})

    def diagnose(self, program: GoldProgram, runs: Sequence[GoldRun]) -> "GoldDiagnosis":
        """Search for the fewest mistakes that give all of a program's outputs, the right ones too."""
        return GoldDiagnosis(self, program, runs)

    def broken_rules(
        self, runs: Sequence[GoldRun], results: Sequence[CaseResult], summary: ProgramSummary
    ) -> dict[str, list[str]]:
        """Name the rules that the likeliest explanation of all outputs leaves out."""
        config, codes = runs[0].case.config, summary.explanations[0] if summary.explanations else ()
        lacks = _LACKS | (_KEEPS_THE_OLD if config.rest_days != DEFAULT_RULES["rest_days"] else {})
        if "no-rest" in codes and config.extra_rest_every:
            codes += ("lacks-extra-rest",)
        return {rule: [aspect] for rule, aspect in (lacks[code] for code in codes if code in lacks)}

    def earns_extra_credit(self, results: Mapping[GoldSettings, CaseResult]) -> bool:
        """Whether every dwarf works in a right output for a config where the course's manager leaves one idle."""
        return any(
            each.passes and each.result.never_worked == [] and suite.leaves_a_dwarf_idle(case.config)
            for case, each in results.items()
        )

    def prints_pasted_output(
        self, files: Mapping[str, File], build_and_run: Callable[[Mapping[str, File], GoldSettings], Outcome]
    ) -> bool:
        """Whether the program prints a transcript that was pasted into its files.

        We misspell the pasted days in a copy, and see if it prints that. A comment or an unused sample does no harm.
        """
        altered = _altered(files, _LATER_DAY, _MISSPELT)
        example = GoldSettings(config=suite.example())
        return bool(altered) and _MISSPELT in build_and_run({**files, **altered}, example).printed

    def prints_pasted_lines(
        self, files: Mapping[str, File], build_and_run: Callable[[Mapping[str, File], GoldSettings], Outcome]
    ) -> bool:
        """Whether lines of the transcript, with their figures, come from the program's files.

        We misspell them in a copy. It must print those in place of the right ones, so a test of its own does no harm.
        """
        if not (altered := _altered(files, _BEFORE_A_FIGURE, b"q")):
            return False
        example = GoldSettings(config=suite.example())
        before, after = (build_and_run(each, example).printed for each in (files, {**files, **altered}))
        is_misspelt = after.count(b"q ") > before.count(b"q ")
        return is_misspelt and len(_BEFORE_A_FIGURE.findall(after)) < len(_BEFORE_A_FIGURE.findall(before))


class GoldDiagnosis(ProgramDiagnosis[GoldSettings]):
    """The fewest known mistakes that give all the outputs of one program."""

    def __init__(self, examiner: GoldExaminer, program: GoldProgram, runs: Sequence[GoldRun]) -> None:
        super().__init__(ASPECTS)
        self._examiner, self._program, self._joint = examiner, program, None
        outputs = []
        with examiner.lock, suppress(Refusal):  # no known mistake gives an output that can't be read at all
            for run in runs:
                with suppress(Empty):  # an empty output says nothing for or against a mistake
                    outputs.append(self._read_output(run))
            self._joint = diagnose_jointly(outputs)

    def _read_output(self, run: GoldRun) -> JudgedOutput:
        """Read a run's output again, in the form that the search needs. Raises a Refusal if it can't be read."""
        judge = cast(GoldJudge, self._examiner.judge_for(run.case))
        return JudgedOutput(judge.review(run.outcome.output_to_judge()), run.result)

    def explain(self, run: GoldRun) -> GoldRun | None:
        """Return the run with those of the mistakes that show in it. None if they don't give its output."""
        if not self._joint or run.result.verdict != "mismatch":
            return run
        with self._examiner.lock:
            result = self._joint.explain(self._read_output(run))
        return run._replace(result=result) if result else None

    def summarize(self, results: Mapping[GoldSettings, CaseResult]) -> ProgramSummary:
        """Say what is wrong with the program over all its configs."""
        return summarize({case.config: each for case, each in results.items()}, self._joint)

    def reword(self, result: Result, summary: ProgramSummary) -> Result:
        """Add the program's own names to the hints. Call the schedule right only if it is right for every config."""
        hints = {
            code: add_names_to_hint(hint, lambda name: self._program.source_matches(rf"\b{name}\b"))
            for code, hint in result.hints.items()
        }
        claims_too_much = result.headline == ONLY_THE_PRINTING != summary.headline
        return result.model_copy(update={"hints": hints, "headline": "" if claims_too_much else result.headline})


def _altered(files: Mapping[str, File], pasted: re.Pattern[bytes], misspelt: bytes) -> dict[str, File]:
    """Copy the files in which the `pasted` words are found several times, with those words `misspelt`."""
    altered = {}
    for path, file in files.items():
        with suppress(Refusal):
            data, times = pasted.subn(misspelt, file.read())
            if times >= _MIN_PASTED_DAYS:
                altered[path] = File(file.name, len(data), data.__bytes__)
    return altered


def _takes_no_config(program: GoldProgram, case: GoldSettings, outcome: Outcome) -> bool:
    """Whether a program reads and writes no file, and prints the same for another config as it did for this one."""
    if outcome.written is not None or outcome.limit_exceeded or not outcome.printed:
        return False
    if not program.run or program.source_matches(_READS_A_FILE):
        return False
    other = case.with_config(with_rules(suite.example(), pots=[{"coins": 1, "days": 1}]))
    return other != case and program.run(other).printed == outcome.printed


def _rank(result: Result) -> tuple[bool, int]:
    """A key that is larger for a better result: first whether it passes, and then the number of right aspects."""
    return result.passes, sum(is_right is True for is_right in result.aspects.values())
