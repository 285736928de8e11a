"""Pass an object to another process as a file, whose arrays then stay on disk. It is never stored or uploaded."""

import mmap
import pickle
from array import array
from collections.abc import Iterator
from io import BytesIO
from typing import Any, BinaryIO

_WORD = 8


def written(thing: object) -> Iterator[bytes]:
    """The arrays, then the pickle, then where that begins."""
    arrays: list[array[int]] = []
    places: dict[int, tuple[str, int, int]] = {}
    end = 0

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> object:
            nonlocal end
            if isinstance(part, array) and id(part) not in places:
                arrays.append(part)
                places[id(part)] = part.typecode, end, end + len(part) * part.itemsize
                end += len(part) * part.itemsize + _padding(part)
            return places.get(id(part))

    Pickler(pickled := BytesIO()).dump(thing)
    for each in arrays:
        yield each.tobytes() + bytes(_padding(each))
    yield pickled.getvalue() + end.to_bytes(_WORD)


def _padding(numbers: "array[int]") -> int:
    return -len(numbers) * numbers.itemsize % _WORD


def opened(file: BinaryIO) -> Any:
    """Each array comes back as a view of the file."""
    view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, place: tuple[Any, int, int]) -> object:
            typecode, start, stop = place
            return view[start:stop].cast(typecode)

    return Unpickler(BytesIO(view[int.from_bytes(view[-_WORD:]) :])).load()
