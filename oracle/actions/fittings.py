"""The actions that change a thing's state. Each is a row: what it needs, and what it does."""

from dataclasses import replace

from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.changes import Change, Outcome
from oracle.engine.entities import FASTENED, PARTY, Entity, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.story_events import Attended
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, plot, reach, ways
from oracle.world.apply import change
from oracle.world.describe import name_of


@record
class Rule:
    does: str
    """As in "Dunna closes the chest", with {} for the thing."""
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """It must have one of these traits."""
    not_if: tuple[str, ...] = ()
    """States that rule it out."""
    done_if: tuple[str, ...] = ()
    """States in which it is done already."""
    in_hand: bool = False
    risky: bool = False
    """It takes a roll, unless the thing is the party's own."""


_SHUTS = ("door", "container")
RULES = {
    "open": Rule("opens {}", ("open",), needs=_SHUTS, not_if=("broken", "burnt"),
        done_if=("open",)),
    "close": Rule("closes {}", ("closed",), needs=_SHUTS, not_if=("broken", "burnt"),
        done_if=("closed",)),
    "lock": Rule("locks {}", ("locked",), needs=_SHUTS, not_if=("broken", "burnt"),
        done_if=("locked",)),
    "unlock": Rule("unlocks {}", ("unlocked",), ("barred",), _SHUTS, done_if=("open", "unlocked")),
    "light": Rule("lights {}", ("lit",), needs=("light",), not_if=("broken", "burnt"),
        done_if=("lit",)),
    "put out": Rule("puts {} out", ("unlit",), needs=("light",), done_if=("unlit",)),
    "wear": Rule("puts on {}", ("worn",), done_if=("worn",), in_hand=True),
    "take off": Rule("takes off {}", drop=("worn",), needs=("worn",), in_hand=True),
    "hide": Rule("hides {}", ("hidden",), needs=("portable",), done_if=("hidden",)),
    "burn": Rule("sets fire to {}", ("burning",), done_if=("burning", "burnt"), risky=True),
    "break": Rule("breaks {}", ("broken",), done_if=("broken", "burnt"), risky=True),
    "overturn": Rule("overturns {}", ("overturned",), done_if=("overturned",), risky=True),
}  # fmt: skip


def why_not(story: Story, verb: str, thing: Entity, code: bool = False) -> str:
    """The check. With `code`, the player has given the thing's own."""
    rule, name = RULES[verb], name_of(thing)
    if verb == "put out" and thing.is_("burning"):
        return ""
    if state := next((state for state in rule.done_if if thing.is_(state)), None):
        return describe.is_now(thing, f"{state} already")
    if state := next((state for state in rule.not_if if thing.is_(state)), None):
        return describe.is_now(thing, state)
    is_fit = not rule.needs or thing.has(*rule.needs) or thing.is_(*rule.drop)
    if not is_fit or (verb == "burn" and thing.has("proof")):
        return f"{capital(name)} is not something that one can {verb}."
    if not isinstance(thing, Thing):
        return "" if rule.risky else f"Say which part of {name}."
    owner = reach.bearer(story, thing)
    if owner and not story.is_character(owner.id) and not rule.risky:
        return f"{capital(name_of(owner))} has {name}."
    if rule.in_hand and not (owner or thing.has("portable")):
        return f"Nobody is carrying {name}."
    if thing.price and (rule.in_hand or verb == "hide"):
        return f"{capital(name)} costs {thing.price}. /buy {thing.name}"
    return "" if code else _why_not_the_lock(story, verb, thing)


def _why_not_the_lock(story: Story, verb: str, thing: Thing) -> str:
    if verb in ("open", "unlock") and thing.is_(*FASTENED) and not ways.has_key(story, thing):
        state = next(state for state in FASTENED if thing.is_(state))
        return f"{describe.is_now(thing, state)} Find what opens it, or say how you force it."
    # Where nothing is on record, a player who unlocks a thing knows that it was locked.
    if verb == "unlock" and not thing.is_(*FASTENED) and plot.is_authored(story):
        return describe.is_now(thing, "not locked")
    if verb == "lock" and thing.key and not ways.has_key(story, thing):
        return f"Nobody here has the key to {name_of(thing)}."
    return ""


def effects(story: Story, action: Action) -> tuple[Change, ...]:
    """The carrying out."""
    thing, rule = story.entities[action.target], RULES[action.verb]
    if action.verb == "put out" and thing.is_("burning"):
        return (changes.Set(thing.id, add=("scorched",), drop=("burning",)),)
    is_small = isinstance(thing, Thing) and thing.has("portable")
    if is_small and (action.verb == "burn" or (action.verb == "break" and thing.has("fragile"))):
        return (changes.Remove(thing.id, action.count, f"{action.verb}s"),)
    made: list[Change] = []
    if action.verb == "lock" and isinstance(thing, Thing) and not thing.key:
        made.append(changes.Revise(replace(thing, key=action.tool or PARTY)))
    if action.verb == "wear" and thing.at != story.party[action.who]:
        made.append(changes.Move(thing.id, story.party[action.who]))
    if action.verb == "hide" and action.other:
        made.append(changes.Move(thing.id, action.other))
    return (*made, changes.Set(thing.id, rule.add, rule.drop))


def perform(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    story: Story = turn.world.story
    thing, rule = story.entities[action.target], RULES[action.verb]
    if reason := why_not(story, action.verb, thing, code=action.manner == "by its code"):
        raise Refusal(reason)
    if isinstance(thing, Thing):
        turn.emit(Attended(thing.id))
    made = effects(story, action)
    is_a_blaze = action.verb == "put out" and thing.is_("burning")
    if rule.risky:
        context.warn_of(turn, made)
    if is_a_blaze or (rule.risky and (turn.world.fight or not _is_a_trifle(story, thing))):
        state = "no longer burning" if is_a_blaze else rule.add[0]
        means = describe.is_now(thing, state).rstrip(".")
        success = Outcome(means if means[:4] != "The " else f"the {means[4:]}", made)
        quote = action.quote or f"I {action.verb} {name_of(thing)}"
        return context.roll(turn, Risk(action.who, quote, success, uncertain=True))
    if rule.risky:
        context.confirm(action, f"{action.verb}ing {name_of(thing)}", f"{action.verb} it")
    context.passage(
        turn, f"{action.who} {rule.does.format(name_of(thing))}{_where(story, action)}."
    )
    change(turn, *made)
    if action.verb == "open":
        turn.then(Action("look", action.who, thing.id, manner="inside"))
    return None


def _is_a_trifle(story: Story, thing: Entity) -> bool:
    """Nobody rolls to burn a letter or smash a bottle that is theirs for the taking."""
    owner = reach.bearer(story, thing)
    is_free = story.is_character(owner.id) if owner else not getattr(thing, "price", None)
    return not isinstance(thing, Place) and thing.has("portable") and is_free


def _where(story: Story, action: Action) -> str:
    if not (action.verb == "hide" and action.other):
        return ""
    return f" {action.manner or 'in'} {name_of(story.entities[action.other])}"


def burn_out(turn: AnyTurn) -> None:
    """By the next day a fire has burnt itself out, with whatever in it would burn."""
    story: Story = turn.world.story
    needed = plot.own_ids(story.plot.adventure)
    for burning in [story.entities[key] for key in story.burning]:
        change(turn, changes.Set(burning.id, add=("burnt",)))
        for thing in list(story.at(burning.id, Thing)):
            if thing.has("burns") and thing.id not in needed:
                change(turn, changes.Set(thing.id, add=("burnt",)))
