"""Any input gives a reply: never a crash."""

from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.engine.errors import Refusal
from oracle.engine.foes import parse_foes
from tests.support import new_game, play

PIECES = [
    "I", "we", "Kel", "Kel:", "Mara,", "take", "give", "pay", "to", "the", "a", "5", "0", "-3",
    "2d6", "99999999999", "goblin", "goblins", "and", ",", "(", ")", "level", "FORCE", "1.5", '"',
    "'", "?", ":", "=", "+", "likely:", "all", "on", "attack", "ask", "é", "🐉", "{who}", "[a|b]",
    "\\", "²", "@",
]  # fmt: skip
WORDS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=7).map(" ".join)
SLOW = ("odds", "delve", "join")


@settings(max_examples=300)
@given(WORDS)
def test_any_list_of_foes_is_read_or_refused(text):
    try:
        assert all(group.name for group in parse_foes(text))
    except Refusal as refusal:
        assert str(refusal)


@settings(max_examples=60)
@given(st.data(), st.sampled_from(["fray", "fighting-dice"]), st.booleans())
def test_any_line_is_played_or_refused(data, rules, fighting):
    game = new_game(party=None, rules=rules)
    play(game, "/npc Mara: a guard", "/join Kel", *["/fight easy"] * fighting)
    starts = ["", "", "", *(f"/{name} " for name in game.context.commands if name not in SLOW)]
    for _ in range(15):
        reply = game.play(data.draw(st.sampled_from(starts)) + data.draw(WORDS))
        assert reply.ok or reply.error
