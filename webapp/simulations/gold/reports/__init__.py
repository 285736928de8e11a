"""The formats of a run's report. Each checks the report's size first, and then writes it in chunks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name

from webapp.formats.spreadsheet import XLSX_MEDIA_TYPE
from webapp.simulations.gold.schedule import Schedule


@dataclass(frozen=True, slots=True)
class ReportDownload:
    """One format of the report: its name and description, its file's ending and media type, and its writer."""

    label: str
    description: str
    ending: str
    media_type: str
    writer: str  # imported on first use, so that a CSV doesn't load the workbook and template libraries

    def write(self, schedule: Schedule, title: str) -> Iterable[bytes]:
        """Write a run's report as chunks of bytes. Raises a Refusal before the first chunk if it would be too large."""
        writer: Callable[[Schedule, str], Iterable[bytes]] = resolve_name(f"{__name__}.{self.writer}")
        return writer(schedule, title)


FORMATS = {
    "csv": ReportDownload("Course CSV", "one row a day", ".csv", "text/csv", "course_csv:write"),
    "transcript": ReportDownload(
        "Transcript", "the course’s printed log", " transcript.txt", "text/plain", "transcript:write"
    ),
    "missions": ReportDownload("Missions CSV", "one row a mission", " missions.csv", "text/csv", "missions:write_csv"),
    "json": ReportDownload("JSON", "for programs", ".json", "application/json", "missions:write_json"),
    "xlsx": ReportDownload(
        "Excel workbook", "summary, days, missions, dwarves", ".xlsx", XLSX_MEDIA_TYPE, "workbook:write"
    ),
    "html": ReportDownload("Printable page", "summary, charts and tables", ".html", "text/html", "page:write"),
}
