"""Go past each limit that the manual states, with memory capped, and time the refusal.

python scripts/limits.py
"""

import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CAP = 500_000_000
HUGE = 2_000_000_000
PLAY = ("play", "s", "--party", "lantern", "--json")
CHAIN = "".join(f"## T{n}\n\n1. [[T{n + 1}]]\n2. [[T{n + 1}]]\n\n" for n in range(30))
FAN = "".join(f"## T{n}\n\n" + f"1. {f'[[T{n + 1}]] ' * 20}\n\n" for n in range(8))
FILES = {
    "lines.md": "a\n" * 20_001,
    "wide.md": "a" * 50_001,
    "values.toml": "[foes.rat]\nattacks = [\n" + ("1," * 100 + "\n") * 10_000 + "]",
    "deep.toml": "a = " + "[" * 10_000 + "]" * 10_000,
    "setting.toml": "[[lore]]\nkeys = [\n" + ("1," * 100 + "\n") * 10_001 + "]",
    "party.toml": "".join(f'[[character]]\nname = "A{n}"\n' for n in range(51)),
    "name.toml": f'[[character]]\nname = "{"a" * 201}"\n',
    "columns.csv": ("a," * 101 + "a\n") * 3,
    "cells.csv": ("a," * 49 + "a\n") * 19_000,
    "chain.md": CHAIN,
    "fan.md": FAN,
    "big.yaml": "a: b\n" * 1_000_001,
}
SPARSE = ("huge.md", "huge.json", "sessions/huge.jsonl")
CASES = (
    (PLAY, "a" * 50_001),
    (PLAY, "/fight 2001 goblins"),
    (PLAY, "/fight 1000d1000000 goblins"),
    (PLAY, "/travel coast 31 days"),
    (PLAY, "a" * 100_000_000),
    *((("roll", dice), "") for dice in ("1001d6", "d1000001", "(" * 21 + "1" + ")" * 21)),
    *((("check", name), "") for name in FILES if name.endswith(".toml")),
    *((("table", name), "") for name in ("huge.md", "lines.md", "wide.md")),
    *((("table", name), "") for name in ("columns.csv", "cells.csv", "chain.md#T0", "fan.md#T0")),
    *((("import", name), "") for name in ("huge.json", "big.yaml", "card.charx")),
    (("play", "huge"), ""),
    (("play", "a" * 201), ""),
)


def make_files():
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Path("sessions").mkdir()
    for name in SPARSE:
        Path(name).touch()
        os.truncate(name, HUGE)
    with (
        zipfile.ZipFile("card.charx", "w", zipfile.ZIP_DEFLATED) as card,
        card.open("card.json", "w") as inside,
    ):
        inside.writelines([b" " * 1_000_000] * 600)


def refusal(arguments, typed):
    """What it said, or nothing if it did not refuse, and the seconds of processor time."""
    Path("typed").write_text(f"{typed}\n", encoding="utf-8")
    before = os.times()
    with Path("typed").open("rb") as lines:
        done = subprocess.run(
            [sys.executable, "-m", "oracle", *arguments],
            stdin=lines,
            capture_output=True,
            encoding="utf-8",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        )
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    if arguments == PLAY:
        return done.stdout.partition('"ok": false, "error": "')[2].partition('", "')[0], seconds
    last_line = (done.stderr + done.stdout).strip().rpartition("\n")[2]
    return last_line if done.returncode == 2 else "", seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["ORACLE_CONFIG"] = "none.toml"
        make_files()
        results = [refusal(*case) for case in CASES]
    for (arguments, _), (said, seconds) in zip(CASES, results, strict=True):
        print(f"{seconds:4.1f} s  {' '.join(arguments[:2])[:22]:22}  {said[:110] or 'NOT REFUSED'}")
    sys.exit(not all(said for said, _ in results))


if __name__ == "__main__":
    main()
