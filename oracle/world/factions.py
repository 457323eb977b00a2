"""Who is on whose side, and what each is working toward."""

from oracle.engine.entities import Faction, Person
from oracle.engine.names import bare, listed
from oracle.engine.story_state import Clock, Story


def known(story: Story) -> list[Faction]:
    """Those that the party knows of, and that still stand."""
    return [each for each in story.known_factions if not each.is_("gone")]


def is_of(person: Person, faction: Faction) -> bool:
    """A model or an author says so in a tie, such as "leads the Wardens"."""
    if person.serves:
        return person.serves == faction.id
    ties = (
        tie for tie in person.ties if tie.startswith(("works for", "leads", "member", "one of"))
    )
    return any(tie.endswith(bare(faction.name)) for tie in ties)


def side_of(story: Story, person: Person) -> Faction | None:
    if not (person.serves or person.ties):
        return None
    return next((faction for faction in known(story) if is_of(person, faction)), None)


def members(story: Story, faction: Faction) -> list[Person]:
    return [person for person in story.living if is_of(person, faction)]


def plans_of(story: Story, owner: str) -> list[Clock]:
    return [clock for clock in story.clocks.values() if clock.owner == owner]


def is_free(person: Person) -> bool:
    """They are able to go about their own business."""
    return person.present and not person.is_("missing", "hidden", "captive", "unconscious")


def card(story: Story, faction: Faction) -> str:
    people = listed(person.name for person in members(story, faction))
    parts = (faction.attitude, faction.want and f"wants {faction.want}", people and f"has {people}")
    return f"{faction.name}: {'; '.join(filter(None, parts))}"
