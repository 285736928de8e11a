"""CSV cells that a spreadsheet reads as plain text."""


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def text_cell(text: str) -> str:
    """One CSV cell: defused if it would run as a formula, and quoted if it needs to be."""
    if text.startswith(("=", "+", "-", "@")):
        text = "'" + text
    return quoted(text) if "," in text or '"' in text or "\n" in text else text
