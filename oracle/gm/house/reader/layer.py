"""A matrix of learned weights.

Here and in the modules that use it, numpy is imported on first use, as it is slow to load.
"""

from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = "NDArray[Any]"


def read_array(file: BinaryIO, kind: str, *shape: int) -> Array:
    """The next numbers in a file. `kind` is numpy's name for how each is stored."""
    import numpy as np

    size = np.dtype(kind).itemsize * int(np.prod(shape))
    return np.frombuffer(file.read(size), kind).reshape(shape)


class Layer:
    def __init__(self, file: BinaryIO, rows: int, columns: int) -> None:
        """A weight is its byte less 128, times its column's scale."""
        scales, self._biases = read_array(file, "<f4", 2, columns)
        self._weights = (read_array(file, "u1", rows, columns).astype("f4") - 128) * scales

    def __call__(self, inputs: "ArrayLike") -> Array:
        """The outputs for one row of inputs, or for each of several."""
        import numpy as np

        # Not `@`, whose threads cost more than they save on matrices this small.
        sums = np.einsum("...i,ij->...j", np.asarray(inputs, "f4"), self._weights)
        return np.asarray(sums + self._biases, float)
