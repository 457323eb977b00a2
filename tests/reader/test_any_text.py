from typing import get_args

from hypothesis import example, given, settings
from hypothesis import strategies as st

from oracle.engine.reading import Deed, Intent
from oracle.gm.house.precedents import recall
from oracle.gm.house.reader import lexicon, read

known = st.sampled_from([*sorted(lexicon.listed()), ",", '"', "don't", "to", "I", "🐉"])
texts = st.text(max_size=30) | st.lists(known, max_size=12).map(" ".join)
names = st.lists(texts, max_size=3).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.builds(Deed, texts, texts, names, names, names, names))
@example(Deed("stab " * 10_000, "Þóra 🐉", ("?",), ("",), ("the",), ("🐉", "eye of the deep")))
@example(Deed("I don't", "Wren"))
@example(Deed("hit of", "Wren", foes=("- of x",)))
def test_any_deed_is_read_in_its_own_terms(deed):
    reading = read(deed)
    assert reading.intents and set(reading.intents) <= set(get_args(Intent))
    assert {reading.tag, reading.nearest_tag} <= {None, *deed.tags}
    assert reading.foe in (None, *deed.foes)
    assert reading.ally in (None, deed.actor, *deed.allies)
    assert reading.item in (None, *deed.gear)
    assert recall([("someone else", deed.text, {})], deed.actor, deed.text) is None
