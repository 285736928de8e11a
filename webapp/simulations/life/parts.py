"""A Life run is stored in parts, such as a checkpoint or one step's edits. A part's key is its kind and a number."""

Part = tuple[str, int]

START, EDITS, CHECKPOINT, CENSUS, UNDO, REDO = "start", "edits", "checkpoint", "census", "undo", "redo"


class Parts:
    """A run's parts in memory: the size of every part, the data of the loaded ones, and the changes to be stored."""

    def __init__(self, sizes: dict[Part, int]) -> None:
        self.sizes, self._stored_sizes = dict(sizes), sizes
        self.loaded: dict[Part, bytes] = {}
        self.changes: dict[Part, bytes | None] = {}  # None deletes

    def numbers(self, kind: str) -> list[int]:
        """List the numbers of all parts of this kind, in ascending order."""
        return sorted(number for its_kind, number in self.sizes if its_kind == kind)

    def read(self, kind: str, number: int) -> bytes:
        """Return a part's data, or empty bytes if there is no such part. An existing part must be loaded first."""
        return self.loaded[kind, number] if (kind, number) in self.sizes else b""

    def write(self, kind: str, number: int, data: bytes | None) -> None:
        """Set a part's data, or delete the part if the data is None or empty. The change is stored later."""
        self.changes[kind, number] = data or None
        if data:
            self.sizes[kind, number], self.loaded[kind, number] = len(data), data
        else:
            self.sizes.pop((kind, number), None)

    def delete_from(self, kind: str, first: int) -> None:
        """Delete every part of this kind whose number is `first` or higher."""
        for number in self.numbers(kind):
            if number >= first:
                self.write(kind, number, None)

    @property
    def growth(self) -> int:
        """How many bytes storing the changes would add to the run. It is 0 if the changes add no new part."""
        adds_a_part = any(data and part not in self._stored_sizes for part, data in self.changes.items())
        added = sum(len(data or b"") - self._stored_sizes.get(part, 0) for part, data in self.changes.items())
        return added if adds_a_part else 0
