"""Play long campaigns against servers that refuse what overflows, and then ask after their start.

python -m scripts.long_campaign [LINES]
"""

import sys
import tempfile
from pathlib import Path

from tests.led import long_campaign as full
from tests.model import long_campaign as lean


def report(name: str, lines: int, sizes: list[int], context: int) -> None:
    print(
        f"{name}: {lines:,} lines, {len(sizes):,} requests, the largest {max(sizes):,} of "
        f"{context:,} tokens. What came first was recalled.",
        flush=True,
    )


if __name__ == "__main__":
    lines = int(sys.argv[1]) if sys.argv[1:] else 2000
    with tempfile.TemporaryDirectory() as folder:
        report("full", lines, full.run(Path(folder), lines), full.CONTEXT)
    for rules in ("fray", "fighting-dice"):
        report(f"lean, {rules}", lines, lean.run(rules, lines), lean.CONTEXT)
