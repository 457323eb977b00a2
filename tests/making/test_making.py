import re
from statistics import mean

import pytest

from oracle.engine import changes
from oracle.engine.dice import Stream
from oracle.gm.house.gm import HouseGM
from oracle.gm.protocol import NarrationPreferences
from oracle.play import authoring
from oracle.shipped import read_folder
from oracle.store import adventures
from oracle.story.adventure import proof
from oracle.story.adventure.making.casting import KINDS
from scripts.adventures import made, same_plot, shares
from tests.support import run, run_json

PORT = """Saltmere is a rainy port town. The harbourmaster, Edric Vane, was found drowned under
the pier. His widow Ysolde, the smuggler Corvin Black and Brother Tam, a priest with debts, all had
reason. People drink at the Salt Lantern tavern, by the guild hall. Who killed Edric Vane?"""
PREMISES = [
    PORT,
    "On Kepler Station, Dr. Osei has vanished from the lab. The android Seven is not talking.",
    "1920s Chicago. We are hired by Vera Lang to steal the Star of Kesh from Boss Malone.",
    "Rescue Princess Lio, who is held by the warlord Gorm in Castle Dread.",
    "The sheriff Amos and Belle, a bartender, run the saloon. Someone burned the barn.",
    "Al Bo, Cy Do, Ed Fu, Gi Ha, Io Ju, Ka Lo, Mu No, Oz Pi and Qi Ru meet at the inn, the shop, "
    "the mill, the forge, the pier, the bank, the tower, the crypt and the well.",
    "Zoë {victim} Þóra }{ killed 死んだ at the {Inn}. Who killed {s.motive}?",
]


def from_premise(premise, kind="", seed=1, **preferences):
    picks = Stream(seed, "adventure")
    casting = authoring.casting_for(premise, kind, picks)
    return authoring.make(casting, picks, HouseGM(), NarrationPreferences(**preferences)).adventure


PLOTS = [(kind, p["frame"]) for kind in KINDS for p in read_folder("making")[f"{kind}_plots"]]


@pytest.mark.parametrize(("kind", "frame"), PLOTS)
def test_made_adventures_can_be_won_and_have_no_empty_slots(kind, frame):
    for seed in range(6):
        adventure = made(kind, seed, frame)
        assert proof.prove(adventure)
        assert not re.search(r"{[a-z_.]+}", adventure.model_dump_json())
    assert list(proof.doubts(adventure, proof.prove(adventure))) == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("premise", PREMISES, ids=range(len(PREMISES)))
def test_any_premise_makes_any_kind(premise, kind):
    for seed in range(3):
        assert proof.prove(from_premise(premise, kind, seed))


def test_two_mysteries_share_under_a_quarter_of_their_clues():
    assert mean(shares(20)) < 0.25


def test_at_most_one_pair_of_mysteries_in_five_has_the_same_plot():
    assert same_plot(40) <= 0.2


def test_only_the_culprit_fits_all_three_traces():
    for seed in range(20):
        mystery = made("mystery", seed, "mystery")
        told = [mystery.clue[f"who-fits-{n}"].text for n in (1, 2, 3)]
        fitting = [
            key
            for key, person in mystery.person.items()
            if all(re.search(rf"\b{person.name.split()[0]}\b", text) for text in told)
        ]
        assert fitting == [mystery.revelation["who"].culprit]


def test_a_delve_has_loops():
    for seed in range(20):
        places = made("delve", seed, "delve").place
        ways = sum(not way.secret for place in places.values() for way in place.exits) // 2
        assert ways >= len(places) + 1


def test_the_premise_is_cast():
    mystery = from_premise(PORT)
    people = {person.name for person in mystery.person.values()}
    assert {"Ysolde", "Corvin Black", "Brother Tam"} <= people
    assert "Edric Vane" not in people
    assert {"The Pier", "The Salt Lantern", "The Guild Hall"} <= {
        place.name for place in mystery.place.values()
    }
    assert mystery.goal.startswith("Who killed Edric Vane?")
    assert "held under" in mystery.revelation["how"].text
    culprit = mystery.person[mystery.revelation["who"].culprit]
    assert culprit.name in ("Ysolde", "Corvin Black", "Brother Tam")


def test_the_party_is_not_cast():
    premise = "I am Dunna, a disgraced officer. Someone killed the harbourmaster."
    casting = authoring.casting_for(premise, "", Stream(1, ""), ["Dunna"])
    assert list(casting.lines()) == ["Victim: the harbourmaster"]


def test_a_subject_that_is_ruled_out_is_not_the_crime():
    for seed in range(12):
        assert "killed" not in from_premise("", "mystery", seed, lines=("murder",)).goal


def test_the_command_writes_a_file_that_reads_back(tmp_path):
    (premise := tmp_path / "port.md").write_text(PORT, encoding="utf-8")
    out = tmp_path / "new.toml"
    (said,) = run_json("adventure", "new", "--out", out, "--premise", premise, "--seed", 1)
    assert "Set in: Saltmere" in said["casting"]
    assert adventures.read_adventure(str(out)) == from_premise(PORT)
    again = run("adventure", "new", "--out", out)
    assert (again.returncode, "already exists" in again.stderr) == (2, True)
    unknown = run("adventure", "new", "--out", tmp_path / "other.toml", "--kind", "romance")
    assert (unknown.returncode, "mystery, job or delve" in unknown.stderr) == (2, True)


@pytest.mark.parametrize("frame", [frame for kind, frame in PLOTS if kind == "job"])
def test_a_job_names_its_fee_and_its_best_ending_pays_it(frame):
    job = made("job", 1, frame)
    assert "The fee is 30" in job.goal
    best = next(iter(job.ending.values()))
    assert [c.sum.count for c in best.changes if isinstance(c, changes.Pay)] == [30]
