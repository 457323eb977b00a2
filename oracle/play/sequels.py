"""What the next adventure is, and how it follows from the last."""

from dataclasses import replace

from oracle.engine.dice import Stream
from oracle.engine.entities import ESTABLISHED, PARTY, Person
from oracle.engine.names import capital
from oracle.engine.story_state import Quest, Story
from oracle.shipped import read_folder
from oracle.story.adventure.making.casting import KINDS, Casting
from oracle.world import factions
from oracle.world.describe import name_of


def wanted(story: Story) -> dict[str, bool]:
    """Whether each kind of adventure would settle something that presses."""
    is_owing = any(owed.debtor == PARTY and owed.sum for owed in story.promises.values())
    is_plotted = any(clock.cause == "aim" and clock.owner for clock in story.clocks.values())
    return {
        "mystery": any(person.is_("missing") for person in story.living),
        "job": is_owing or is_plotted,
    }


def kind_for(story: Story, picks: Stream) -> str:
    """One that is wanted, and never the same twice running."""
    others = [kind for kind in KINDS if not story.quest or kind != story.quest.adventure.kind]
    return next((kind for kind in others if wanted(story).get(kind)), "") or picks.pick(others)


def led_into(story: Story, casting: Casting, picks: Stream) -> Casting:
    """Its opening begins with what the last one left behind."""
    if not ((quest := story.quest) and quest.ending and story.premise):
        return casting
    cast = [p for key in quest.adventure.person if (p := story.get(key, Person))]
    beaten = _the_beaten(quest, cast)
    villain = next((one.name for one in casting.playing("villain") if one.name), "")
    # An adventure's own people may have been fooled into liking the party.
    own = (p for p in story.living if p.has(ESTABLISHED) and factions.is_free(p))
    friends = [p for p in own if p.attitude in ("friendly", "devoted") and p in cast]
    friends = [p for p in friends if all(p.name != one.name for one in casting.people if one.part)]
    if not quest.adventure.ending[quest.ending].win:
        table, who = "lost", None
    elif beaten and casting.kind == "delve":
        table, who = "delve", beaten
    elif beaten and casting.kind == "job":
        table, who = "backer" if villain else "papers", beaten
    else:
        table, who = ("friend", picks.pick(friends)) if friends else ("known", None)
    words = picks.pick(read_folder("making")["sequels"][table])
    name = name_of(who) if who else ""
    return replace(casting, lead_in=capital(words.format(who=name, villain=villain)))


def _the_beaten(quest: Quest, cast: list[Person]) -> Person | None:
    """Whoever was behind it, if they are now held, dead or fled."""
    guilty = {each.culprit for each in quest.adventure.revelation.values()}
    out = [p for p in cast if not factions.is_free(p) and not p.is_("missing")]
    behind_it = (p for p in out if p.id in guilty or p.strength == "mighty")
    return next(behind_it, None)
