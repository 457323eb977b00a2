"""Reading a deed that takes a thing, or puts one away."""

import re
from dataclasses import replace
from typing import cast

from oracle.actions import people as dealing
from oracle.actions.handling import BY_STEALTH
from oracle.engine import changes
from oracle.engine.action import Action, Verb
from oracle.engine.amounts import Sum, amount, pile
from oracle.engine.entities import PARTY, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, is_proper, singular
from oracle.engine.story_state import Story
from oracle.engine.words import short_name
from oracle.interpret import (
    matching,
    referents,
    samples,
    sums,
    things,
)
from oracle.interpret.grammar import Parse
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.interpret.thesaurus import entry
from oracle.interpret.things import Reading
from oracle.world import ids, plot, purse, reach, rules, sorts
from oracle.world.describe import name_of

_ABOUT_ONE = (
    "pocket",
    "belt",
    "boot",
    "sleeve",
    "pack",
    "bag",
    "backpack",
    "pouch",
    "satchel",
    "coat",
)
_UNDERFOOT = ("floor", "ground", "corner", "grass", "dirt", "snow", "mud")
_READING = ("read", "reads", "check", "examine")
_GRASPS = ("take", "grab", "pocket", "pick", "scoop", "collect")
_NOT_TAKEN = ("cover", "aim", "shelter", "refuge", "stock", "care")
"""With no "the" before them."""


def _stealth(parse: Parse) -> str:
    """To lift someone's purse is to steal it."""
    is_anothers = re.match(r"(?:his|her|their|\w+['’]s) ", parse.thing)
    return BY_STEALTH if parse.verb == "steal" or (parse.said == "lift" and is_anothers) else ""


def take(scene: Scene, part: Part, parse: Parse) -> Reading:
    story = scene.story
    if parse.said == "take" and parse.thing.lower() in _NOT_TAKEN:
        return None
    if parse.said == "keep" and not referents.best(parse.thing, reach.around(story)):
        return [part.action("refrain", manner="in passing")] if part.kind == "take" else None
    source = re.match(r" (?:from|out of|off) (.+)", parse.tail)
    giver = referents.character(story, source[1]) if source else None
    box = referents.thing(story, source[1], reach.in_reach(story)) if source else None
    around = [t for t in reach.in_reach(story) if t.at != story.party[part.who]]
    around.sort(key=lambda t: (t.at != (giver or box or story.spot).id, reach.is_carried(story, t)))
    before = []
    if box and reach.is_shut(box):
        before, around = [part.action("open", box.id)], [*reach.inside(story, box.id), *around]
    manner = _stealth(parse)

    def read(phrase: str, count: int) -> Reading:
        if things.ALL.fullmatch(phrase):
            loose = (t for t in around if t.has("portable") and not (t.price or t.has("scenery")))
            holders = (box.id,) if box else (story.here, story.focus)
            lying = [t for t in loose if not reach.bearer(story, t) and t.at in holders]
            return [part.action("take", t.id) for t in lying] or [part.action("search")]
        coins = (t for t in around if purse.is_money(t.name) and t.at == story.here)
        if purse.is_money(phrase) and not (giver or box) and (pile := next(coins, None)):
            return [part.action("take", pile.id, count=min(count, pile.count))]
        thing = referents.thing(story, phrase, around, loosely=True)
        if thing and not _only_holds(story, thing, phrase):
            is_ours = reach.is_carried(story, thing) and not (giver or box)
            if is_ours and parse.thing.lower().startswith("my ") and " out " in f"{part.text} ":
                return None  # To take out one's knife is not to take a friend's.
            if not is_ours or plot.is_authored(story) or not count:
                clues = (
                    referents.clues_about(story, f"{phrase} {thing.name}")
                    if thing.has("scenery")
                    else ()
                )
                if clues and not thing.has("portable"):
                    return [part.action("look", thing.id, clues=clues)]
                is_any = parse.thing.startswith(("a ", "an ")) and not thing.has("portable")
                # A small part of the scenery, or a table to sit at.
                if part.guessed and (is_any or not referents.is_surely(phrase, thing)):
                    return [part.action("attempt" if manner else "do")]
                return [part.action("take", thing.id, count=count, manner=manner, clues=clues)]
        own = referents.thing(story, phrase, list(story.at(story.party[part.who], Thing)))
        if own and (plot.is_authored(story) or not count):
            return (
                None
                if parse.said != "take" and part.kind != "take"
                else [part.action("take", own.id)]
            )
        return _take_the_unwritten(scene, part, parse, phrase, count, around)

    actions = things.for_each(scene, parse.thing, read)
    if actions and plot.is_authored(story) and samples.has_phrase(part.text, _READING):
        taken = (story.the(a.target, Thing) for a in actions if a.verb == "take" and not a.given)
        actions += [part.action("look", t.id) for t in taken if plot.clues_at(story, t.origin)]
    return actions and [*before, *actions]


