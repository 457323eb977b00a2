"""Making a new adventure: by a large model if there is one, or from the house's frames."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from oracle.engine.adventure import Adventure, Ending
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.keywords import keywords
from oracle.engine.lore import Person
from oracle.engine.names import match
from oracle.engine.record import record
from oracle.gm.house.veils import barred_words
from oracle.gm.protocol import GM, Author, NarrationPreferences
from oracle.interpret import premise as premises
from oracle.shipped import read_folder
from oracle.store import adventures
from oracle.story.adventure.making import maker
from oracle.story.adventure.making.casting import KINDS, Casting

WRITING = "The model is writing it, in a few minutes. Interrupt it to have the house do so."
_NEW = (
    "Write a new {kind} for this party, of six to nine places and five to seven people. It grows "
    "from their story: set it in the story's own places, under their own names, and make it about "
    "what is still open there, such as a loose end, a debt or someone's plan. If the premise asks "
    "a question, that is the case. Cast the living in their true roles, under their exact names. "
    "The dead stay dead, what is hidden stays true, and none of the party is in `person`. Have its "
    "endings change that world, by its ids."
)
_FROM_A_MODULE = (
    "Turn this module into an adventure, in your own words. Keep its places, people, secrets and "
    "ways to win, and add only what the format needs, such as a clock or an ending. List in "
    "`left_out`, in a few words each, whatever you could not carry over."
)


@record
class Made:
    adventure: Adventure
    by_model: bool = False
    left_out: tuple[str, ...] = ()


@record
class Campaign:
    """What an adventure must grow from, and agree with."""

    book: str = ""
    dead: Collection[str] = ()
    party: Collection[str] = ()
    ids: Collection[str] = ()
    """Of its records, which an ending may change."""


def casting_for(premise: str, kind: str, picks: Stream, party: Collection[str] = ()) -> Casting:
    """With no `kind`, it is the one that the premise asks for, or any."""
    kind = match(kind, KINDS, "kind of adventure") if kind else ""
    return premises.cast(premise, kind or premises.kind_of(premise) or picks.pick(KINDS), party)


def with_people(casting: Casting, people: Iterable[Person]) -> Casting:
    """Those of a setting file, or of the story so far, who are not cast already."""
    figures = list(casting.people)
    for person in people:
        words = set(person.name.split())
        if len(figures) < premises.MOST_OF_EACH and not any(
            words & set(f.name.split()) for f in figures
        ):
            figures.append(premises.figure_of(person.name, person.about))
    return replace(casting, people=tuple(figures))


def has_an_author(gm: GM) -> bool:
    """A small model cannot hold a plot together."""
    return isinstance(gm, Author) and gm.writes_plots


def make(
    casting: Casting,
    picks: Stream,
    gm: GM,
    preferences: NarrationPreferences,
    campaign: Campaign = Campaign(),  # noqa: B008
) -> Made:
    barred = barred_words(preferences)
    if isinstance(gm, Author) and gm.writes_plots:
        material = {
            "premise": [casting.premise] * (not campaign.book),
            "cast": list(casting.lines()),
        }
        wish, check = _NEW.format(kind=casting.kind), partial(_checked, campaign, barred)
        if written := gm.write(wish, campaign.book, material, check):
            return Made(written[0], by_model=True)
    return Made(maker.make(read_folder("making"), casting, picks, barred))


def from_a_module(text: str, gm: GM) -> Made:
    if not isinstance(gm, Author):
        raise Refusal("Only a model can read a module. Name one with --model, or run oracle setup.")
    if not text.strip():
        raise Refusal("That module is empty.")
    check = partial(_checked, Campaign(), ())
    written = gm.write(_FROM_A_MODULE, "", {"module": text.splitlines()}, check, may_spoil=True)
    if not written:
        raise Refusal(" ".join(gm.notices()))
    return Made(written[0], by_model=True, left_out=tuple(written[1]))


def _checked(campaign: Campaign, barred: Collection[str], parts: dict[str, Any]) -> Adventure:
    adventure = _proven_in(campaign, parts)
    for key, role in adventure.person.items():
        if role.name in campaign.party:
            raise Refusal(f"person.{key}: {role.name} is one of the party.")
        if role.name in campaign.dead and "dead" not in role.states:
            raise Refusal(f"person.{key}: {role.name} is dead.")
    if touched := keywords(" ".join(e.text for *_, e in adventure.entries())) & set(barred):
        raise Refusal(f"The player has ruled out this subject: {', '.join(sorted(touched))}.")
    return adventure


def _proven_in(campaign: Campaign, parts: dict[str, Any]) -> Adventure:
    """The proof knows only the adventure, so what its endings do to the campaign is set aside."""

    def is_the_campaigns(change: object) -> bool:
        named = change.values() if isinstance(change, dict) else ()
        keys = (key for each in named for key in (each if isinstance(each, list) else [each]))
        return any(isinstance(key, str) and key in campaign.ids for key in keys)

    endings = parts.get("ending")
    written = {
        key: ending["changes"]
        for key, ending in (endings.items() if isinstance(endings, dict) else ())
        if isinstance(ending, dict) and isinstance(ending.get("changes"), list)
    }
    own = {
        key: parts["ending"][key] | {"changes": [c for c in all_ if not is_the_campaigns(c)]}
        for key, all_ in written.items()
    }
    adventure = adventures.proven(parts | {"ending": parts["ending"] | own} if own else parts)
    whole = dict(adventure.ending)
    for key, all_ in written.items():
        try:
            made = Ending.model_validate({"changes": all_}).changes
        except ValidationError as error:
            raise Refusal(f"ending.{key}.changes: {error.errors()[0]['msg']}") from None
        whole[key] = whole[key].model_copy(update={"changes": made})
    return adventure.model_copy(update={"ending": whole})
