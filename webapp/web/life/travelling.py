"""A Life run on its way to another visitor or server."""

from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.runs.store import Part, Run
from webapp.runs.travelling import Portable
from webapp.simulations.life.census import RECORD
from webapp.simulations.life.vetting import checked_world, size_after_edits
from webapp.simulations.life.world import MAX_STEPS
from webapp.web.life.timeline import CENSUS, CHECKPOINT, EDITS, MAX_EDIT_BYTES, MAX_EDITED_STEPS, START, STEPS_A_CENSUS
from webapp.web.limits import heavy_work

_SECONDS = 10


def exported_parts(run: Run, parts: list[Part]) -> list[Part]:
    """Of the checkpoints, only the one that the step shown starts from."""
    behind = [part for part in parts if part[0] == CHECKPOINT and part[1] <= run.state["step"]]
    return [part for part in parts if part[0] in (START, EDITS, CENSUS)] + sorted(behind)[-1:]


def vet(run: Portable) -> tuple[Portable, str]:
    step, counted, edit_count = (run.state[key] for key in ("step", "counted", "edits"))
    edits, checkpoints, censuses = (
        {number: data for (its_kind, number), data in sorted(run.parts.items()) if its_kind == kind}
        for kind in (EDITS, CHECKPOINT, CENSUS)
    )
    pages = range(0, counted, STEPS_A_CENSUS) if 0 <= step < counted <= MAX_STEPS + 1 else None
    start = checked_world(run.parts[START, 0])
    is_whole = (
        pages is not None
        and {type(step), type(edit_count)} == {int}
        and 0 <= edit_count < 2**31
        and {page: len(data) for page, data in censuses.items()}
        == {first // STEPS_A_CENSUS: min(STEPS_A_CENSUS, counted - first) * RECORD.itemsize for first in pages}
        and len(run.parts) == 1 + len(edits) + len(checkpoints) + len(censuses)
        and len(checkpoints) <= 1
        and start.step == 0
        and all(number == checked_world(data).step < counted for number, data in checkpoints.items())
        and len(edits) <= MAX_EDITED_STEPS
        and sum(map(len, edits.values())) <= MAX_EDIT_BYTES
    )
    if not is_whole:
        raise Refusal.because("The file is damaged: the world’s steps, edits and history don’t agree.")
    if sum(map(len, edits.values())) > 20_000:
        heavy_work()
    size, seconds_left = (start.grid.width, start.grid.height), countdown(_SECONDS)
    for data in edits.values():
        size = size_after_edits(data, size)
        if seconds_left() <= 0:
            raise Refusal.because(f"The world has more edits than can be checked in {_SECONDS} seconds.")
    return run._replace(config={}, state={"step": step, "edits": edit_count, "counted": counted}), f"Step {step:,}"