def _only_holds(story: Story, thing: Thing, phrase: str) -> bool:
    """The keys are not the key rack."""
    noun = singular(matching.head(phrase))
    is_its_first_word = noun in thing.name.split()[:-1] and noun != matching.head(thing.name)
    return is_its_first_word and not (thing.has("portable") or plot.is_authored(story))


def _take_the_unwritten(
    scene: Scene, part: Part, parse: Parse, phrase: str, count: int, around: list[Thing]
) -> Reading:
    story = scene.story
    is_someone = referents.best(
        phrase, [*referents.people_like(story, phrase), *reach.characters_here(story)]
    )
    if not is_someone and (is_proper(phrase) or phrase.casefold() in ("him", "her")):
        is_someone = referents.person(story, phrase)
    if is_someone and parse.said != "grab" and re.search(r"['’]s \w", phrase):
        is_someone = None  # To take Faro's statement is not to take hold of Faro.
    if is_someone or matching.sort_of(phrase) == "person" or phrase.casefold() in ("him", "her"):
        if not is_someone:
            return [part.action("attempt")]
        if story.is_character(is_someone.id) or parse.tail.startswith((" to ", " back", " into ")):
            return None
        if parse.said not in ("grab", "snatch") and parse.tail:
            return None
        held = dealing.at_hand(story, is_someone.id)
        here = () if held.at else (changes.Move(held.id, "here"),)
        label = f"{part.who} has hold of {name_of(held)}"
        return [part.action("attempt", held.id, given=here, label=label)]
    if is_proper(phrase) and not referents.elsewhere(story, phrase) and not entry(phrase.lower()):
        # A bare name is more likely someone's than something's.
        return [part.action("attempt")] if len(phrase.split()) == 1 else None
    is_money = purse.is_money(phrase) or purse.counter_for(story, phrase)
    if not (
        things.is_tangible(phrase)
        or is_money
        or (part.kind == "take" and not (part.rivals and entry(matching.head(phrase))))
    ):
        return None
    is_a_notion = phrase == parse.thing == bare(phrase) == singular(phrase) and not is_money
    is_no_thing = entry(matching.head(phrase)) and matching.sort_of(phrase) != "thing"
    is_a_notion &= bool(is_no_thing) or samples.has_phrase(part.text, (f"claim {phrase}",))
    if part.kind in ("go", "rest") or (part.guessed and is_a_notion):  # "I claim sanctuary."
        return None
    if plot.is_authored(story) and referents.best(phrase, reach.hidden_at(story, story.here)):
        return [part.action("search")]
    if plot.is_authored(story) or phrase.casefold() in referents.IT:
        if clues := referents.clues_about(story, phrase):
            return [part.action("look", clues=clues)]
        loose = [t for t in around if t.has("portable") and not reach.is_carried(story, t)]
        if near := referents.near_thing(story, phrase, loose):
            reading = (f"take {name_of(near)}", [part.action("take", near.id)])
            raise Doubt(f"There is no {bare(phrase)[:60]} here. Did you mean to:", [reading])
        raise referents.no_such_thing(story, phrase, carried=False)
    if (rolled := amount(phrase)) and rolled.dice and purse.is_money(rolled.unit):
        return [part.action("receive", sum=rolled)]
    if is_money and count:
        return [part.action("receive", sum=Sum(count, phrase))]
    if purse.is_money(phrase) and phrase.casefold() in story.counters:
        raise Refusal(f"Say how much {phrase}.")
    if not count and referents.left_behind(story, parse.thing):
        raise referents.no_such_thing(story, phrase, carried=False)
    # A thing comes from nowhere only if the network reads a taking too: not "I take cover".
    is_pointed_at = (
        parse.thing.lower().startswith(("the ", "his ", "her ")) and parse.said in _GRASPS
    )
    if part.kind != "take" and parse.verb != "steal" and not is_pointed_at:
        return None
    if parse.thing.lower().startswith("my "):
        if not things.would_be_listed(story, part, phrase):
            return None
        raise referents.no_such_thing(story, phrase, carried=True)
    owner = re.match(r"(?:the )?(\w+)['’]s (.+)|(?:his|her) (.+)", phrase)
    if not could_be_new((owner and owner[3]) or phrase):
        return None
    source = (
        owner[1] or "him"
        if owner
        else next(iter(re.findall(r"^ (?:from|off) (.+)", parse.tail)), "")
    )
    keeper = referents.person(story, source) if source else None
    keeper = dealing.at_hand(story, keeper.id) if keeper and keeper.present else keeper
    name = short_name(bare((owner[2] or owner[3]) if owner and keeper else phrase), "item")
    name = singular(name) if count > 1 else name
    key = ids.fresh(story, name)
    given = changes.Add(key, "thing", name, keeper.id if keeper else "here", count=count or 1)
    if parse.verb == "steal" and not keeper:
        return [
            part.action(
                "attempt",
                effects=(changes.Equip(part.who, (pile(name, count or 1),)),),
                label=f"you get the {name}",
            )
        ]
    manner = _stealth(parse)
    return [part.action("take", key, given=(given,), manner=manner, label=f"taking the {name}")]


