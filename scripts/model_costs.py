"""What a line costs in full style, beside plain chat, over games that a large model ran.

python -m scripts.model_costs
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from tests.led.replay import GAMES, RECORDED, replay


def yardstick() -> float:
    """The processor time of `import openai`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", "import openai"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    lines = []
    for name in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            lines += replay(name, Path(folder))[2]
    chat = json.loads((RECORDED / "plain-chat.json").read_text(encoding="utf-8"))
    rows = {
        "requests, besides the judge's": (f"{mean(each.requests for each in lines):.2f}", 1),
        "the judge's requests": (f"{mean(each.judged for each in lines):.2f}", 0),
        "new characters, the median": (
            median(each.written for each in lines),
            median(chat["typed"]),
        ),
        "the same, with the model's own replies": (
            median(each.written + each.echoed for each in lines),
            median(map(sum, zip(chat["typed"], chat["answered"], strict=True))),
        ),
    }
    print(f"| for each of {len(lines)} lines | full style | plain chat |\n|---|---|---|")
    for what, (ours, plain) in rows.items():
        print(f"| {what} | {ours} | {plain} |")
    share = median(each.seconds for each in lines) / median(yardstick() for _ in range(5))
    print(f"| the program's own time, in yardsticks, the median | {share:.3f} | |")


if __name__ == "__main__":
    main()
