"""Pass an object to another process in a file. Its arrays are memory-mapped, so they stay on disk.

The file is a pickle, so it must be one that we have just written: never a stored or uploaded one.
"""

import mmap
import pickle
from array import array
from collections.abc import Iterator
from io import BytesIO
from typing import Any, BinaryIO

_WORD = 8


def dump(thing: object) -> Iterator[bytes]:
    """Serialise an object, as chunks of bytes: its arrays, then a pickle of the rest, then that pickle's offset."""
    arrays: list[array[int]] = []
    offsets: dict[int, tuple[str, int, int]] = {}
    end = 0

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> object:
            """Return an array's type and place in the file, to pickle instead of it. None for other objects."""
            nonlocal end
            if isinstance(part, array) and id(part) not in offsets:
                arrays.append(part)
                offsets[id(part)] = part.typecode, end, end + len(part) * part.itemsize
                end += len(part) * part.itemsize + _padding(part)
            return offsets.get(id(part))

    Pickler(pickled := BytesIO()).dump(thing)
    for each in arrays:
        yield each.tobytes() + bytes(_padding(each))
    yield pickled.getvalue() + end.to_bytes(_WORD)


def _padding(numbers: "array[int]") -> int:
    """The number of bytes to add after the array, so that the next one is aligned."""
    return -len(numbers) * numbers.itemsize % _WORD


def load(file: BinaryIO) -> Any:
    """Read an object that `dump` wrote. Each of its arrays comes back as a read-only view of the file."""
    view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, offset: tuple[Any, int, int]) -> object:
            """Return a view of the array that is at this place in the file."""
            typecode, start, stop = offset
            return view[start:stop].cast(typecode)

    return Unpickler(BytesIO(view[int.from_bytes(view[-_WORD:]) :])).load()
