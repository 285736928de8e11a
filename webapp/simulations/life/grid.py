"""A grid of cells, packed 64 to a machine word, so that a few bitwise operations update 64 cells at once.

A row of n words holds cell x in word x % n, at bit x // n. So a cell's neighbours are at the same bit of the words
around it, and a step needs bit shifts only at the ends of the rows.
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
"""A 2D array that is True for each live cell, indexed by y and then x."""

_WORD = np.dtype("<u8")
_MARGIN = 2  # dead rows above and below; each row also has a dead word at either end
_STRIP_WORDS = 20_000  # a strip's temporaries stay in the processor's caches
_ONE = np.uint64(1)

# Once glibc has seen a block this large freed, it stops handing a step's temporaries back to the system each time.
np.empty(8 * 1024 * 1024, np.uint8)


class Grid:
    """A rectangle of live and dead cells. A new grid is all dead."""

    def __init__(self, width: int, height: int, words: Words | None = None) -> None:
        self.width, self.height, self._row_words = width, height, -(-width // 64)
        self._words = np.zeros((height + 2 * _MARGIN, self._row_words + 2), _WORD) if words is None else words
        self._rows = self._words[_MARGIN:-_MARGIN, 1:-1]
        self._bytes = self._words.view(np.uint8).reshape(-1).data

    @classmethod
    def of(cls, cells: Cells) -> "Grid":
        """Make a grid from a 2D array of booleans."""
        height, width = cells.shape
        grid = cls(width, height)
        grid._rows[:] = _pack_cells(cells)
        return grid

    @classmethod
    def random_fill(cls, width: int, height: int, percent: int, seed: int) -> "Grid":
        """Make a grid in which about `percent` of the cells are alive. The same seed always gives the same grid."""
        draws = np.frombuffer(shake_128(str(seed).encode()).digest(width * height), np.uint8)
        return cls.of(draws.reshape(height, width) < round(percent * 256 / 100))

    @classmethod
    def from_packed(cls, width: int, height: int, packed: bytes) -> "Grid":
        """Make a grid from the bytes that `packed` returned."""
        grid = cls(width, height)
        grid._rows[:] = np.frombuffer(packed, _WORD).reshape(grid._rows.shape) & _row_mask(width)
        return grid

    def packed(self) -> bytes:
        """Return the cells as little-endian 64-bit words. Stored worlds and the page's script rely on this layout."""
        return self._rows.tobytes()

    def cells(self) -> Cells:
        """Return the cells as a 2D array of booleans."""
        bits = np.unpackbits(self._rows.view(np.uint8), axis=1, bitorder="little").view(np.bool_)
        return bits.reshape(self.height, -1, 64).transpose(0, 2, 1).reshape(self.height, -1)[:, : self.width]

    @property
    def population(self) -> int:
        """The number of live cells."""
        return int(np.bitwise_count(self._words).sum(dtype=np.uint32))

    def set(self, x: int, y: int, alive: bool) -> None:
        """Make one cell alive or dead, changing this grid in place."""
        memory, rows, columns = self.raw_access()
        byte, mask = rows[y] + columns[x][0], columns[x][1]
        memory[byte] = memory[byte] | mask if alive else memory[byte] & ~mask

    def raw_access(self) -> tuple[memoryview, list[int], list[tuple[int, int]]]:
        """Return the grid's memory and lookup tables, for fast access to single cells.

        The first table has each row's byte offset. The second has each column's byte offset in a row, and its bit mask.
        """
        return self._bytes, *_addresses(self.width, self.height)

    def copy(self) -> "Grid":
        return Grid(self.width, self.height, self._words.copy())

    def stepped(self, rule: Rule, *, looping: bool) -> "Grid":
        """Return a new grid with the next generation of cells under this rule."""
        words, formula = self._copy_with_border(looping), formula_for(rule).evaluate
        flat, row = words.reshape(-1), self._row_words + 2
        size = self.height * row
        strip, stop = -(-size // -(-size // _STRIP_WORDS)), size + _MARGIN * row
        behind, finished = slice(0), flat[:0]  # a strip is written only after the next strip has read its old cells
        for start in range(_MARGIN * row, stop, strip):
            end = min(start + strip, stop)
            sums = _block_sums(flat[start - row - 1 : end + row + 1], row)
            flat[behind] = finished
            behind, finished = slice(start, end), formula([flat[start:end], *sums])
        flat[behind] = finished
        words[:, 0] = words[:, -1] = words[_MARGIN - 1] = words[-_MARGIN] = 0
        if self.width % 64:
            words[:, 1:-1] &= _row_mask(self.width)
        return Grid(self.width, self.height, words)

    def _copy_with_border(self, looping: bool) -> Words:
        """Copy the words, and fill the margin with the neighbours of the outer words, for this kind of border."""
        words, n = self._words.copy(), self._row_words
        if looping:
            words[_MARGIN - 1], words[-_MARGIN] = words[-_MARGIN - 1], words[_MARGIN]
        words[:, 0], words[:, -1] = words[:, n] << _ONE, words[:, 1] >> _ONE
        if looping:
            last_bit, last_word = divmod(self.width - 1, n)
            words[:, 0] |= (words[:, 1 + last_word] >> np.uint64(last_bit)) & _ONE
            words[:, 2 + last_word] |= (words[:, 1] & _ONE) << np.uint64(last_bit)
        return words


def _pack_cells(cells: Cells) -> Words:
    """Pack a 2D array of booleans into rows of 64-bit words, in the grid's interleaved layout."""
    height, width = cells.shape
    bits = np.pad(cells, ((0, 0), (0, -width % 64))).reshape(height, 64, -1).transpose(0, 2, 1)
    return np.packbits(np.ascontiguousarray(bits).reshape(height, -1), axis=1, bitorder="little").view(_WORD)


@lru_cache(16)
def _row_mask(width: int) -> Words:
    """Return one row of words in which exactly the bits that stand for cells are set."""
    return _pack_cells(np.ones((1, width), bool))


def _block_sums(words: Words, row: int) -> list[Words]:
    """Count the live cells in each 3x3 block. Return the counts as four bit planes, for the 1s, 2s, 4s and 8s.

    `row` is the number of words in a row. `words` must have one extra row and one extra word at each end.
    """
    row_ones, row_twos = _add_bits(words[:-2], words[1:-1], words[2:])
    ones, carried = _add_bits(row_ones[: -2 * row], row_ones[row:-row], row_ones[2 * row :])
    twos, fours = _add_bits(row_twos[: -2 * row], row_twos[row:-row], row_twos[2 * row :])
    overflow = twos & carried
    twos ^= carried
    eights = fours & overflow
    fours ^= overflow
    return [ones, twos, fours, eights]


def _add_bits(a: Words, b: Words, c: Words) -> tuple[Words, Words]:
    """Add three bit planes, bit by bit, like a full adder. Return the sum bits and the carry bits."""
    low, high = a ^ b, a & b
    high |= low & c
    low ^= c
    return low, high


@lru_cache(16)
def _addresses(width: int, height: int) -> tuple[list[int], list[tuple[int, int]]]:
    """Return each row's byte offset in a grid's memory, and each column's byte offset in a row with its bit mask."""
    row_words = -(-width // 64)
    rows = [8 * ((y + _MARGIN) * (row_words + 2) + 1) for y in range(height)]
    places = (divmod(x, row_words) for x in range(width))
    return rows, [(8 * word + (bit >> 3), 1 << (bit & 7)) for bit, word in places]
