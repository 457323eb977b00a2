"""Both error rates of a model as the judge, on labelled passages from real games.

python -m scripts.judge_rates --model NAME --base-url URL [--errors]
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from oracle.gm.house.gm import HouseGM
from oracle.gm.model.full import truth
from oracle.gm.model.full.judge import Case
from oracle.gm.model.gm import ModelGM
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from oracle.store.adventures import read_adventure
from scripts.check_rates import SAMPLES, rate


def is_refused(settings: ModelSettings, sample: dict) -> bool:
    plot = truth.answers(read_adventure(sample["adventure"])) if sample["adventure"] else ()
    case = Case(**sample["case"], plot=tuple(plot))
    voice = ModelGM(settings, HouseGM(), NarrationPreferences()).voice()
    return bool(voice.fault_in(case, sample["passage"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url")
    parser.add_argument("--provider")
    parser.add_argument("--at-once", type=int, default=1, help="Requests to have open at a time.")
    parser.add_argument("--errors", action="store_true", help="Print each wrong verdict.")
    options = parser.parse_args()
    settings = ModelSettings(
        options.model, options.base_url, options.provider, style="full", timeout=900
    )
    lines = Path(SAMPLES, "passages.jsonl").read_text(encoding="utf-8").splitlines()
    samples = [json.loads(line) for line in lines]
    with ThreadPoolExecutor(options.at_once) as pool:
        refused = pool.map(lambda sample: is_refused(settings, sample), samples)
        judged = list(zip(samples, refused, strict=True))
    print(rate("sound passages refused", [no for each, no in judged if not each["label"]]))
    print(rate("false passages passed", [not no for each, no in judged if each["label"]]))
    for label in sorted({each["label"] for each in samples if each["label"]}):
        print(rate(f"  {label}", [not no for each, no in judged if each["label"] == label]))
    for each, no in judged if options.errors else ():
        if no != bool(each["label"]):
            print(f"  labelled {each['label']}: {each['passage']}")


if __name__ == "__main__":
    main()
