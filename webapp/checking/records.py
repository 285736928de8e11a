"""A check as it is kept: a table with a row for each student, and the changes that were made to it."""

from pydantic import BaseModel


class Identity(BaseModel, frozen=True):
    """All that we know about whose work something is. Without a `student`, only its `location` identifies it."""

    student: str | None = None
    id: str = ""  # the course system's id for the student
    location: str = ""  # the path of the work in its download
    # These are set if `student` is only a guess from the folders around the work.
    possible_names: list[str] | None = None  # those folders' names that may be a person's
    paths: list[str] = []  # of the first few files in the work

    @property
    def name(self) -> str:
        """The student's name, or else the location of the work."""
        return self.student or self.location
