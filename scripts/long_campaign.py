"""Play a long campaign against a 4,096-token server, and then ask after its first person.

python -m scripts.long_campaign [LINES]
"""

import sys

from tests.model.long_campaign import CONTEXT, run

if __name__ == "__main__":
    lines = int(sys.argv[1]) if sys.argv[1:] else 2000
    for rules in ("fray", "fighting-dice"):
        counts = run(rules, lines)
        print(
            f"{rules}: {lines:,} lines, {len(counts):,} requests, the largest {max(counts):,} of "
            f"{CONTEXT:,} tokens. The first person was recalled.",
            flush=True,
        )
