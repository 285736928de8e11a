"""Get what a student typed into a course system's text box out of the HTML page that the system saves."""

from html.parser import HTMLParser

_BLOCKS = {"p", "div", "pre", "li", "tr"}
_NOT_TYPED = {"head", "h1", "script", "style"}  # Canvas puts the assignment and the student's name in an h1


class _TextCollector(HTMLParser):
    """Collects the text of an HTML page, with a line break for each block and a tab after each table cell."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._hidden_by, self._is_preformatted, self._is_empty_paragraph = "", False, False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        """Start hiding text, or begin a new line, as the opening tag requires."""
        if tag in _NOT_TYPED:
            self._hidden_by = self._hidden_by or tag
        elif tag == "br":
            self._add("\n")
        elif tag in _BLOCKS:
            self._end_the_line()
            self._is_empty_paragraph = tag == "p"
        self._is_preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        """Stop hiding text, or end a cell or a line, as the closing tag requires."""
        if tag == self._hidden_by:
            self._hidden_by = ""
        elif tag == "td":
            self._add("\t")
        elif tag == "p" and self._is_empty_paragraph:
            self._add("\n")
        elif tag in _BLOCKS:
            self._end_the_line()
        self._is_preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        """Collect the text between two tags, unless it is hidden."""
        if not self._is_preformatted:
            data = data.replace("\n", " ")
            data = data.lstrip(" ") if self.pieces[-1].endswith(("\n", "\t")) else data
        if data and not self._hidden_by:
            self._add(data.replace("\xa0", " "))

    def _add(self, piece: str) -> None:
        self.pieces.append(piece)
        self._is_empty_paragraph = False

    def _end_the_line(self) -> None:
        """Add a line break, unless the text already ends with one."""
        if not self.pieces[-1].endswith("\n"):
            self._add("\n")


def typed_text(page: str) -> str:
    """The plain text of an HTML page, without its title and heading."""
    parser = _TextCollector()
    parser.feed(page)
    parser.close()
    return "".join(parser.pieces).strip("\n") + "\n"
