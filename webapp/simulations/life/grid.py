"""The cells, 64 to a word. A step adds up all the neighbours of 64 cells in a few bitwise operations.

A row of n words holds cell x in word x % n, at bit x // n. So a cell's neighbours are at the same bit of the words
around it, and a step needs no shifts but at the ends of the rows.
"""

from functools import lru_cache
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from webapp.simulations.life.logic import Words, formula_for
from webapp.simulations.life.rule import Rule

MAX_SIDE = 4096
USUAL_SIDE = 100

Cells = NDArray[np.bool_]
"""Indexed by y, then x."""

_WORD = np.dtype("<u8")
_MARGIN = 2  # dead rows above and below; each row also has a dead word at either end
_STRIP_WORDS = 20_000  # a strip's temporaries stay in the processor's caches
_ONE = np.uint64(1)

# Once glibc has seen a block this large freed, it stops handing a step's temporaries back to the system each time.
np.empty(8 * 1024 * 1024, np.uint8)


class Grid:
    def __init__(self, width: int, height: int, words: Words | None = None) -> None:
        self.width, self.height, self._row_words = width, height, -(-width // 64)
        self._words = np.zeros((height + 2 * _MARGIN, self._row_words + 2), _WORD) if words is None else words
        self._rows = self._words[_MARGIN:-_MARGIN, 1:-1]
        self._bytes = self._words.view(np.uint8).reshape(-1).data

    @classmethod
    def of(cls, cells: Cells) -> "Grid":
        height, width = cells.shape
        grid = cls(width, height)
        grid._rows[:] = _interleaved(cells)
        return grid

    @classmethod
    def soup(cls, width: int, height: int, percent: int, seed: int) -> "Grid":
        """Drawn from SHAKE-128, which is quick and the same for ever."""
        draws = np.frombuffer(shake_128(str(seed).encode()).digest(width * height), np.uint8)
        return cls.of(draws.reshape(height, width) < round(percent * 256 / 100))

    @classmethod
    def unpacked(cls, width: int, height: int, packed: bytes) -> "Grid":
        grid = cls(width, height)
        grid._rows[:] = np.frombuffer(packed, _WORD).reshape(grid._rows.shape) & _cells_in_a_row(width)
        return grid

    def packed(self) -> bytes:
        """The rows' words, little-endian. Stored worlds and the page's script rely on this layout."""
        return self._rows.tobytes()

    def cells(self) -> Cells:
        bits = np.unpackbits(self._rows.view(np.uint8), axis=1, bitorder="little").view(np.bool_)
        return bits.reshape(self.height, -1, 64).transpose(0, 2, 1).reshape(self.height, -1)[:, : self.width]

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._words).sum(dtype=np.uint32))

    def set(self, x: int, y: int, alive: bool) -> None:
        memory, rows, columns = self.addressed()
        byte, mask = rows[y] + columns[x][0], columns[x][1]
        memory[byte] = memory[byte] | mask if alive else memory[byte] & ~mask

    def addressed(self) -> tuple[memoryview, list[int], list[tuple[int, int]]]:
        """For work on single cells: the bytes, each row's first byte, and each column's byte in a row and its mask."""
        return self._bytes, *_addresses(self.width, self.height)

    def copy(self) -> "Grid":
        return Grid(self.width, self.height, self._words.copy())

    def stepped(self, rule: Rule, *, looping: bool) -> "Grid":
        """The new rows overwrite a copy of the old, a strip behind those being read."""
        words, formula = self._with_surroundings(looping), formula_for(rule).of
        flat, row = words.reshape(-1), self._row_words + 2
        size = self.height * row
        strip, stop = -(-size // -(-size // _STRIP_WORDS)), size + _MARGIN * row
        behind, finished = slice(0), flat[:0]
        for start in range(_MARGIN * row, stop, strip):
            end = min(start + strip, stop)
            sums = _block_sums(flat[start - row - 1 : end + row + 1], row)
            flat[behind] = finished
            behind, finished = slice(start, end), formula([flat[start:end], *sums])
        flat[behind] = finished
        words[:, 0] = words[:, -1] = words[_MARGIN - 1] = words[-_MARGIN] = 0
        if self.width % 64:
            words[:, 1:-1] &= _cells_in_a_row(self.width)
        return Grid(self.width, self.height, words)

    def _with_surroundings(self, looping: bool) -> Words:
        """A copy in which the words around the grid hold what its outer words have for neighbours."""
        words, n = self._words.copy(), self._row_words
        if looping:
            words[_MARGIN - 1], words[-_MARGIN] = words[-_MARGIN - 1], words[_MARGIN]
        words[:, 0], words[:, -1] = words[:, n] << _ONE, words[:, 1] >> _ONE
        if looping:
            last_bit, last_word = divmod(self.width - 1, n)
            words[:, 0] |= (words[:, 1 + last_word] >> np.uint64(last_bit)) & _ONE
            words[:, 2 + last_word] |= (words[:, 1] & _ONE) << np.uint64(last_bit)
        return words


def _interleaved(cells: Cells) -> Words:
    height, width = cells.shape
    bits = np.pad(cells, ((0, 0), (0, -width % 64))).reshape(height, 64, -1).transpose(0, 2, 1)
    return np.packbits(np.ascontiguousarray(bits).reshape(height, -1), axis=1, bitorder="little").view(_WORD)


@lru_cache(16)
def _cells_in_a_row(width: int) -> Words:
    return _interleaved(np.ones((1, width), bool))


def _block_sums(words: Words, row: int) -> list[Words]:
    """Each 3x3 block's count, as its 1s, 2s, 4s and 8s. `words` has a row and a word to spare at either end."""
    row_ones, row_twos = _added(words[:-2], words[1:-1], words[2:])
    ones, carried = _added(row_ones[: -2 * row], row_ones[row:-row], row_ones[2 * row :])
    twos, fours = _added(row_twos[: -2 * row], row_twos[row:-row], row_twos[2 * row :])
    overflow = twos & carried
    twos ^= carried
    eights = fours & overflow
    fours ^= overflow
    return [ones, twos, fours, eights]


def _added(a: Words, b: Words, c: Words) -> tuple[Words, Words]:
    low, high = a ^ b, a & b
    high |= low & c
    low ^= c
    return low, high


@lru_cache(16)
def _addresses(width: int, height: int) -> tuple[list[int], list[tuple[int, int]]]:
    row_words = -(-width // 64)
    rows = [8 * ((y + _MARGIN) * (row_words + 2) + 1) for y in range(height)]
    places = (divmod(x, row_words) for x in range(width))
    return rows, [(8 * word + (bit >> 3), 1 << (bit & 7)) for bit, word in places]
