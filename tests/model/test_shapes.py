"""The built-in model begins with what is settled, and stops after a sentence."""

from oracle.engine.telling import NarrationFact, Telling
from oracle.gm.model.shapes import grammar
from oracle.gm.model.sharing import divide


def root(job, *facts):
    return grammar(job, Telling(facts)).splitlines()[0]


def test_a_success_begins_with_the_players_own_deed():
    deed = NarrationFact(
        "deed", "Wren succeeds.", {"who": "Wren"}, worked=True,
        deed="I jump across the drain with my pole", pronouns={"Wren": "she"},
    )  # fmt: skip
    assert root("deed", deed) == 'root ::= "Wren jumps across the drain with her pole, " clause'


def test_an_answer_begins_with_what_the_dice_said():
    assert root("answer", NarrationFact("no_and", "No.")) == 'root ::= "No. " clause'


def test_the_house_gm_keeps_the_oracles_answers_unless_all_is_retold():
    facts = (NarrationFact("yes", "Yes."),)
    telling = Telling(facts, topic="answer")
    assert divide(telling, fighting=False, retells=False).job is None
    assert divide(telling, fighting=False, retells=True).job == "answer"
