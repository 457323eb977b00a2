"""The foes of a `fight` change: as many as the story says, each as strong as makes a fair band."""

from copy import copy
from dataclasses import replace

from oracle.actions import deeds, going, people
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.amounts import amount
from oracle.engine.entities import STANDING_BACK, Person
from oracle.engine.errors import Refusal
from oracle.engine.names import counted, find, singular
from oracle.engine.ruleset import Danger
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import ways
from oracle.world.apply import change

_UNCOUNTED = {"few": 3, "many": 6, "mighty": 2}


def people_in(story: Story, fight: changes.Fight) -> list[Person]:
    """Those whom it names by id. Raises Refusal if one of them cannot fight the party here."""
    if strange := [key for key in fight.who if not story.is_character(key)]:
        raise Refusal(f"'{strange[0][:60]}' is not one of the party.")
    keys = [key for foe in fight.foes if (key := foe.lower()) in story.entities]
    if strange := [k for k in keys if not story.get(k, Person) or story.is_character(k)]:
        raise Refusal(f"'{strange[0]}' is no person outside the party.")
    named = [story.the(key, Person) for key in dict.fromkeys(keys)]
    return [p if p.present and _facing(story, p) else people.at_hand(story, p.id) for p in named]


def _facing(story: Story, foe: Person) -> str:
    """The character who stands with them, where the party is split."""
    return next((name for name, key in story.party.items() if story.entities[key].at == foe.at), "")


def start(context: Context, turn: AnyTurn, fight: changes.Fight) -> None:
    story: Story = turn.world.story
    kinds = [foe.replace("-", " ") for foe in fight.foes if foe.lower() not in story.entities]
    named = []
    foes_here = people_in(story, fight)
    if foes_here and (who := _facing(story, foes_here[0])):
        going.turn_to(turn, who)
    for person in foes_here:
        people.revise(turn, person.id, attitude="hostile", talking=False, at=story.here)
        if (crowd := amount(person.name)) and crowd.count > 1 and crowd.unit:
            kinds.append(str(crowd))  # "Three bandits" were one record, and are now three foes.
            change(turn, changes.Move(person.id))
        else:
            named.append(person)
    fighters = [c for c in turn.world.up if story.party[c.name] in fight.who]
    if turn.world.fight or not fighters:
        context.ruleset.run(turn, "fight", _sized(context, turn, fight, named, kinds))
        return
    duel = copy(turn)
    duel.world = replace(turn.world, party=fighters)
    foes = _sized(context, duel, fight, named, kinds)
    others = [story.entities[key] for key in story.party.values() if key not in fight.who]
    change(turn, *(changes.Revise(replace(c, states=(*c.states, STANDING_BACK))) for c in others))
    context.ruleset.run(turn, "fight", foes)
    change(turn, *map(changes.Revise, others))


def _sized(
    context: Context, turn: AnyTurn, fight: changes.Fight, named: list[Person], kinds: list[str]
) -> str:
    """The foes as `/fight` reads them."""
    usual, shape = context.tables()["bands"][fight.size]
    danger: Danger = "deadly" if fight.deadly else usual
    if len(named) + len(kinds) <= 1 and not any(kind[:1].isdigit() for kind in kinds):
        alone = [_alone(context, turn, person, fight) for person in named]
        return alone[0] if alone else context.foes(turn, danger, shape, singular("".join(kinds)))
    ranks = dict(_counted(kind, fight.size) for kind in kinds)
    is_a_mob = sum(ranks.values()) > _UNCOUNTED["few"]
    # Among a few, a leader counts as two of them.
    has_a_leader = bool(ranks) and not is_a_mob and any(p.strength == "fair" for p in named)
    weight = len(named) + sum(ranks.values()) + has_a_leader
    stats = _rank(context, turn, danger, weight)
    bestiary = context.ruleset.bestiary(turn.world)

    def written(name: str, count: int) -> str:
        return counted(name, count) + stats * (not find(name, bestiary, prefix=False))

    # Men who were given their numbers in an earlier fight must not outclass their leader.
    like = next((f" (as {name})" for name in ranks if name in turn.world.kinds), "")

    def one(person: Person) -> str:
        if person.strength == "mighty" or person.fights_as:
            return deeds.foes_for(context, turn, person)
        if person.strength == "fair" and is_a_mob and not like:
            return person.name + _rank(context, turn, "easy", 2)  # He is more than one of the mob.
        if has_a_leader and not like and person is next(p for p in named if p.strength == "fair"):
            return person.name + _rank(context, turn, danger, (weight + 1) // 2)
        return person.name + like if like else written(person.name, 1)

    # Blows fall on the first kind first, so those who matter come last.
    groups = [*(written(name, count) for name, count in ranks.items()), *map(one, named)]
    return ", ".join(groups)


def _alone(context: Context, turn: AnyTurn, person: Person, fight: changes.Fight) -> str:
    if fight.deadly and not person.fights_as:
        return context.foes(turn, "deadly", "one", person.name)
    return deeds.foes_for(context, turn, person)


def _counted(kind: str, size: str) -> tuple[str, int]:
    if kind[:1].isdigit() and (told := amount(kind)):
        return singular(told.unit.lower()), told.count
    return singular(kind), 1 if singular(kind) == kind else _UNCOUNTED[size]


def _rank(context: Context, turn: AnyTurn, danger: Danger, count: int) -> str:
    return context.ruleset.strength(ways.with_those_near(turn.world), turn.picks, danger, count)