def put(scene: Scene, part: Part, parse: Parse) -> Reading:
    story, noun = scene.story, singular(matching.head(parse.other))
    total, payee = sums.money_in(story, parse.thing), referents.in_hand(story)
    if total and payee and parse.placing == "on" and not scene.world.fight:
        return [part.action("pay", payee.id, sum=total)]
    if total and (cache := _cache(scene, part, parse, total)):
        return cache
    found = things.fixture(scene, parse.other)
    if not found and noun.endswith(_ABOUT_ONE) and things.OURS.match(parse.other):
        is_had = referents.thing(story, parse.thing, reach.in_hand(story))
        verb = "steal" if referents.thing(story, parse.thing, reach.wares(story)) else "take"
        return None if is_had else take(scene, part, parse._replace(verb=verb, other=""))
    if noun in _UNDERFOOT:
        return things.drop(scene, part, parse)
    if not found:
        if things.is_tangible(parse.other) and "container" in sorts.traits_of(parse.other):
            raise referents.no_such_thing(story, parse.other, carried=False)
        return None
    holder, given = found
    if scene.world.fight and not reach.is_carried(story, holder):
        return None

    def read(phrase: str, count: int) -> Reading:
        def make(thing: Thing) -> Action:
            if parse.said in ("throw", "toss") and not holder.has("container"):
                return part.action("do", effects=(changes.Move(thing.id, holder.id, count),))
            verb = cast(Verb, parse.verb)
            return part.action(verb, thing.id, holder.id, count=count, manner=parse.placing)

        loose = [
            thing for thing in reach.around(story) if thing.has("portable") and thing != holder
        ]
        is_held = referents.thing(story, phrase, reach.in_hand(story))
        if not is_held and (lying := referents.thing(story, phrase, loose)):
            return [make(lying)]
        return things.with_held(scene, part, phrase, make)

    return things.bringing_in(given, lambda: things.for_each(scene, parse.thing, read))


def _cache(scene: Scene, part: Part, parse: Parse, total: Sum) -> Reading:
    """Money that is put somewhere leaves the purse, and lies there to be taken up again."""
    story = scene.story
    if scene.world.fight or total.dice or not purse.counter_for(story, total.unit):
        return None
    if things.OURS.match(parse.other) or referents.best(parse.other, reach.in_hand(story)):
        return [part.action("do", manner="in passing")]
    rules.check_funds(story, total)
    holder, given = things.fixture(scene, parse.other, "container") or (None, ())
    at = holder.id if holder and holder.has("container") else story.here
    coins = replace(purse.as_coins(total, at), id=ids.fresh(story, f"{total.unit} piece"))
    put_by = (changes.Pay(PARTY, "", total), changes.Bring((coins,), known=True))
    return [part.action("do", given=given, effects=put_by)]
