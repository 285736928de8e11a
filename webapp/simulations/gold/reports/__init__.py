"""The final report, in each of its formats. Every format checks its size first and is then streamed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name

from webapp.formats.spreadsheet import WORKBOOK
from webapp.simulations.gold.schedule import Schedule


@dataclass(frozen=True, slots=True)
class ReportFormat:
    label: str
    description: str
    ending: str
    media_type: str
    writer: str  # named, not imported, so that a CSV doesn't wait for the workbook and template libraries

    def write(self, schedule: Schedule, title: str) -> Iterable[bytes]:
        """The report's chunks. Raises a Refusal at once, before any chunk, if it would be too large."""
        writer: Callable[[Schedule, str], Iterable[bytes]] = resolve_name(f"{__name__}.{self.writer}")
        return writer(schedule, title)


FORMATS = {
    "csv": ReportFormat("Course CSV", "one row a day", ".csv", "text/csv", "course_csv:write"),
    "transcript": ReportFormat(
        "Transcript", "the course’s printed log", " transcript.txt", "text/plain", "transcript:write"
    ),
    "missions": ReportFormat("Missions CSV", "one row a mission", " missions.csv", "text/csv", "missions:write_csv"),
    "json": ReportFormat("JSON", "for programs", ".json", "application/json", "missions:write_json"),
    "xlsx": ReportFormat("Excel workbook", "summary, days, missions, dwarves", ".xlsx", WORKBOOK, "workbook:write"),
    "html": ReportFormat("Printable page", "summary, charts and tables", ".html", "text/html", "page:write"),
}
