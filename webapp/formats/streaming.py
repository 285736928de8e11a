"""Send output while it is still being made."""

from collections.abc import Iterable, Iterator

CHUNK_BYTES = 64 * 1024


def utf8_chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    """Join small pieces of text into UTF-8 chunks of about 64 kB, so that there are few writes."""
    gathered: list[str] = []
    size = 0
    for piece in pieces:
        gathered.append(piece)
        size += len(piece)
        if size >= CHUNK_BYTES:
            yield "".join(gathered).encode()
            gathered, size = [], 0
    if gathered:
        yield "".join(gathered).encode()
