"""Send seeded bad replies into real games, and stop if one makes an illegal change.

python -m scripts.bad_replies [REPLIES [SEED]]
"""

import sys

from tests.led import bad_replies as of_play
from tests.model import bad_replies as of_one_decision

if __name__ == "__main__":
    replies = int(sys.argv[1]) if sys.argv[1:] else 10_000
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    for name, sender in (("Running the game", of_play), ("Single decisions", of_one_decision)):
        counts = ", ".join(
            f"{count:,} {what}" for what, count in sender.play(replies, seed).items()
        )
        print(f"{name}: {counts}. No illegal change of state, no crash, no hang.", flush=True)
