"""A matrix of learned weights, multiplied quickly with no numpy.

Each row is one huge integer with 32 bits for each column, so that one of Python's multiplications
does a whole row.
"""

from collections.abc import Sequence
from operator import mul
from struct import Struct

_FINEST = 2047
"""Inputs are rounded to this many steps each way, so 8,000 rows cannot overflow a column."""


class Layer:
    def __init__(self, weights: bytes, scales: Sequence[float], biases: Sequence[float]) -> None:
        """A weight is its byte less 128, times its column's scale."""
        self._scales, self._biases = scales, biases
        self._columns = Struct(f"<{len(scales)}i")
        size = self._columns.size
        wide = bytearray(4 * len(weights))
        wide[::4] = weights
        ones = int.from_bytes(b"\1\0\0\0" * len(scales), "little")
        self._signs, middle = ones << 31, ones << 7
        self._rows = [
            int.from_bytes(wide[at : at + size], "little") - middle
            for at in range(0, len(wide), size)
        ]

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        step = max(map(abs, inputs)) / _FINEST or 1.0
        total = sum(map(mul, self._rows, [round(value / step) for value in inputs]))
        # Adding the sign bits stops a negative column from borrowing from its neighbour.
        packed = ((total + self._signs) ^ self._signs).to_bytes(self._columns.size, "little")
        columns = zip(self._columns.unpack(packed), self._scales, self._biases, strict=True)
        return [column * scale * step + bias for column, scale, bias in columns]
