"""Say what is wrong with a program, over all the configs that it was run on."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.checking.examiner import describe_aspects
from webapp.checking.runs import CaseResult, Summary
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.explaining.across_configs import JointDiagnosis
from webapp.exercises.gold.explaining.diagnosis import display_order
from webapp.exercises.gold.judging import ONLY_THE_PRINTING
from webapp.exercises.gold.mistakes import CRASH, HARMLESS, MISTAKES
from webapp.formats.words import count, listing
from webapp.simulations.gold.config import Config

Codes = tuple[str, ...]


def summarize(cases: Mapping[Config, CaseResult], joint: JointDiagnosis | None) -> Summary:
    """At least one case fails. With a `joint`, each failing result names the part of it that shows there."""
    failed = [case for case in cases.values() if not case.passes]
    explanations = _of_the_joint(joint, failed) if joint else _shared_by(failed, len(cases))
    hints = {code: hint for case in reversed(failed) for code, hint in case.result.hints.items()}
    hints = {code: hints[code] for codes in explanations for code in codes if code in hints}
    notes = list(_about_the_size(cases))
    if notes and CRASH.code in hints:
        hints[CRASH.code] = notes.pop()
    return Summary(
        verdict="mismatch",
        headline=_headline(failed),
        message=describe_aspects(ASPECTS, list(cases.values())),
        explanations=explanations,
        hints=hints,
        notes=notes,
    )


def _of_the_joint(joint: JointDiagnosis, failed: Sequence[CaseResult]) -> list[Codes]:
    """Add what is read off single outputs, such as a crash, to each set of mistakes."""
    read_off = {code for case in failed for code in case.result.diagnosis if not MISTAKES[code].variants}
    sets = [
        {variant.mistake.code for variant in variants if variant.mistake is not HARMLESS} | read_off
        for variants in joint.candidates
    ]
    return list(dict.fromkeys(tuple(sorted(codes, key=display_order)) for codes in sets if codes))


def _shared_by(failed: Sequence[CaseResult], configs: int) -> list[Codes]:
    """Mistakes that give every wrong output, but in another form each time, such as trips of other lengths.

    A listed form that was not found to fit all may contradict a right output, so it counts only where there is none.
    """
    return [
        codes
        for codes in failed[0].result.explanations
        if all(codes in case.result.explanations for case in failed)
        and (len(failed) == configs or not any(MISTAKES[code].variants for code in codes))
    ]


def _headline(failed: Sequence[CaseResult]) -> str:
    """What all failing configs say first, or else the first that one of them says, with that config's name."""
    if len({case.result.headline for case in failed}) == 1:
        return failed[0].result.headline
    telling = [case.result for case in failed if case.result.headline not in ("", ONLY_THE_PRINTING)]
    return f"{telling[0].headline} That is for {telling[0].file}." if telling else ""


def _about_the_size(cases: Mapping[Config, CaseResult]) -> Iterator[str]:
    """Point to an array of a fixed size, if only the largest companies crash, and with a bad index or no trace."""
    crashed = {config: case.result for config, case in cases.items() if case.status == "crash"}
    others = [config for config in cases if config not in crashed]
    if not (crashed and others):
        return
    if any("crashed with" in result.headline and "Index" not in result.headline for result in crashed.values()):
        return
    least = [min(sizes) for sizes in zip(*map(_sizes, crashed), strict=True)]
    most = [max(sizes) for sizes in zip(*map(_sizes, others), strict=True)]
    words = count(least[0], "dwarf"), count(least[1], "pot"), f"teams of {least[2]:,}"
    if larger := [each for each, crashes, runs in zip(words, least, most, strict=True) if crashes > runs]:
        yield (
            f"It crashes only for a larger company, such as one with {listing(larger)}. Look for an array of a "
            "fixed size that is too small for that. Give each array the length that the config asks for."
        )


def _sizes(config: Config) -> tuple[int, int, int]:
    return len(config.dwarves), len(config.pots), config.team_size
