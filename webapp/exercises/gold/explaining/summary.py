"""Say what is wrong with a program, over all the configs that it was run on."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.checking.examiner import describe_aspects
from webapp.checking.runs import CaseResult, ProgramSummary
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.explaining.across_configs import JointDiagnosis
from webapp.exercises.gold.explaining.diagnosis import display_order
from webapp.exercises.gold.mistakes import CRASH, HARMLESS, MISTAKES
from webapp.exercises.gold.output_review import ONLY_THE_PRINTING
from webapp.formats.words import count, listing
from webapp.simulations.gold.config import Config

Codes = tuple[str, ...]


def summarize(cases: Mapping[Config, CaseResult], joint: JointDiagnosis | None) -> ProgramSummary:
    """Sum up a program's results on all configs, of which at least one fails. `joint` is their joint diagnosis."""
    failed = [case for case in cases.values() if not case.passes]
    explanations = _joint_explanations(joint, failed) if joint else _shared_explanations(failed, len(cases))
    hints = {code: hint for case in reversed(failed) for code, hint in case.result.hints.items()}
    hints = {code: hints[code] for codes in explanations for code in codes if code in hints}
    notes = list(_notes_on_array_size(cases))
    if notes and CRASH.code in hints:
        hints[CRASH.code] = notes.pop()
    return ProgramSummary(
        verdict="mismatch",
        headline=_headline(failed),
        message=describe_aspects(ASPECTS, list(cases.values())),
        explanations=explanations,
        hints=hints,
        notes=notes,
    )


def _joint_explanations(joint: JointDiagnosis, failed: Sequence[CaseResult]) -> list[Codes]:
    """List the joint diagnosis's sets of mistakes as codes. Each also gets those seen directly, such as a crash."""
    without_variants = {code for case in failed for code in case.result.diagnosis if not MISTAKES[code].variants}
    sets = [
        {variant.mistake.code for variant in variants if variant.mistake is not HARMLESS} | without_variants
        for variants in joint.candidates
    ]
    return list(dict.fromkeys(tuple(sorted(codes, key=display_order)) for codes in sets if codes))


def _shared_explanations(failed: Sequence[CaseResult], configs: int) -> list[Codes]:
    """List the explanations that all failing configs have in common, for when no joint diagnosis was found.

    If some configs pass, only mistakes without listed variants count. A listed variant might contradict a right output.
    """
    return [
        codes
        for codes in failed[0].result.explanations
        if all(codes in case.result.explanations for case in failed)
        and (len(failed) == configs or not any(MISTAKES[code].variants for code in codes))
    ]


def _headline(failed: Sequence[CaseResult]) -> str:
    """Return the headline that all failing configs share, or else the first important one with its config's name."""
    if len({case.result.headline for case in failed}) == 1:
        return failed[0].result.headline
    with_headline = [case.result for case in failed if case.result.headline not in ("", ONLY_THE_PRINTING)]
    return f"{with_headline[0].headline} That is for {with_headline[0].file}." if with_headline else ""


def _notes_on_array_size(cases: Mapping[Config, CaseResult]) -> Iterator[str]:
    """Yield a note about arrays of a fixed size, if only the largest companies crash and a bad index may be why."""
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
    """Return a config's number of dwarves, its number of pots and its team size."""
    return len(config.dwarves), len(config.pots), config.team_size
