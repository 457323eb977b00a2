"""`/faction` and `/plan`: making and correcting them."""

import re
from dataclasses import replace

from oracle.actions.context import Context
from oracle.engine import changes, limits
from oracle.engine.entities import ATTITUDES, Faction
from oracle.engine.errors import Refusal
from oracle.engine.keywords import pick_out
from oracle.engine.names import bare, capital, find
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_events import ClockSet
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name, whole
from oracle.story.campaign import plans, standing
from oracle.story.campaign.signs import Owner
from oracle.world import factions, ids
from oracle.world.apply import change, tick

_MOST_STEPS, _SLOWEST, _AIM_CHARS = 12, 365, 200
_PACE = lazy_regex(r"[,;]? ?\bevery (?:(\S+) )?(day|week)s?\.?$", re.IGNORECASE)
_HOW = "Say whose plan it is and its aim, such as /plan Mara: buy up the docks."


def faction(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    known = {each.name: each for each in factions.known(story)}
    name, colon, about = (part.strip() for part in text.partition(":"))
    first, _, last = name.rpartition(" ")
    side, has, member = name.partition(" has ")
    if not text:
        turn.notices += [factions.card(story, each) for each in known.values()] or [
            "No faction is on record. /faction NAME: TEXT makes one."
        ]
    elif not colon and first and last.lower() in (*ATTITUDES, "gone"):
        old, word = known[pick_out(first, known, "faction")], last.lower()
        new = replace(old, states=("gone",)) if word == "gone" else replace(old, attitude=word)
        change(turn, changes.Revise(new, f"{old.name}: {word}"))
    elif not colon and has:
        old = known[pick_out(side, known, "faction")]
        person = story.people[pick_out(member, story.people, "person")]
        news = f"{person.name} is one of {old.name}"
        change(turn, changes.Revise(replace(person, serves=old.id), news))
    elif not colon and (found := find(name, known)):
        turn.notices.append(factions.card(story, known[found]))
    else:
        record(turn, name, about)


def record(turn: AnyTurn, name: str, about: str = "") -> Faction:
    """A new faction, or new words for one that is known."""
    story: Story = turn.world.story
    name = capital(short_name(name, "faction"))
    if find(name, (*story.people, *story.party), prefix=False):
        raise Refusal(f"{name} is a person. /plan {name}: AIM gives them a plan.")
    same = (f for f in factions.known(story) if bare(f.name).lower() == bare(name).lower())
    key = next((each.id for each in same), "")
    if not key:
        change(turn, changes.Add(key := ids.fresh(story, name), "faction", name, text=about))
    old, want = story.the(key, Faction), re.search(r"\bwants? ([^.;]{3,80})", about)
    mood = next((word for word in ATTITUDES if re.search(rf"\b{word}\b", about)), old.attitude)
    new = replace(old, text=about or old.text, want=want[1] if want else old.want, attitude=mood)
    change(turn, changes.Revise(new, f"Faction: {factions.card(story, new)}"))
    return new


def owner_called(story: Story, typed: str) -> Owner:
    known: list[Owner] = [*story.living, *factions.known(story)]
    owners = {each.name: each for each in known}
    if not owners:
        raise Refusal("Nobody is on record yet. /faction NAME or /npc NAME: TEXT comes first.")
    return owners[pick_out(typed, owners, "person or faction")]


def plan(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    who, colon, aim = (part.strip() for part in text.partition(":"))
    if not text:
        turn.notices += [
            f"{clock}, a step every {clock.pace} day{'s' * (clock.pace > 1)}"
            for clock in story.clocks.values()
            if clock.owner
        ] or [f"No plan is afoot. {_HOW}"]
    elif colon:
        set_afoot(turn, owner_called(story, who), aim)
    else:
        _correct(turn, text)


def _pace_in(text: str) -> tuple[str, int]:
    """The words without their "every 3 days", and those days, or 0."""
    if not (found := _PACE.search(text)):
        return text, 0
    count = whole(found[1] or "1", "The days to a step", 1, _SLOWEST)
    return text[: found.start()], count * (7 if found[2].lower() == "week" else 1)


def _plan_of(story: Story, owner: Owner) -> Clock | None:
    return min(factions.plans_of(story, owner.id), key=lambda c: c.cause != "aim", default=None)


def set_afoot(turn: AnyTurn, owner: Owner, text: str) -> None:
    """`text` is the aim, then any steps after semicolons. It replaces the owner's old plan."""
    story: Story = turn.world.story
    text, pace = _pace_in(text)
    aim, *steps = (part.strip(" .") for part in text.split(";"))
    if not (aim := re.sub(r"^to ", "", aim, flags=re.IGNORECASE)):
        raise Refusal(_HOW)
    steps = [f"{capital(step)}." for step in steps if step]
    if len(steps) > _MOST_STEPS or len(aim) > _AIM_CHARS or len(text) > limits.LINE_CHARS:
        raise Refusal(f"A plan has at most {_MOST_STEPS} steps, and {_AIM_CHARS} letters of aim.")
    new = plans.drawn_up(story, owner, aim)
    new = replace(new, steps=tuple(steps), size=len(steps) + 1 if steps else new.size)
    if (old := _plan_of(story, owner)) and old.cause == "aim":
        filled = min(old.filled, new.size - 1)
        new = replace(new, id=old.id, filled=filled, met=filled, pace=old.pace)
    turn.emit(ClockSet(replace(new, pace=pace or new.pace)))


def _correct(turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    who, pace = _pace_in(text)
    who, _, word = (who, "", "") if pace else who.rpartition(" ")
    if not (who and (pace or word.lower() in ("off", "foiled") or word[0] in "+-")):
        raise Refusal(_HOW)
    owner = owner_called(story, who)
    if not (clock := _plan_of(story, owner)):
        raise Refusal(f"No plan of {owner.name} is afoot.")
    if pace:
        turn.emit(ClockSet(replace(clock, pace=pace, moved=story.day)))
    elif word.lower() == "off":
        change(turn, changes.Remove(clock.id))
    elif word.lower() == "foiled":
        _foil(turn, owner, clock)
    elif (steps := whole(word, "The change", -_MOST_STEPS, _MOST_STEPS)) < 0:
        standing.set_back(turn, clock, -steps)
    else:
        tick(turn, clock, steps)


def _foil(turn: AnyTurn, owner: Owner, clock: Clock) -> None:
    """The party has struck at it, and the owner knows who did."""
    standing.set_back(turn, clock, 2)
    if isinstance(owner, Faction):
        standing.sway(turn, owner, "worse")
    else:
        change(turn, changes.Attitude(owner.id, "worse"))
