"""Turn the findings on a ledger into a result: its verdict, its causes, and all that the pages show of it."""

import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from webapp.checking.crashes import Crash
from webapp.checking.verdicts import Result, Verdict
from webapp.exercises.hatchery.auditing.findings import ASPECTS, Finding, judge_aspects
from webapp.exercises.hatchery.mistakes import CRASH
from webapp.exercises.hatchery.reading.amounts_printed import PENNY
from webapp.exercises.hatchery.reading.ledger import Corrections, Ledger, LedgerQuarter
from webapp.formats.words import count, listing, printable, shorten
from webapp.simulations.hatchery.config import Config

MAX_KEPT_CONSOLE = 200_000  # characters; a longer console is not kept, so it can't be shown or corrected
CAUSES_LEAD = "Each of these mistakes gives a wrong line exactly. Where a line has several, any one may be the cause."
CORRECTED_NOTE = "Figures were corrected by hand"
_WHOLE_POUNDS = "It prints the cash in whole pounds, which hides small errors. Print it with two decimals."


def ledger_result(
    config: Config,
    ledger: Ledger,
    findings: list[Finding],
    text: str,
    crash: Crash | None,
    corrections: Mapping[int, Corrections],
) -> Result:
    """Make the result for a console that was audited."""
    has_crashed = bool(crash and not _has_finished(ledger, findings))
    if has_crashed:  # the rest of that quarter is missing, and not wrong
        last = len(ledger.quarters)
        findings = [it for it in findings if it.quarter < last or (it.status != "unclear" and it.aspect != "ending")]
    wrong, unclear = ([each for each in findings if each.status == status] for status in ("wrong", "unclear"))
    aspects, hints = judge_aspects(findings), _hints(wrong)
    verdict: Verdict = "mismatch" if wrong or has_crashed else "unreadable" if unclear else "match"
    message = _describe(wrong, unclear, aspects, len(ledger.quarters))
    has_right_pence = any(re.search(r"\.(?!00)\d\d$", each.right) for each in findings if each.status == "right")
    if verdict == "match" and ledger.tolerance > PENNY and has_right_pence:
        verdict, message = "unreadable", _WHOLE_POUNDS
    notes = list(_notes(aspects, [*unclear, *wrong] if wrong else [], corrections))
    if crash and has_crashed:
        hints = {CRASH.code: crash.meaning or CRASH.hint} | hints
        message = message if wrong else "Nothing that it printed before that is wrong."
    elif crash:
        notes.append(f"{crash.sentence} Its figures were complete by then.")
    lines = text.split("\n")
    has_one_cause = len({frozenset(cause.mistake for cause in each.causes) for each in wrong}) == 1 and not has_crashed
    return Result(
        verdict=verdict,
        headline=crash.sentence if crash and has_crashed else "",
        message=message,
        explanations=[(code,) for code in hints] if has_one_cause or len(hints) < 2 else [tuple(hints)],
        lead=_lead(wrong),
        hints=hints,
        notes=notes,
        aspects=aspects,
        format="corrected by hand" if corrections else None,
        details={
            "is_a_console": True,
            "first_quarter": wrong[0].quarter if wrong else len(ledger.quarters) if has_crashed else None,
            "figures": [f"{each.closing.value:.2f}" for each in ledger.quarters if each.closing],
            "lines": [_as_row(each, lines) for each in findings],
            "read": [_as_read(config, each).model_dump(exclude_defaults=True) for each in ledger.quarters],
            "corrections": {
                str(number): each.model_dump(exclude_defaults=True) for number, each in corrections.items()
            },
            "console": b64encode(zlib.compress(text.encode())).decode() if len(text) <= MAX_KEPT_CONSOLE else None,
        },
    )


def crash_result(crash: Crash) -> Result:
    """Make the result for a program that crashes before it has printed a ledger."""
    return Result(
        verdict="mismatch",
        headline=crash.sentence,
        message="It crashes before its first sale or payment.",
        explanations=[(CRASH.code,)],
        hints={CRASH.code: crash.meaning or CRASH.hint},
        aspects=dict.fromkeys(ASPECTS),
        details={"is_a_console": True, "first_quarter": 1, "figures": []},
    )


