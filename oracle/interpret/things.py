"""Reading what is done with things: taking, giving, opening, burning and the rest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from oracle.actions import fittings, sketches
from oracle.actions import people as dealing
from oracle.actions.handling import BY_STEALTH
from oracle.engine import changes, limits
from oracle.engine.action import Action, Verb
from oracle.engine.amounts import Sum, amount, pile
from oracle.engine.entities import FASTENED, PARTY, Entity, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, is_proper, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.words import short_name
from oracle.interpret import (
    bars,
    codes,
    hearers,
    matching,
    people,
    referents,
    samples,
    sums,
    trade,
    waiting,
    wants,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.interpret.thesaurus import entry
from oracle.world import ids, plot, purse, reach, rules, sorts
from oracle.world.describe import name_of
from oracle.world.sorts import states_in

Reading = list[Action] | None
"""None if the words are not this action after all."""
_ALL = lazy_regex(
    r"(?:everything|all|it all|the loot|loot|the lot|them all"
    r"|what (?:i|we) find|whatever.*|anything.*)\b",
    re.IGNORECASE,
)
_OURS = lazy_regex(r"(?:my|our|his|her|their)\b", re.IGNORECASE)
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
_READING = ("read", "reads", "check", "examine")
_UNDERFOOT = ("floor", "ground", "corner", "grass", "dirt", "snow", "mud")
_GRASPS = ("take", "grab", "pocket", "pick", "scoop", "collect")
_PORTIONS = ("swig", "sip", "gulp", "mouthful", "bite", "taste")
_NOT_TAKEN = ("cover", "aim", "shelter", "refuge", "stock", "care")
"""With no "the" before them."""
_TAKES = {"eat": "eats", "drink": "drinks", "use": "uses up"}


def listed_in(story: Story, phrase: str) -> list[str]:
    """ "The rope and the lantern" is two things, unless it is the name of one."""
    whole = referents.best(phrase, reach.in_reach(story), 0.99) or amount(phrase)
    parts = re.split(r",? and |, ", phrase)
    is_a_number = (found := amount(phrase)) and " and " not in found.unit and "," not in found.unit
    return [phrase] if is_a_number or isinstance(whole, Thing) else [part for part in parts if part]


def _ours_first(story: Story, who: str) -> list[Thing]:
    return sorted(reach.in_hand(story), key=lambda thing: thing.at != story.party.get(who))


def _each(scene: Scene, phrase: str, read: Callable[[str, int], Reading]) -> Reading:
    readings = [read(*referents.counted(each)) for each in listed_in(scene.story, phrase)]
    if not readings or None in readings:
        return None
    return [action for reading in readings for action in reading or ()]


def _is_tangible(phrase: str) -> bool:
    """ "The subject" and "a look" are not things to be dropped or taken."""
    noun = matching.head(phrase)
    is_sorted = sorts.traits_of(noun) != ("portable",)
    return phrase.casefold() in referents.IT or is_sorted or matching.sort_of(phrase) == "thing"


def _opens_with_someone(story: Story, phrase: str) -> bool:
    """ "Annis tied up" and "Wick a swig" are no things."""
    first = phrase.partition(" ")[0]
    here = (*reach.people_at(story, story.here), *reach.characters_here(story))
    return any(is_proper(person.name) and first in person.name.split() for person in here)


def _would_be_listed(story: Story, part: Part, phrase: str) -> bool:
    """A sheet lists gear, and not a coat or a cigarette, so only gear is known to be lacking."""
    if not part.guessed or referents.elsewhere(story, phrase):
        return True
    return phrase.casefold() in referents.IT or has_cue(matching.head(phrase), "gear")


def _held(scene: Scene, part: Part, phrase: str, make: Callable[[Thing], Action]) -> Reading:
    """An action on something that must be carried."""
    story, gear = scene.story, _ours_first(scene.story, part.who)
    if thing := referents.thing(story, phrase, gear):
        return [make(thing)]
    if _opens_with_someone(story, phrase):
        return None
    if near := referents.near_thing(story, phrase, gear):
        action = make(near)
        label = f"{action.verb} {name_of(near)}"
        raise Doubt(f"Nobody has the {bare(phrase)[:60]}. Did you mean to:", [(label, [action])])
    if part.guessed and not (could_be_new(_OURS.sub("", phrase)) or matching.is_pronoun(phrase)):
        return None  # It is no thing's name, so the words were misread.
    is_definite = phrase.startswith("the ") or part.kind == "sell"
    if not (is_definite or _would_be_listed(story, part, phrase)):
        return None  # One drops anchor, or offers one's hand.
    is_meant = _is_tangible(phrase) or part.kind in ("drop", "give", "sell") or not part.guessed
    if is_meant or referents.elsewhere(story, phrase):
        raise referents.no_such_thing(story, phrase, carried=True)
    return None


def _counter(scene: Scene, part: Part, phrase: str, count: int, to: str = "") -> Reading:
    """What the party only counts comes off its counter."""
    story = scene.story
    if referents.best(phrase, reach.in_hand(story)) or phrase.casefold() in referents.IT:
        return None
    is_money = purse.is_money(phrase)
    if (rolled := amount(phrase)) and rolled.dice and purse.is_money(rolled.unit):
        return [part.action("receive", sum=rolled)]
    if is_money and count:
        return [part.action("pay", to, sum=Sum(count, phrase))]
    if not is_money and (name := purse.counter_for(story, phrase)):
        return [part.action("pay", to, sum=Sum(count or 1, name), manner="from stores")]
    return None


def drop(scene: Scene, part: Part, parse: Parse) -> Reading:
    def read(phrase: str, count: int) -> Reading:
        if _ALL.fullmatch(phrase):
            own = scene.story.at(scene.story.party[part.who], Thing)
            return [part.action("drop", thing.id) for thing in own]
        if parse.said == "leave" and _opens_with_someone(scene.story, phrase):
            return [part.action("do", manner="in passing")]
        return _counter(scene, part, phrase, count) or _held(
            scene, part, phrase, lambda thing: part.action("drop", thing.id, count=count)
        )

    return _each(scene, parse.thing, read)


def give(scene: Scene, part: Part, parse: Parse) -> Reading:
    story = scene.story
    ally = referents.character(story, parse.other)
    is_a_thing = matching.sort_of(parse.other) == "thing" and parse.other.islower()
    is_a_thing = is_a_thing and not referents.best(parse.other, reach.audience(story))
    if is_a_thing or parse.other.lower() in ("a", "an", "the", "some", "my", "our"):
        return None  # It is part of what is handed or tossed, and nobody gets it.
    if not parse.other and not reach.company(story) and len(story.party) == 2:
        ally = next(story.the(key, Person) for name, key in story.party.items() if name != part.who)
    if scene.world.fight and not ally:
        return None
    is_known = bool(parse.other and referents.person(story, parse.other))
    receiver, given = (
        (ally, ()) if ally else hearers.addressee(scene, part, parse.other, sure=is_known)
    )
    if not receiver:
        if parse.other and matching.sort_of(parse.other) not in ("person", ""):
            return None
        whom = parse.other or part.whom or " ".join(parse.thing.split()[:2])
        if part.kind != "give" or referents.is_an_extra(story, whom):
            return None
        raise Refusal("Say who gets it: /give ITEM to WHO.")
    if everything := sums.all_of_it(story, parse.thing):
        return [part.action("pay", receiver.id, sum=everything, given=given)]
    if re.match(r" for \w", parse.tail) and sums.money_in(story, parse.thing):
        return trade.pay(scene, part, parse._replace(thing=f"{parse.other} {parse.thing}"))

    def make(thing: Thing, count: int) -> Action:
        manner = "as wanted" if wants.is_pleased_by(story, receiver, thing) else ""
        return part.action("give", thing.id, receiver.id, count=count, manner=manner)

    def read(phrase: str, count: int) -> Reading:
        if phrase.lower() in _PORTIONS and not referents.best(phrase, reach.in_hand(story)):
            return [part.action("do", manner="in passing")]
        return _counter(scene, part, phrase, count, receiver.id) or _held(
            scene, part, phrase, lambda thing: make(thing, count)
        )

    return _bringing_in(given, lambda: _each(scene, parse.thing, read))


def _bringing_in(given: tuple[changes.Change, ...], read: Callable[[], Reading]) -> Reading:
    """What the words take for granted goes with the first action, even one only offered."""
    try:
        actions = read()
    except Doubt as doubt:
        offered = [(label, [replace(each[0], given=given)]) for label, each in doubt.readings]
        raise Doubt(doubt.question, offered) from None
    return actions and [replace(actions[0], given=given), *actions[1:]]


def fixture(
    scene: Scene, phrase: str, *traits: str
) -> tuple[Thing, tuple[changes.Change, ...]] | None:
    """A thing in reach. Where no author has written, "the door" is there because it is named."""
    story = scene.story
    near = reach.in_reach(story)
    near = _own_first(story, near) if _OURS.match(phrase) else near
    fitting = [thing for thing in near if thing.has(*traits)]
    if found := referents.thing(story, phrase, fitting):
        return found, ()
    last = story.get(story.focus, Thing) if phrase.casefold() in referents.IT else None
    if holder := next((thing for thing in fitting if last and last.at == thing.id), None):
        return holder, ()  # "I put it in the safe, and shut it."
    if found := referents.thing(story, phrase, near, loosely=not _OURS.match(phrase)):
        return found, ()
    name, states = states_in(bare(phrase))
    is_a_box = "container" in traits and "container" in sorts.traits_of(name)
    is_a_box = is_a_box and phrase.startswith("the ") and not referents.elsewhere(story, phrase)
    is_fixed = (is_a_box or "portable" not in sorts.traits_of(name)) and len(
        name
    ) <= limits.NAME_CHARS
    is_fit = not traits or not set(traits).isdisjoint(sorts.traits_of(name))
    is_written = plot.is_authored(story) or (
        story.spot.has("authored") and referents.elsewhere(story, phrase)
    )
    if is_written or not (is_fixed and is_fit) or _OURS.match(phrase):
        return None
    add = sketches.scenery(story, name, story.here, states)
    return Thing(add.id, name, story.here, traits=add.traits, states=states), (add,)


def _own_first(story: Story, things: Sequence[Thing]) -> list[Thing]:
    return sorted(things, key=lambda thing: not reach.is_carried(story, thing))


def put(scene: Scene, part: Part, parse: Parse) -> Reading:
    story, noun = scene.story, singular(matching.head(parse.other))
    total, payee = sums.money_in(story, parse.thing), referents.in_hand(story)
    if total and payee and parse.placing == "on" and not scene.world.fight:
        return [part.action("pay", payee.id, sum=total)]
    if total and (cache := _cache(scene, part, parse, total)):
        return cache
    found = fixture(scene, parse.other)
    if not found and noun.endswith(_ABOUT_ONE) and _OURS.match(parse.other):
        is_had = referents.thing(story, parse.thing, reach.in_hand(story))
        verb = "steal" if referents.thing(story, parse.thing, reach.wares(story)) else "take"
        return None if is_had else take(scene, part, parse._replace(verb=verb, other=""))
    if noun in _UNDERFOOT:
        return drop(scene, part, parse)
    if not found:
        if _is_tangible(parse.other) and "container" in sorts.traits_of(parse.other):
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
        return _held(scene, part, phrase, make)

    return _bringing_in(given, lambda: _each(scene, parse.thing, read))


def _cache(scene: Scene, part: Part, parse: Parse, total: Sum) -> Reading:
    """Money that is put somewhere leaves the purse, and lies there to be taken up again."""
    story = scene.story
    if scene.world.fight or total.dice or not purse.counter_for(story, total.unit):
        return None
    if _OURS.match(parse.other) or referents.best(parse.other, reach.in_hand(story)):
        return [part.action("do", manner="in passing")]
    rules.check_funds(story, total)
    holder, given = fixture(scene, parse.other, "container") or (None, ())
    at = holder.id if holder and holder.has("container") else story.here
    coins = replace(purse.as_coins(total, at), id=ids.fresh(story, f"{total.unit} piece"))
    put_by = (changes.Pay(PARTY, "", total), changes.Bring((coins,), known=True))
    return [part.action("do", given=given, effects=put_by)]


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
        if _ALL.fullmatch(phrase):
            loose = (t for t in around if t.has("portable") and not (t.price or t.has("scenery")))
            holders = (box.id,) if box else (story.here, story.focus)
            lying = [t for t in loose if not reach.bearer(story, t) and t.at in holders]
            return [part.action("take", t.id) for t in lying] or [part.action("search")]
        coins = (t for t in around if purse.is_money(t.name) and t.at == story.here)
        if purse.is_money(phrase) and not (giver or box) and (pile := next(coins, None)):
            return [part.action("take", pile.id, count=min(count, pile.count))]
        if thing := referents.thing(story, phrase, around, loosely=True):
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

    actions = _each(scene, parse.thing, read)
    if actions and plot.is_authored(story) and samples.has_phrase(part.text, _READING):
        taken = (story.the(a.target, Thing) for a in actions if a.verb == "take" and not a.given)
        actions += [part.action("look", t.id) for t in taken if plot.clues_at(story, t.origin)]
    return actions and [*before, *actions]


def _take_the_unwritten(
    scene: Scene, part: Part, parse: Parse, phrase: str, count: int, around: list[Thing]
) -> Reading:
    story = scene.story
    is_someone = referents.best(
        phrase, [*referents.people_like(story, phrase), *reach.characters_here(story)]
    )
    if not is_someone and (is_proper(phrase) or phrase.casefold() in ("him", "her")):
        is_someone = referents.person(story, phrase)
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
        _is_tangible(phrase)
        or is_money
        or (part.kind == "take" and not (part.rivals and entry(matching.head(phrase))))
    ):
        return None
    if part.kind in ("go", "rest"):
        return None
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
        if not _would_be_listed(story, part, phrase):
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


def consume(scene: Scene, part: Part, parse: Parse) -> Reading:
    story = scene.story
    patient = referents.character(story, part.whom)
    does = _TAKES.get(parse.said) or (
        "eats" if parse.said in ("devour", "munch", "chew", "nibble") else "drinks"
    )

    def read(phrase: str, count: int) -> Reading:
        def make(thing: Thing) -> Action:
            return part.action(
                "consume", thing.id, patient.id if patient else "", count=count, manner=does
            )

        if thing := referents.thing(story, phrase, _own_first(story, reach.in_reach(story))):
            is_used_up = thing.has("food", "heals", "spent") and not (
                parse.said == "use" and thing.has("light")
            )
            return [make(thing)] if is_used_up else None
        if stores := _counter(scene, part, phrase, count):
            return stores
        return (
            _held(scene, part, phrase, make)
            if "heals" in sorts.traits_of(phrase) or _OURS.match(phrase)
            else None
        )

    return _each(scene, parse.thing, read)


def throw(scene: Scene, part: Part, parse: Parse) -> Reading:
    """What is thrown is gone from the hand, whether or not it hits."""
    phrase, count = referents.counted(parse.thing)
    if not (thing := referents.thing(scene.story, phrase, _ours_first(scene.story, part.who))):
        return None
    if thing.has("fragile"):
        return [part.action("attempt", spent=(changes.Remove(thing.id, count or 1, "breaks"),))]
    return (
        None
        if scene.world.fight
        else [part.action("attempt", spent=(changes.Move(thing.id, "here", count or 1),))]
    )


def fit_out(scene: Scene, part: Part, parse: Parse) -> Reading:
    """The actions that change a thing's state."""
    story, verb = scene.story, parse.verb
    if verb == "hide" and parse.other:
        return put(scene, part, parse)
    if verb in ("open", "unlock", "force", "break") and (
        through := bars.at_a_bar(scene, part, parse)
    ):
        return through
    if (
        verb in ("burn", "put out")
        and story.place
        and referents.fit(parse.thing, story.spot) >= 0.85
    ):
        return [part.action(cast(Verb, verb), story.here)]
    if verb == "burn" and matching.head(parse.thing) in ("place", "building", "room"):
        return [part.action("burn", story.here)]
    if verb == "put out" and matching.head(parse.thing) in ("fire", "flames", "blaze"):
        ablaze = [each for each in (*reach.in_reach(story), story.spot) if each.is_("burning")]
        if ablaze:
            return [part.action("put out", ablaze[0].id)]
    return _each(
        scene, parse.thing, lambda phrase, count: _fit_one(scene, part, parse, phrase, count)
    )


