"""`/correct`: the player's last word on anyone or anything that the party knows of."""

from dataclasses import replace

from oracle.actions.context import Context
from oracle.engine import changes, words
from oracle.engine.amounts import amount
from oracle.engine.entities import ATTITUDES, AnyEntity, Faction, Person, Promise
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, match, the
from oracle.engine.story_events import Forgot, Seen
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story import lookup
from oracle.world import ledger, plot
from oracle.world.apply import change, with_states

USAGE = "/correct WHAT: KEY=VALUE; ..."
HELP = "Put right a name, states, at, attitude or text, or forget it; or promise N's sum or due"
_OF_AN_ENTITY, _OF_A_PROMISE = (
    ("name", "states", "at", "attitude", "forget"),
    ("sum", "due", "settled"),
)
_A_PROMISE = "promise "


def correct(context: Context, turn: AnyTurn, text: str) -> None:
    typed, _, rest = text.partition(":")
    keyed, has_text, description = rest.partition("text=")
    is_a_promise = typed.lower().startswith(_A_PROMISE)
    given = {"text": description.strip()} if has_text else {}
    for part in filter(str.strip, keyed.split(";")):
        key, _, value = part.partition("=")
        given[match(key.strip(), _OF_A_PROMISE if is_a_promise else _OF_AN_ENTITY, "key")] = (
            value.strip()
        )
    if not given:
        raise Refusal("Say what is wrong, such as: /correct Mara: at=the mill; text=A miller.")
    story: Story = turn.world.story
    if is_a_promise:
        ours = lookup.our_promises(story)
        number = words.whole(typed[len(_A_PROMISE) :].strip(), "The promise", 1, max(len(ours), 1))
        if not ours:
            raise Refusal("There are no promises.")
        _promise(turn, ours[number - 1], given)
    else:
        _entity(turn, lookup.meant(story, typed.strip()), given)


def _entity(turn: AnyTurn, old: AnyEntity, given: dict[str, str]) -> None:
    story: Story = turn.world.story
    if story.is_character(old.id):
        raise Refusal(f"{old.name} is one of the party. /set corrects a character.")
    if "forget" in given:
        return _forget(turn, old)
    if "name" in given or "text" in given:
        change(turn, changes.Set(old.id, name=given.get("name", ""), text=given.get("text", "")))
    if "at" in given:
        where = given["at"]
        to = where and ("here" if where.lower() == "here" else lookup.meant(story, where).id)
        change(turn, changes.Move(old.id, to))
    new = story.entities.get(old.id, old)
    if "states" in given:
        states = [words.short_name(s, "state") for s in words.commas([given["states"].lower()])]
        new = replace(new, states=with_states((), states, ()))
    if "attitude" in given and isinstance(new, Person | Faction):
        new = replace(new, attitude=match(given["attitude"], ATTITUDES, "attitude"))
    if new.id in story.entities:  # A thing that was moved may have joined a pile.
        change(turn, changes.Revise(new, f"Corrected: {capital(new.name)}"))
        turn.emit(Seen((new.id,)))
    return None


def _forget(turn: AnyTurn, mistake: AnyEntity) -> None:
    """It should never have been on record, as when a premise was misread."""
    story: Story = turn.world.story
    owed = (key for p in story.promises.values() for key in (p.debtor, p.creditor))
    bound = {
        story.here,
        *owed,
        *plot.own_ids(story.plot.adventure),
        *(c.owner for c in story.clocks.values()),
    }
    if mistake.id in bound or story.contents.get(mistake.id) or getattr(mistake, "ways", ()):
        raise Refusal(
            f"Too much hangs on {the(mistake.name)} to strike it out. Correct it instead."
        )
    facts = tuple(key for key, fact in story.facts.items() if fact.about == (mistake.id,))
    turn.emit(Forgot(mistake.name, facts, (), (mistake.id,), (mistake.name,)))


def _promise(turn: AnyTurn, old: Promise, given: dict[str, str]) -> None:
    story: Story = turn.world.story
    if "settled" in given:
        ledger.settle(turn, old)
        return
    owed = amount(given["sum"]) if "sum" in given else old.sum
    if given.get("sum") and not (owed and owed.count):
        raise Refusal("Give a sum, such as '20 silver'.")
    day = words.whole(given["due"], "The day", story.day) if given.get("due") else old.due
    due = None if given.get("due") == "" or not day else max(day - story.day, 0)
    text = given.get("text", old.text)
    change(turn, changes.Promise(old.id, old.debtor, old.creditor, text, owed, due))
