"""A matrix of learned weights, multiplied quickly with no numpy.

Each row is one huge integer with three bytes for each column, so that one of Python's
multiplications does a whole row.
"""

from collections.abc import Sequence
from operator import mul
from struct import Struct, unpack
from typing import BinaryIO

_MOST_STEPS = 60_000
"""Inputs are rounded to about this many steps in all, which times 128 still fits a column."""


class Layer:
    def __init__(self, weights: bytes, scales: Sequence[float], biases: Sequence[float]) -> None:
        """A weight is its byte less 128, times its column's scale."""
        self._scales, self._biases = scales, biases
        self._columns = Struct(f"<{len(scales)}i")
        size = 3 * len(scales)
        wide = bytearray(3 * len(weights))
        wide[::3] = weights
        ones = int.from_bytes(b"\1\0\0" * len(scales), "little")
        self._signs, middle = ones << 23, ones << 7
        self._rows = [
            int.from_bytes(wide[at : at + size], "little") - middle
            for at in range(0, len(wide), size)
        ]

    @classmethod
    def read(cls, file: BinaryIO, rows: int, columns: int) -> "Layer":
        scales, biases = (unpack(f"<{columns}f", file.read(4 * columns)) for _ in range(2))
        return cls(file.read(rows * columns), scales, biases)

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        step = sum(map(abs, inputs)) / _MOST_STEPS or 1.0
        total = sum(map(mul, self._rows, [round(value / step) for value in inputs]))
        # Adding the sign bits stops a negative column from borrowing from its neighbour.
        packed = ((total + self._signs) ^ self._signs).to_bytes(3 * len(self._scales), "little")
        # As the top three bytes of four, a column keeps its sign and is 256 times too big.
        wide, step = bytearray(self._columns.size), step / 256
        wide[1::4], wide[2::4], wide[3::4] = packed[::3], packed[1::3], packed[2::3]
        columns = zip(self._columns.unpack(wide), self._scales, self._biases, strict=True)
        return [column * scale * step + bias for column, scale, bias in columns]
