"""Send seeded bad replies through the real client into real games, and stop if one lands.

python -m scripts.bad_replies [REPLIES [SEED]]
"""

import sys

from tests.model.bad_replies import play

if __name__ == "__main__":
    replies = int(sys.argv[1]) if sys.argv[1:] else 10_000
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    counts = ", ".join(f"{count:,} {what}" for what, count in play(replies, seed).items())
    print(f"{counts}: no illegal change of state, no crash, no hang.")
