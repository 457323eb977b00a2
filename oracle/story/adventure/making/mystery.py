"""A mystery: who did what and why is settled first, and every clue follows from it.

Four suspects each have a motive and a false alibi. Three of them are hiding something harmless.
The culprit left three traces, each of which fits two of the innocent as well.
"""

from oracle.engine.adventure import Adventure
from oracle.engine.names import listed
from oracle.story.adventure.making import people
from oracle.story.adventure.making.casting import Figure
from oracle.story.adventure.making.draft import Draft, Row, named
from oracle.story.adventure.making.slots import Verbatim
from oracle.story.adventure.making.town import Town

SUSPECTS = 4
_PURSE = 10


def make(draft: Draft) -> Adventure:
    town = Town(draft, draft.casting.places)
    _commit_crime(draft, town)
    suspects, bystanders = _cast(draft, town)
    culprit = draft.cast["culprit"]
    innocents = draft.picks.shuffled([one for one in suspects if one is not culprit])
    players = {figure.name for figure in draft.casting.people}
    innocents.sort(key=lambda one: one["title"] not in players)
    traces = [draft.draw("traces") for _ in innocents]
    draft.cast |= {
        "mystery": draft.tables["mystery"],
        "hideout": draft.cast["lonely"],
        "scapegoat": innocents[0],
        "plant": draft.draw("plants"),
        "nerves": draft.draw("nerves"),
        "suspects": Verbatim(listed(f"{s['title']} at {s['place']['name']}" for s in suspects)),
        "traits": listed(trace["trait"] for trace in traces),
    }
    draft.add("mystery", s=culprit)
    _leave_traces(draft, traces, suspects, innocents)
    for suspect in suspects:
        _implicate(draft, suspect, suspects, bystanders)
    for bystander in bystanders:
        draft.add("bystander", s=bystander, other=draft.picks.pick(suspects))
    if draft.cast["crime"].get("alive"):
        draft.add("living_victim")
    rooms = named(draft.data["place"]["rooms"]["name"]) | {"id": "rooms"}
    people.bring_back_loose_ends(draft, draft.cast["gossip"], rooms)
    return draft.finished(draft.cast["centre"]["id"], _PURSE)


def crime_for(draft: Draft) -> Row:
    """The player's question says more than the rest of their premise."""
    asked = set(draft.casting.question.casefold().rstrip("?").split())
    crimes = draft.tables["crimes"]
    return draft.suited("crimes", [c for c in crimes if asked & set(c["keys"])] or crimes)


def _commit_crime(draft: Draft, town: Town) -> None:
    casting, crime = draft.casting, crime_for(draft)
    figure = next(iter(casting.playing("victim")), None)
    scene = town.scene or town.workplace(figure)
    if any(scene is draft.cast[name] for name in ("inn", "shop")):
        scene = town.workplace()
    if crime.get("alive"):
        victim = people.present(draft, figure, scene)
    else:
        victim = people.absent(draft, figure, scene["row"].get("role", ""))
    draft.cast |= {
        "crime": crime,
        "method": draft.suited("methods", crime["methods"]),
        "scene": scene,
        "victim": victim,
        "prize": named(casting.prize or f"the {draft.picks.pick(crime.get('prizes', ['prize']))}"),
        "question": Verbatim(casting.question) or "Who {crime.did}?",
    }


def _cast(draft: Draft, town: Town) -> tuple[list[Row], list[Row]]:
    """Those whom the player named are suspected first. An old friend is above suspicion."""
    casting = draft.casting
    known = [*casting.playing("villain"), *casting.playing("")]
    friends = [one for one in known if one.returning and people.is_friend(one)]
    others = [one for one in known if one not in friends]
    figures: list[Figure | None] = [*others, *[None] * SUSPECTS]
    suspects = town.settle(figures[:SUSPECTS])
    # One named suspect would be too easy a guess, so then it may be anyone.
    likely = suspects[: len(others)] if len(others) > 2 else suspects
    patrons = [*casting.playing("patron"), *friends]
    bystanders = town.settle([*others[SUSPECTS:], *patrons[1:]])
    draft.cast |= {
        "culprit": draft.picks.pick(likely),
        "patron": town.staff("centre", next(iter(patrons), None)),
        "gossip": town.staff("inn", deputy="regular"),
        "trader": town.staff("shop"),
    }
    for suspect in suspects:
        motive = draft.draw("motives")
        suspect["motive"] = motive | {"topic": motive["topics"][0]}
        suspect["alibi"] = draft.draw("alibis")
    return draft.picks.shuffled(suspects), bystanders


def _witnesses(draft: Draft) -> list[Row]:
    return [draft.cast[part] for part in ("gossip", "trader", "patron")]


def _leave_traces(
    draft: Draft, traces: list[Row], suspects: list[Row], innocents: list[Row]
) -> None:
    """Each trace rules out one of the innocent, and a different witness knows whom it fits."""
    tellers = draft.picks.shuffled(_witnesses(draft))
    for number, (trace, spared, teller) in enumerate(zip(traces, innocents, tellers, strict=True)):
        those = listed(one["name"] for one in draft.picks.shuffled(suspects) if one is not spared)
        draft.add("trace", n=str(number + 1), trace=trace, teller=teller, those=Verbatim(those))


def _implicate(draft: Draft, suspect: Row, suspects: list[Row], bystanders: list[Row]) -> None:
    after = suspects[[one["id"] for one in suspects].index(suspect["id"]) - 1]
    draft.add("suspect", s=suspect, teller=draft.cast["gossip"], other=after)
    doubter, witness, *_ = draft.picks.shuffled([*_witnesses(draft), *bystanders])
    if suspect is draft.cast["culprit"]:
        draft.add("culprit", s=suspect, doubter=doubter)
    else:
        suspect["secret"] = draft.draw("secrets")
        draft.add("innocent", s=suspect, doubter=doubter, witness=witness)