def _fit_one(scene: Scene, part: Part, parse: Parse, phrase: str, count: int) -> Reading:
    story, verb = scene.story, parse.verb
    needs = ("door", "container") if verb == "force" else fittings.RULES[verb].needs
    if verb == "force" and matching.head(phrase) in ("lock", "padlock"):
        locked = [thing for thing in reach.around(story) if thing.is_(*FASTENED)]
        if locked or plot.is_authored(story):
            return [part.action("force", locked[0].id)] if len(locked) == 1 else None
        shut = referents.thing(story, "it", [t for t in reach.around(story) if t.has(*needs)])
        return [part.action("force", shut.id)] if shut and not shut.is_("open") else None
    if verb == "light" and (stores := _counter(scene, part, phrase, count)):
        return stores
    if not (found := fixture(scene, phrase, *needs)):
        is_gear = verb in ("light", "put out", "wear", "hide") or (
            _OURS.match(phrase) and verb != "overturn"
        )
        is_that_sort = not needs or not set(needs).isdisjoint(sorts.traits_of(phrase))
        could_be = _is_tangible(phrase) and is_that_sort and not scene.world.fight
        could_be &= _would_be_listed(story, part, phrase)
        if could_be and (is_gear or plot.is_authored(story) or referents.elsewhere(story, phrase)):
            raise referents.no_such_thing(story, phrase, carried=bool(is_gear))
        return None
    thing, given = found
    if verb == "wear" and phrase.casefold() in referents.IT and not thing.has("portable"):
        raise referents.no_such_thing(story, phrase, carried=True)
    verb = _verb_for(thing, parse)
    if not verb:
        return None
    is_a_way_in = verb == "break" and re.search(r"\bit (?:in|down)\b", part.text)
    if is_a_way_in and reach.is_carried(story, thing):
        return None  # "It" is some door that is not on record, and none of the party's gear.
    has_code = codes.is_given(thing.code, part.text)
    clues = (
        referents.clues_about(story, thing.name, 0.9)
        if verb in ("open", "force", "overturn")
        else ()
    )
    tool = referents.mentioned(parse.tail, reach.in_hand(story))
    manner = "by its code" if has_code else ""
    action = part.action(
        cast(Verb, verb), thing.id, count=count, given=given, clues=clues, manner=manner
    )
    return [replace(action, tool=tool.origin if tool else "")]


