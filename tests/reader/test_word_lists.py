"""A slip in rules/reading/ would fail silently: the term would just never match."""

import re
import tomllib
from typing import get_args

from oracle.engine.reading import Intent
from oracle.gm.house.reader import lexicon

SLOT = r"[\^.$]?[a-z0-9']+"
TERM = re.compile(rf"{SLOT}([|_~]{SLOT})*")


def load(name):
    return tomllib.loads((lexicon.FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def terms():
    tables = [
        t for name in (*lexicon.CRAFT_FILES, "intents", "effort") for t in load(name).values()
    ]
    lists = [text for table in tables for text in table.values()]
    return " ".join([*lists, *load("callings")]).split()


def test_every_term_is_well_formed():
    assert [term for term in terms() if not TERM.fullmatch(term)] == []


def test_every_class_that_a_term_names_exists():
    named = set(re.findall(r"\$([a-z]+)", " ".join(terms())))
    assert named <= {*load("grammar"), "foe", "ally", "self", "quote"}


def test_a_class_holds_single_words():
    assert [word for word in lexicon.classes() if not re.fullmatch("[a-z']+", word)] == []


def test_every_craft_that_is_named_exists_once():
    crafts = [name for file in lexicon.CRAFT_FILES for name in load(file)]
    named = {craft for shares in lexicon.crafts().covers.values() for craft in shares}
    named |= {craft for used in lexicon.aims().values() for craft in used}
    assert sorted(named) == sorted(crafts)


def test_every_intent_has_words():
    assert set(load("intents")) == set(get_args(Intent))
