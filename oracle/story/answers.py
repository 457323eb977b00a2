"""An open question gets an answer of its kind: a name, a price, a place, what is inside."""

import re
from typing import Literal

from oracle.engine.adventure import Place, Thing
from oracle.engine.names import bare, capital, is_proper, listed, singular, the
from oracle.engine.story_events import Noticed, as_question
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.story import people, places, purse, secrets
from oracle.story.context import StoryContext
from oracle.story.mentions import keywords, people_in

Kind = Literal["name", "price", "count", "who", "where", "inside"]
_KINDS: dict[Kind, str] = {
    "name": r"\bnames?\b|\bwhat\b.*\bcalled\b",
    "price": r"\bhow much\b(?! (?:time|longer|further|of|do you know))|\bprice\b|\bcosts?\b",
    "count": r"\bhow many\b",
    "inside": r"\bwhat(?:['’]?s| is| are|\b.* find)? in(?:side)? (?!here|\w+ (?:room|place))",
    "who": r"\bwho(?:m|['’]?s)?\b",
    "where": r"\bwhere\b(?! (?:were|are|have|did) you)",
}


def kind_of(text: str) -> Kind | None:
    return next((kind for kind, cue in _KINDS.items() if re.search(cue, text, re.I)), None)


def answer(
    context: StoryContext, turn: AnyTurn, text: str, kind: Kind, speaker: Person | None = None
) -> str:
    """A short sentence. Asked again, the same question has the same answer."""
    story: Story = turn.world.story
    question = as_question(text)
    for fact in story.facts[:-200:-1] if kind in ("who", "where", "count", "inside") else ():
        if fact.startswith(question) and not re.search("The oracle said|until it is opened", fact):
            return fact.removeprefix(question).rpartition(" said: ")[2].strip()
    if kind == "who" and (truth := secrets.known_answer(story, text)):
        return truth
    if kind == "price":
        return _price(context, turn, text)
    if kind == "count":
        return f"{turn.picks.roll(4) + turn.picks.roll(4)} of them."
    if kind == "inside":
        shut = (name for name in story.features_here() if re.match("locked|sealed", name))
        if name := next((name for name in shut if name.split()[-1] in text), ""):
            return f"{capital(the(name))} keeps that to itself until it is opened."
        things = [context.draw(turn, "things") for _ in range(turn.picks.roll(2))]
        for thing in things:
            places.put(turn, Thing(name=bare(thing), at=places.somewhere(turn)))
        turn.emit(Noticed("", bare(things[-1])))
        return f"{capital(listed(things))}."
    if kind == "where":
        return _where(context, turn, text, speaker)
    return _name(context, turn, text, speaker) if kind == "name" else _someone(context, turn)


def price_of(context: StoryContext, story: Story, text: str) -> str:
    """From the table of going rates, in the party's own money."""
    words = {singular(word) for word in re.findall(r"\w+", text.lower())}
    rates = context.tables()["prices"].items()
    count = next((rate for rate, goods in rates if words & set(goods.split())), "3")
    plain = ("coin" if count == "1" else "coins") if story.premise else context.tables()["coin"]
    return f"{count} {purse.coin(story) or plain}"


def _price(context: StoryContext, turn: AnyTurn, text: str) -> str:
    story, words = turn.world.story, keywords(text)
    for thing in places.for_sale(story).values():
        if words & keywords(thing.name):
            return f"{capital(the(thing.name))} is {thing.price}."
    return f"{capital(price_of(context, story, text))}."


def _name(context: StoryContext, turn: AnyTurn, text: str, speaker: Person | None) -> str:
    """A speaker is being asked for somebody else's."""
    story = turn.world.story
    pointed = re.search(r"\b(?:his|her|their|he|she|they)\b", text, re.IGNORECASE)
    last = story.people.get(story.listener) or next(reversed(story.company), None)
    meant = [*people_in(story, text), *([last] if last and pointed else [])]
    person = next((p for p in meant if not speaker or p.name != speaker.name), None)
    if person:
        named = is_proper(person.name)
        return f"{person.name if named else people.give_a_name(context, turn, person)}."
    if keywords(text) & keywords(context.tables()["named_places"]):
        return f"{context.draw(turn, 'place_names')}."
    return f"{people.new_name(context, turn)}."


def _someone(context: StoryContext, turn: AnyTurn) -> str:
    name, about = people.new_name(context, turn), context.draw(turn, "strangers")
    people.note(turn, Person(name, about))
    return f"{name}, {about}."


def _where(context: StoryContext, turn: AnyTurn, text: str, speaker: Person | None) -> str:
    story = turn.world.story
    sought = next((p for p in people_in(story, text) if p != speaker), None)
    if sought and not sought.present:
        return f"{capital(the(sought.name))} is {sought.fate}."
    if sought and sought.at in story.places:
        there = places.title_in_a_sentence(story.places[sought.at].name)
        return "Right here." if sought.at == story.here else f"At {there}."
    name, _, look = context.draw(turn, "haunts").partition(" | ")
    places.somewhere(turn)
    key = next((k for k, place in story.places.items() if place.name == name), "")
    key = key or places.add(turn, Place(name=name, text=look))
    stranger = re.search(r"\b(?:is|find|['’]s) ([A-Z][a-z]+(?: [A-Z][a-z]+)?)", text)
    if sought:
        people.change(turn, sought, "", at=key)
    elif stranger and not any(c.name == stranger[1] for c in turn.world.party):
        people.note(turn, Person(stranger[1], at=key))
    return f"Try {places.title_in_a_sentence(name)}."
