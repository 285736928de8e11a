"""The cells, 64 to a word. A step adds up all the neighbours of 64 cells in a few bitwise operations."""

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
_MARGIN = 2  # dead rows above and below
_STRIP_WORDS = 8_000  # a strip's temporaries stay in the processor's cache
_ONE, _TOP = np.uint64(1), np.uint64(63)


class Grid:
    """Every row ends in at least two dead bits, so that its neighbours in memory are never its neighbours in life."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._words = np.zeros((height + 2 * _MARGIN, (width + 2 + 63) // 64), _WORD)
        self._bytes = self._words.view(np.uint8)
        self._flat, self._row_bytes = self._bytes.reshape(-1).data, self._bytes.shape[1]

    @classmethod
    def of(cls, cells: Cells) -> "Grid":
        height, width = cells.shape
        return cls.unpacked(width, height, np.packbits(cells, axis=1, bitorder="little").tobytes())

    @classmethod
    def unpacked(cls, width: int, height: int, packed: bytes) -> "Grid":
        grid = cls(width, height)
        grid._rows[:] = np.frombuffer(packed, np.uint8).reshape(grid._rows.shape)
        grid._clear_the_ends()
        return grid

    @classmethod
    def soup(cls, width: int, height: int, percent: int, seed: int) -> "Grid":
        """Drawn from SHAKE-128, which is quick and the same for ever."""
        draws = np.frombuffer(shake_128(str(seed).encode()).digest(width * height), np.uint8)
        return cls.of(draws.reshape(height, width) < round(percent * 256 / 100))

    @property
    def _rows(self) -> NDArray[np.uint8]:
        return self._bytes[_MARGIN:-_MARGIN, : (self.width + 7) // 8]

    def packed(self) -> bytes:
        """Row after row, each in whole bytes, with x = 0 in the lowest bit."""
        return self._rows.tobytes()

    def cells(self) -> Cells:
        return np.unpackbits(self._rows, axis=1, count=self.width, bitorder="little").view(np.bool_)

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._words).sum(dtype=np.uint32))

    def is_alive(self, x: int, y: int) -> bool:
        return self._flat[(y + _MARGIN) * self._row_bytes + (x >> 3)] >> (x & 7) & 1 == 1

    def set(self, x: int, y: int, alive: bool) -> None:
        if self.is_alive(x, y) != alive:
            self._flat[(y + _MARGIN) * self._row_bytes + (x >> 3)] ^= 1 << (x & 7)

    def copy(self) -> "Grid":
        grid = Grid(self.width, self.height)
        grid._words[:] = self._words
        return grid

    def stepped(self, rule: Rule, *, looping: bool) -> "Grid":
        source = (self._wrapped() if looping else self._words).reshape(-1)
        after, formula = Grid(self.width, self.height), formula_for(rule).of
        row = self._words.shape[1]
        target, stop = after._words.reshape(-1), (self.height + _MARGIN) * row
        strip = -(-self.height * row // -(-self.height * row // _STRIP_WORDS))
        for start in range(_MARGIN * row, stop, strip):
            end = min(start + strip, stop)
            target[start:end] = formula([source[start:end], *_counts(source[start - row - 1 : end + row + 1], row)])
        after._clear_the_ends()
        return after

    def _wrapped(self) -> Words:
        """With the far edges copied into the dead bits and rows around the grid."""
        words = self._words.copy()
        words[_MARGIN - 1], words[-_MARGIN] = words[-_MARGIN - 1], words[_MARGIN]
        last_word, last_bit = divmod(self.width - 1, 64)
        west = (words[1:, last_word] >> np.uint64(last_bit)) << _TOP
        words[:, self.width // 64] |= (words[:, 0] & _ONE) << np.uint64(self.width % 64)
        words[:-1, -1] |= west  # just before a row's first bit comes the last of the row above
        return words

    def _clear_the_ends(self) -> None:
        whole_words, bits = divmod(self.width, 64)
        self._words[:, whole_words] &= np.uint64((1 << bits) - 1)
        self._words[:, whole_words + 1 :] = 0


def _counts(words: Words, row: int) -> list[Words]:
    """The 1s, 2s, 4s and 8s of each 3x3 block. `words` has a row and a word to spare at either end."""
    middle = words[1:-1]
    west, east = middle << _ONE, middle >> _ONE
    west |= words[:-2] >> _TOP
    east |= words[2:] << _TOP
    row_ones, row_twos = _added(west, middle, east)
    ones, carried = _added(row_ones[: -2 * row], row_ones[row:-row], row_ones[2 * row :])
    twos, fours = _added(row_twos[: -2 * row], row_twos[row:-row], row_twos[2 * row :])
    overflow = twos & carried
    twos ^= carried
    return [ones, twos, fours ^ overflow, fours & overflow]


def _added(a: Words, b: Words, c: Words) -> tuple[Words, Words]:
    low, high = a ^ b, a & b
    high |= low & c
    low ^= c
    return low, high
