"""Rules of a TOML config that a program is never told, as it gets each config in the course's format."""

from collections.abc import Callable, Mapping

from webapp.checking.verdicts import Result
from webapp.formats.bad_input import BadInput
from webapp.simulations.gold.config import Config, with_rules

# The crew rule is not among them, as any choice of dwarves passes.
_COURSE_RULES = {rule: Config.model_fields[rule].default for rule in ("rest_days", "pot_order")}


def refuse_to_blame(
    result: Result, config: Config, flags: Mapping[str, str], judge: Callable[[Config], Result]
) -> None:
    """Raise BadInput if a failing output fits the course's rules better than the rules that only its config sets.

    A rule that is given as a flag is one that the program is meant to have built in.
    """
    unsaid = {
        rule: usual for rule, usual in _COURSE_RULES.items() if rule not in flags and getattr(config, rule) != usual
    }
    if result.passes or not unsaid or _merit(judge(with_rules(config, **unsaid))) <= _merit(result):
        return
    to_add = " ".join(f"--{rule.replace('_', '-')} {getattr(config, rule)}" for rule in unsaid)
    raise BadInput(
        f"{result.file}: The program keeps the course’s rules, and the course’s format can’t tell it this file’s. "
        f"If it should have them built in, add {to_add}. If not, take them out of the file."
    )


def _merit(result: Result) -> tuple[bool, int]:
    return result.passes, sum(holds is True for holds in result.aspects.values())
