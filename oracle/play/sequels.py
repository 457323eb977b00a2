"""What the next adventure is, and how it follows from the last."""

from dataclasses import replace
from itertools import chain

from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.dice import Stream
from oracle.engine.entities import ESTABLISHED, PARTY, Entity, Fact, Person, Place
from oracle.engine.names import capital
from oracle.engine.story_state import Clock, Quest, Story
from oracle.engine.turn import AnyTurn
from oracle.shipped import read_folder
from oracle.story.adventure.making.casting import KINDS, Casting
from oracle.story.adventure.staging import STAGED
from oracle.story.campaign import dues, whereabouts
from oracle.world import factions, ids
from oracle.world.apply import change
from oracle.world.describe import name_of

_WARM = ("friendly", "devoted")
ACCOUNT_BOOK, WAR_CHEST = "the account book", "the war chest"
WILD = frozenset((
    "barrow", "bunker", "catacombs", "cave", "caves", "crypt", "dungeon", "mine", "pyramid",
    "quarry", "ruin", "ruins", "sewers", "tomb", "wreck",
))  # fmt: skip


def wanted(story: Story) -> dict[str, bool]:
    """Whether each kind of adventure would settle something that presses."""
    is_owing = any(owed.debtor == PARTY and owed.sum for owed in story.promises.values())
    is_plotted = any(clock.cause == "aim" and clock.owner for clock in story.clocks.values())
    is_lost = any(person.is_("missing") for person in story.living)
    return {"mystery": is_lost, "job": is_owing or is_plotted or is_lost}


def plots(story: Story) -> list[Clock]:
    """The plans that a job could be against: any that a lead points to, and then the ripest."""
    aims = (c for c in story.clocks.values() if c.cause == "aim")
    owned = ((clock, dues.able(story, clock.owner)) for clock in aims)
    fair_game = [c for c, owner in owned if owner and owner.attitude not in _WARM]
    named = lead.about if (lead := open_lead(story)) else ()
    return sorted(fair_game, key=lambda clock: (clock.owner not in named, -clock.filled))


def kind_for(story: Story, picks: Stream) -> str:
    """What a lead points to, or one that is wanted. Never the same twice running."""
    others = [kind for kind in KINDS if not story.quest or kind != story.quest.adventure.kind]
    # A town with no ruin or cave near it has no delve, unless the player asks for one.
    if whereabouts.town_of(story) and not undelved(story):
        others = [kind for kind in others if kind != "delve"]
    kinds = (kind for kind in others if open_lead(story, kind))
    pressing = (kind for kind in others if wanted(story).get(kind))
    return next(chain(kinds, pressing), "") or picks.pick(others)


def undelved(story: Story) -> list[Place]:
    """The story's own wild places that no adventure has been set in."""
    own = (p for p in story.known_places if p.has(ESTABLISHED) and not p.has(STAGED))
    return [place for place in own if not WILD.isdisjoint(place.called)]


def _lead_id(quest: Quest, kind: str) -> str:
    return f"lead-{kind}-{ids.slug(quest.adventure.title)}"


def open_lead(story: Story, *kinds: str) -> Fact | None:
    """What the last adventure turned up that points to another, of one of these kinds."""
    keys = (_lead_id(story.quest, kind) for kind in kinds or KINDS) if story.quest else ()
    return next(filter(None, map(story.facts.get, keys)), None)


