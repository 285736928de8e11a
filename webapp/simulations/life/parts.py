"""The parts that a Life run is saved in, each with a kind and a number."""

Part = tuple[str, int]

START, EDITS, CHECKPOINT, CENSUS, UNDO, REDO = "start", "edits", "checkpoint", "census", "undo", "redo"


class Parts:
    """The size of every part, the data of those that were loaded, and the changes that are still to be stored."""

    def __init__(self, sizes: dict[Part, int]) -> None:
        self.sizes, self._stored_sizes = dict(sizes), sizes
        self.loaded: dict[Part, bytes] = {}
        self.changes: dict[Part, bytes | None] = {}  # None deletes

    def numbers(self, kind: str) -> list[int]:
        return sorted(number for its_kind, number in self.sizes if its_kind == kind)

    def read(self, kind: str, number: int) -> bytes:
        """Empty if there is no such part. One that exists must have been loaded."""
        return self.loaded[kind, number] if (kind, number) in self.sizes else b""

    def write(self, kind: str, number: int, data: bytes | None) -> None:
        self.changes[kind, number] = data or None
        if data:
            self.sizes[kind, number], self.loaded[kind, number] = len(data), data
        else:
            self.sizes.pop((kind, number), None)

    @property
    def growth(self) -> int:
        """The bytes that storing would add, if it adds a part."""
        adds_a_part = any(data and part not in self._stored_sizes for part, data in self.changes.items())
        return adds_a_part * sum(
            len(data or b"") - self._stored_sizes.get(part, 0) for part, data in self.changes.items()
        )
