"""Tell a Moodle group from a participant with the same id. Moodle counts them apart, but names their folders alike."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.marking.gradebooks.rows import normalize
from webapp.marking.intake.submissions import Submission
from webapp.marking.marks_folder import Work
from webapp.marking.scoring.groups import Groups
from webapp.marking.work_queue import hash_files


def tell_apart(submissions: Sequence[Submission], known: Mapping[str, Work], groups: Groups) -> Iterator[str]:
    """Give each Moodle submission the key of its own earlier work, or else a free one. Yields warnings to show.

    Work with a known id is the same student's if it has the same name, or if only the name has changed.
    """
    names = {key: work.student for key, work in known.items()}  # of those who have each key
    from_moodle = [each for each in submissions if each.is_from_moodle and each.id]
    for each in from_moodle:
        earlier = [work for work in known.values() if work.id == each.id]
        present = [other.student or "" for other in from_moodle if other.id == each.id]
        name = each.student or ""
        if same := next((work for work in earlier if _is_same_name(work.student, name)), None):
            each.student, each.shares_id = same.student if same.shares_id else name, same.shares_id
        elif same := next((work for work in earlier if _is_renamed(work, each, present, groups)), None):
            each.student, each.shares_id = same.student, same.shares_id
            yield f"“{name}” is taken to be “{same.student}”, who has the same id and the same files."
        elif (other := names.setdefault(each.id, name)) != name:
            each.shares_id = True
            if not (groups.named(name) or groups.named(other)):
                yield (
                    f"“{name}” has the id of “{other}”, as a group may have, so both are kept. "
                    "If they are one student, delete the files of the older work in records/."
                )


def _is_renamed(work: Work, submission: Submission, present: list[str], groups: Groups) -> bool:
    """Whether a submission is this work under a new name. The download has its id under the `present` names."""
    is_gone = not any(_is_same_name(work.student, name) for name in present)
    is_a_group = groups.named(work.student) or groups.named(submission.student or "")
    return is_gone and not is_a_group and hash_files(submission) == work.work


def _is_same_name(one: str, other: str) -> bool:
    """Whether two folders have one name, with its words in any order. Moodle may put “Team A-” before a person's."""

    def forms(name: str) -> set[frozenset[str]]:
        return {frozenset(map(normalize, each.split())) for each in (name, name.split("-", 1)[-1])}

    return bool(forms(one) & forms(other))
