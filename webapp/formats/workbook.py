"""Write tables as an Excel workbook, in which a user's text is never a formula."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from webapp.formats.streaming import CHUNK_BYTES

Row = Sequence[str | float]


class Sheet(NamedTuple):
    """One sheet of a workbook. The first row is the header, and floats are shown as percentages."""

    name: str
    rows: Iterable[Row]
    wide_columns: Mapping[int, int]


def chunks(*sheets: Sheet) -> Iterator[bytes]:
    """Write the sheets as an .xlsx file, and yield its bytes."""
    # A workbook is a ZIP, which can't be sent until it is whole; on disk it at least takes no memory.
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.xlsx")
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": folder})
        for sheet in sheets:
            _add_sheet(workbook, *sheet)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        with path.open("rb") as file:
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")


def _add_sheet(workbook: Workbook, name: str, rows: Iterable[Row], wide_columns: Mapping[int, int]) -> None:
    """Write the rows to a new sheet. `wide_columns` gives the widths of columns, by their index."""
    sheet = workbook.add_worksheet(name)
    header = workbook.add_format({"bold": True, "bg_color": "#F6E3A1"})
    share = workbook.add_format({"num_format": "0.0%"})
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows):
        if number == 0:
            for column in range(len(row)):
                sheet.set_column(column, column, wide_columns.get(column, 14))
        for column, value in enumerate(row):
            if not isinstance(value, str):
                sheet.write_number(number, column, value, share if isinstance(value, float) else None)
            elif value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter takes such a string for its own markup and would write it unescaped.
                sheet.write_rich_string(number, column, value[0], value[1], value[2:])
            else:
                sheet.write_string(number, column, value, header if number == 0 else None)