def leave_a_lead(context: Context, turn: AnyTurn) -> None:
    """A win in the player's own setting turns up the start of the next adventure."""
    story: Story = turn.world.story
    quest = story.quest
    if not (quest and quest.adventure.is_set_in(story.premise)) or open_lead(story):
        return
    picks = turn.picks.branch(f"lead/{quest.adventure.title}")
    kind = kind_for(story, picks)
    lost = [person.id for person in story.living if person.is_("missing")]
    plotters = [clock.owner for clock in plots(story) if kind == "job"]
    subjects = ([p.id for p in undelved(story)] if kind == "delve" else lost or plotters)[:1]
    rows = read_folder("making")["leads"]["missing" if lost and kind != "delve" else kind]
    words = picks.pick(rows["named" if subjects else "found"])
    earlier = (fact.text for key, fact in story.facts.items() if key.startswith("lead-"))
    if any(words.rpartition("}")[2] in text for text in earlier):
        return  # The same paper does not turn up twice, and the next adventure has its own opening.
    text = _filled(story, words, *(story.entities[key] for key in subjects))
    context.passage(turn, text)
    change(turn, changes.Fact(text, _lead_id(quest, kind), tuple(subjects), quiet=True))


def _filled(story: Story, words: str, subject: Entity | None = None) -> str:
    assert story.quest
    beaten, rows = _the_beaten(story) or the_boss(story), read_folder("making")["leads"]
    slots = {"who": name_of(beaten)} if beaten else {}
    slots = {
        key: row.format(**slots) for key, row in rows["beaten" if beaten else "nobody"].items()
    }
    return capital(words.format(subject=name_of(subject) if subject else "", **slots))


def ally(story: Story) -> Person | None:
    """Whoever set the party on its last adventure, if they are still a friend."""
    assert story.quest
    adventure = story.quest.adventure
    keys = (key for key, role in adventure.person.items() if role.at == adventure.start)
    met = filter(None, (story.get(key, Person) for key in keys))
    friends = (p for p in met if factions.is_free(p) and p.attitude != "hostile")
    return next(friends, None) if adventure.kind != "delve" else None


def led_into(story: Story, casting: Casting, picks: Stream) -> Casting:
    """Its opening begins with what the last one left behind."""
    if not ((quest := story.quest) and quest.ending and story.premise):
        return casting
    lead = open_lead(story, casting.kind)
    sought = story.get(lead.about[0], Person) if lead and lead.about else None
    is_for_them = sought and any(one.name == sought.name for one in casting.playing("victim"))
    after = {ACCOUNT_BOOK: "job", WAR_CHEST: "chest"}.get(casting.prize)
    table = "missing" if is_for_them else after if casting.kind == "job" else casting.kind
    if lead and table:
        rows = read_folder("making")["leads"][table]
        proved = {"op": "fact", "text": _filled(story, rows["proved"])}
        lead_in = _filled(story, rows["followed"])
        return replace(casting, lead_in=lead_in, won=(*casting.won, proved))
    cast = [p for key in quest.adventure.person if (p := story.get(key, Person))]
    # An adventure's own people may have been fooled into liking the party.
    own = (p for p in story.living if p.has(ESTABLISHED) and factions.is_free(p))
    friends = [p for p in own if p.attitude in _WARM and p in cast]
    friends = [p for p in friends if all(p.name != one.name for one in casting.people if one.part)]
    is_won = quest.adventure.ending[quest.ending].win
    table = "lost" if not is_won else "friend" if friends else "known"
    words = picks.pick(read_folder("making")["sequels"][table])
    name = name_of(picks.pick(friends)) if friends else ""
    return replace(casting, lead_in=capital(words.format(who=name)))


def the_boss(story: Story) -> Person | None:
    """Whom the last job or delve was against."""
    roles = story.quest.adventure.person.items() if story.quest else ()
    return next((story.get(key, Person) for key, role in roles if "the boss" in role.called), None)


def _the_beaten(story: Story) -> Person | None:
    """Whoever was behind the last adventure, if they are now held, dead or fled."""
    quest = story.quest
    assert quest
    cast = [p for key in quest.adventure.person if (p := story.get(key, Person))]
    guilty = {each.culprit for each in quest.adventure.revelation.values()}
    out = [p for p in cast if not factions.is_free(p) and not p.is_("missing")]
    behind_it = (p for p in out if p.id in guilty or p.strength == "mighty")
    return next(behind_it, None)