def _verb_for(thing: Entity, parse: Parse) -> str:
    """An action turns into another because of what the thing is. Empty if it is none of them."""
    verb = parse.verb
    if verb == "light" and not thing.has("light"):
        return "" if parse.said in ("turn", "switch", "click", "fire", "get") else "burn"
    if verb == "force":
        is_a_blow = parse.said in ("break", "smash", "bash", "batter", "kick")
        if thing.has("door", "container") and not (
            thing.is_("open") or (is_a_blow and not thing.is_(*FASTENED))
        ):
            return (
                "force"
                if parse.said != "pick" or "lock" in parse.thing + parse.tail or thing.is_("locked")
                else ""
            )
        return "break" if is_a_blow else ""
    if verb == "overturn":
        return verb if thing.has("heavy", "light", "breaks", "container") else ""
    if verb == "take off":
        return verb if thing.is_("worn") else ""
    if verb == "wear":
        return verb if thing.has("worn") or parse.said in ("wear", "don") else ""
    if verb in ("open", "close", "lock", "unlock") and not thing.has("door", "container"):
        return ""
    return verb


READERS: dict[str, Callable[[Scene, Part, Parse], Reading]] = {
    "drop": drop, "give": give, "put": put, "take": take, "steal": take, "consume": consume,
    "throw": throw, "force": fit_out, "buy": trade.buy, "sell": trade.sell, "pay": trade.pay,
    "show": people.show, "wait": waiting.wait, "sleep": waiting.wait,
    **dict.fromkeys(fittings.RULES, fit_out),
}  # fmt: skip
