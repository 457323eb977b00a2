"""Learned weights as the bytes that oracle/gm/house/reader/layer.py reads."""

import torch
from torch import Tensor


def table(weights: Tensor) -> tuple[float, bytes]:
    """One scale, and a signed byte for each weight."""
    scale = float(weights.abs().max() / 127)
    return scale, (weights / scale).round().to(torch.int8).numpy().tobytes()


def layer(weights: Tensor, biases: Tensor) -> bytes:
    scales = weights.abs().amax(1) / 127
    parts = scales, biases, ((weights.T / scales).round() + 128).to(torch.uint8)
    return b"".join(part.detach().numpy().tobytes() for part in parts)
