"""A mystery: who did what and why is settled first, and every clue follows from it.

In the first plot, four suspects each have a motive and a false alibi. Three of them are hiding
something harmless. The culprit left three traces, each of which fits two of the innocent as well.
The other plots are wholly in `mystery-plots.toml` and `mystery-deceits.toml`, in `rules/making/`.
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
    plot = draft.plot()
    suspects, bystanders = _cast(draft, town, plot.get("suspects", SUSPECTS))
    draft.cast |= {"mystery": draft.tables["mystery"], "hideout": draft.cast["lonely"]}
    if "rooms" in plot:
        _follow(draft, plot, suspects)
    else:
        _by_elimination(draft, suspects, bystanders)
    for bystander in bystanders:
        draft.add("bystander", s=bystander, other=draft.picks.pick(suspects))
    return draft.finished(draft.cast["centre"]["id"], _PURSE)


def _where(suspects: list[Row]) -> Verbatim:
    return Verbatim(listed(f"{s['title']} at {s['place']['name']}" for s in suspects))


def _follow(draft: Draft, plot: Row, suspects: list[Row]) -> None:
    cast = draft.cast
    draft.build(plot)
    for slot, part in plot.get("roles", {}).items():
        cast[slot] = people.present(draft, None, cast[part["at"]], part["role"])
    for suspect, room in zip(suspects, plot.get("gathered", ()), strict=False):
        suspect["place"] = cast[room]
        draft.data["person"][suspect["id"]]["at"] = cast[room]["id"]
    innocents = (one for one in suspects if one is not cast["culprit"])
    cast |= dict(zip(("first", "second"), innocents, strict=False)) | {"suspects": _where(suspects)}
    draft.add("the_case", s=cast["culprit"])
    draft.add(plot["frame"], s=cast["culprit"])
    for suspect in suspects:
        draft.add("has_a_grudge", s=suspect)
    people.bring_back_loose_ends(draft, cast["gossip"], cast["hideout"])


def _by_elimination(draft: Draft, suspects: list[Row], bystanders: list[Row]) -> None:
    culprit = draft.cast["culprit"]
    innocents = draft.picks.shuffled([one for one in suspects if one is not culprit])
    players = {figure.name for figure in draft.casting.people}
    innocents.sort(key=lambda one: one["title"] not in players)
    traces = [draft.draw("traces") for _ in innocents]
    draft.cast |= {
        "scapegoat": innocents[0],
        "plant": draft.draw("plants"),
        "nerves": draft.draw("nerves"),
        "suspects": _where(suspects),
        "traits": listed(trace["trait"] for trace in traces),
    }
    draft.add("mystery", s=culprit)
    _leave_traces(draft, traces, suspects, innocents)
    for suspect in suspects:
        _implicate(draft, suspect, suspects, bystanders)
    if draft.cast["crime"].get("alive"):
        draft.add("living_victim")
    rooms = named(draft.data["place"]["rooms"]["name"]) | {"id": "rooms"}
    people.bring_back_loose_ends(draft, draft.cast["gossip"], rooms)


def crime_for(draft: Draft) -> Row:
    """The player's question says more than the rest of their premise."""
    asked = set(draft.casting.question.casefold().rstrip("?").split())
    crimes = draft.tables["crimes"]
    if settled := next((c for c in crimes if c["key"] == draft.casting.case), None):
        return dict(settled, happened=settled["cold"]) if draft.casting.is_cold else dict(settled)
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


def _cast(draft: Draft, town: Town, count: int) -> tuple[list[Row], list[Row]]:
    """Those whom the player named are suspected first. An old friend is above suspicion."""
    casting = draft.casting
    known = [*casting.playing("villain"), *casting.playing("")]
    friends = [one for one in known if people.is_friend(one)]
    others = [one for one in known if one not in friends]
    figures: list[Figure | None] = [*others, *[None] * count]
    suspects = town.settle(figures[:count])
    # One named suspect would be too easy a guess, so then it may be anyone.
    likely = suspects[: len(others)] if len(others) >= min(count, 3) else suspects
    # A friend with a place of their own stays at it.
    patrons = [*casting.playing("patron"), *(one for one in friends if not one.haunt)]
    bystanders = town.settle([*others[count:], *patrons[1:], *(f for f in friends if f.haunt)])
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