def kept_console(result: Result) -> str | None:
    """The text of the console that an audited result is for. None if it was not kept."""
    packed = result.details.get("console")
    return zlib.decompress(b64decode(packed)).decode() if packed else None


def _has_finished(ledger: Ledger, findings: Sequence[Finding]) -> bool:
    """Whether a console goes on to the end of its game."""
    last = ledger.quarters[-1]
    is_complete = all(each.status != "unclear" for each in findings if each.quarter == last.number)
    return is_complete and bool(last.bankruptcy_line or last.number == ledger.quarters_asked)


def _describe(
    wrong: Sequence[Finding], unclear: Sequence[Finding], aspects: dict[str, bool | None], quarters: int
) -> str:
    """Say in a sentence or two what is wrong, or what can't be told."""
    if wrong:
        first, names = wrong[0], [name for name, holds in aspects.items() if holds is False]
        where = f"quarter {first.quarter}{f', line {first.line}' if first.line else ''}"
        start = f"Wrong: {listing(names)}. " if names else ""
        return f"{start}The first fault is in {where}. {first.label}: “{first.yours}” should be “{first.right}”."
    if unclear:
        first = unclear[0]
        return f"We can’t tell whether it is right. Quarter {first.quarter}, “{first.label}”: {first.remark}"
    return f"Every line follows the rules, in {'its one quarter' if quarters == 1 else 'every quarter'}."


def _lead(wrong: Sequence[Finding]) -> str:
    """The sentence that says how far the named causes explain the wrong lines."""
    unexplained = sum(not each.causes for each in wrong)
    if not wrong:
        return ""
    if unexplained == len(wrong):
        return f"No known mistake gives {'this line' if len(wrong) == 1 else 'these lines'}. Compare the two ledgers."
    rest = f" No known mistake gives the other {count(unexplained, 'wrong line')}." if unexplained else ""
    return f"{CAUSES_LEAD}{rest}"


def _hints(wrong: Sequence[Finding]) -> dict[str, str]:
    """The hint for each mistake that gives a wrong line, by its code."""
    hints: dict[str, str] = {}
    for cause in (cause for each in wrong for cause in each.causes):
        hints.setdefault(cause.mistake.code, f"{cause.detail} {cause.mistake.hint}".strip())
    return hints


def _notes(
    aspects: dict[str, bool | None], unclear: Sequence[Finding], corrections: Mapping[int, Corrections]
) -> Iterator[str]:
    """Yield what can't be seen of each aspect, and which quarters were corrected."""
    for aspect in (name for name, holds in aspects.items() if holds is None):
        if first := next((each for each in unclear if aspect in (each.aspect, *each.suspected)), None):
            yield f"We can’t tell about {aspect} in quarter {first.quarter}. {first.remark}"
    if corrections:
        yield f"{CORRECTED_NOTE}, in quarter {listing([str(each) for each in sorted(corrections)])}."


def _as_row(finding: Finding, lines: Sequence[str]) -> dict[str, Any]:
    """A finding as JSON, with the text of its line in the console."""
    text = printable(shorten(" ".join(lines[finding.line - 1][:400].split()), 120)) if finding.line else ""
    row = {key: value for key, value in finding._asdict().items() if key != "suspected"}
    return row | {"causes": [each.mistake.code for each in finding.causes], "text": text}


def _as_read(config: Config, quarter: LedgerQuarter) -> Corrections:
    """All that was read of a quarter, in the form in which a student can correct it."""
    staff, suppliers = quarter.decisions.staff, set(quarter.decisions.suppliers)
    amounts = quarter.amounts | ({"cash": quarter.closing} if quarter.closing else {})
    return Corrections(
        technicians=len(staff) or None,
        specialists=Counter(filter(None, staff.values())),
        refused=quarter.sales.refused if quarter.sales else {},
        sold=quarter.sales.sold if quarter.sales else {},
        supplier=suppliers.pop() if len(suppliers) == 1 else None,
        amounts={part: round(each.value, 2) for part, each in amounts.items()},
        is_bankrupt=bool(quarter.bankruptcy_line),
    )
