"""Reading a deed: a standard action if it is one, else an adventure's own, else improvised."""

import re
from collections.abc import Callable
from dataclasses import replace

from oracle.actions import fittings
from oracle.engine.action import Action, command
from oracle.engine.adventure import alternatives
from oracle.engine.entities import Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.patterns import lazy_regex
from oracle.engine.ruleset import deed_of
from oracle.engine.story_state import Story
from oracle.gm.house.reader import read
from oracle.interpret import (
    bars,
    codes,
    forms,
    gains,
    grammar,
    headings,
    matching,
    people,
    referents,
    routes,
    samples,
    schemes,
    speech,
    states,
    taking,
    things,
    trade,
    waiting,
    wants,
    whom,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.house import aims
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.world import absences, describe, plot, purse, reach, sorts
from oracle.world.describe import name_of

_NOT_YET = "That will not work yet: something is still missing. /hint gives a nudge."
_MAYBE_A_THOUGHT, _SURELY_A_THOUGHT = 0.2, 0.95
_THINKING = describe.words_in("think suspect reckon believe guess doubt suppose hope wonder assume")
_DRAWN = lazy_regex(r"(?:draw|unsheathe|unholster)s? (?:my|his|her) (\w+(?: \w+)??)", re.IGNORECASE)
_PURPOSE = lazy_regex(r" to (?!(?:the|an?|my|our|his|her|their) )(.+)")
_GETS_TO = lazy_regex(
    r"\b(?:get|climb|way|sneak|slip|creep)s? (?:up |down |out |back )?"
    r"(?:on|onto|to|into) (the \w+(?: [A-Z]\w+)?)"
)
_READERS: dict[str, Callable[[Scene, Part, Parse], list[Action] | None]] = {
    "drop": things.drop, "give": things.give, "put": taking.put, "consume": things.consume,
    "throw": things.throw, "take": taking.take, "steal": taking.take, "buy": trade.buy,
    "sell": trade.sell, "pay": trade.pay, "show": people.show, "wait": waiting.wait,
    "sleep": waiting.wait, "seek": whom.seek,
    **dict.fromkeys(("force", *fittings.RULES), states.fit_out), **schemes.READERS,
}  # fmt: skip
_AS_PARSED = {
    "take": "take",
    "drop": "drop",
    "give": "give",
    "pay": "pay",
    "buy": "buy",
    "sell": "sell",
    "use": "consume",
    "break": "break",
    "show": "show",
}


def standard(scene: Scene, part: Part) -> list[Action] | None:
    """The first template that fits. A doubt or a refusal stands only if no later one does."""
    found = list(grammar.parses(part.text, scene.story.party))
    trouble: Doubt | Refusal | None = None
    for parse in found:
        if scene.world.fight and parse.verb in schemes.READERS:
            continue
        try:
            actions = _READERS[parse.verb](scene, part, parse)
            # A reading that has to make something up is no way round one that was refused.
            if actions and not (trouble and any(action.given for action in actions)):
                return actions
        except (Doubt, Refusal) as error:
            trouble = trouble or error
    if trouble:
        raise trouble
    return None


def as_marked(scene: Scene, part: Part) -> list[Action] | None:
    """In words that no template has, by the kind and the objects that the network marked."""
    if not (verb := _AS_PARSED.get(part.kind)):
        return None
    if part.guessed and not _is_all_accounted_for(scene, part):
        return None
    said_as = {parse.verb for parse in grammar.parses(part.text, scene.story.party)}
    if verb == "consume" and said_as & {"open", "close", "lock", "unlock", "put out"}:
        return None  # To open a bottle is not yet to drink it.
    if verb == "buy":
        if speech.asks_for_work(scene.story, part.text):
            return None
        part = replace(part, things=trade.goods_among(part.things))
    thing = " and ".join(part.things) or ("it" if re.search(r"\b(?:it|them)\b", part.text) else "")
    if not thing and verb != "pay":
        return None
    tail = part.text.partition(part.things[-1])[2] if part.things else ""
    said = "use" if verb == "consume" else verb
    parse = Parse(
        verb,
        said,
        part.text if verb == "pay" else thing,
        part.whom,
        "",
        "" if verb == "pay" else tail,
    )
    return _READERS[verb](scene, part, parse)


def _is_all_accounted_for(scene: Scene, part: Part) -> bool:
    """Its verb is one for that kind of step, and what it is done to could be a thing."""
    if forms.form_of(scene.world, part.text) not in ("ours", "order", "manner"):
        return part.kind not in ("give", "drop")
    if not has_cue(forms.verb_of(scene.world, part.text), part.kind):
        return False
    return all(matching.words_of(each) or each.casefold() in referents.IT for each in part.things)


def scripted(story: Story, part: Part) -> Action | None:
    """A trigger whose very wording or code this is."""
    said = samples.plain(part.text)
    for key, trigger in plot.triggers_due(story).items():
        if said in map(samples.plain, trigger.wordings):
            return part.action("trigger", key)
    if key := _whose_number(story, part):
        return part.action("trigger", key)
    coded = {} if samples.is_hedged(part, ()) else plot.coded_triggers(story)
    for key, trigger in coded.items():
        if codes.is_given(trigger.code, part.text):
            return part.action("trigger", key, manner="by its code")
    locks = {} if "?" in part.text else _locks_with_codes(story)
    for key, code in locks.items():
        if codes.is_given(code, part.text):
            return part.action("open", key, manner="by its code")
    wanted = (*locks.values(), *(trigger.code for trigger in coded.values()))
    is_money = any(map(purse.is_money, matching.words_of(part.text))) if wanted else False
    if not is_money and any(codes.is_a_wrong_guess(code, part.text) for code in wanted):
        raise Refusal("Nothing gives. That is not the number.")
    return None


def _whose_number(story: Story, part: Part) -> str:
    """With no `code` written, a trigger that waits on a clue takes the number in that clue."""
    adventure = story.plot.adventure
    said = codes.figures(part.text) if adventure.trigger and not samples.is_hedged(part, ()) else ""
    for key, trigger in plot.triggers_due(story).items() if len(said) > 2 else ():
        needs = (one for need in trigger.needs for one in alternatives(need))
        told = (adventure.clue | adventure.revelation).get
        texts = (*trigger.wordings, *(entry.text for one in needs if (entry := told(one))))
        if trigger.wordings and any(said == codes.figures(text) for text in texts):
            return key
    return ""


def _locks_with_codes(story: Story) -> dict[str, str]:
    return {t.id: t.code for t in reach.in_reach(story) if t.code and t.is_("locked")}


def forced(scene: Scene, part: Part) -> list[Action]:
    """After `@` or `/try`: a deed, whatever it looks like."""
    story = scene.story
    if not scene.world.fight:
        fits = {
            # Only the very deed throws the story away.
            key: samples.fit(story, part, trigger.wordings) - 0.5 * plot.loses(story, key)
            for key, trigger in plot.triggers_due(story).items()
            if trigger.wordings and not samples.is_hedged(part, trigger.wordings)
        }
        if action := scripted(story, part):
            return [action]
        if max(fits.values(), default=0) >= samples.SURE:
            return [part.action("trigger", max(fits, key=fits.__getitem__))]
    parses = grammar.parses(part.text, story.party)
    is_risky = any(parse.verb in ("burn", "break", "overturn", "force") for parse in parses)
    return (standard(scene, part) if is_risky else _scheme(scene, part)) or improvised(scene, part)


def _scheme(scene: Scene, part: Part) -> list[Action] | None:
    parses = () if scene.world.fight else grammar.parses(part.text, scene.story.party)
    found = (schemes.READERS[p.verb](scene, part, p) for p in parses if p.verb in schemes.READERS)
    return next(filter(None, found), None)


def check_possible(story: Story, part: Part) -> bool:
    """A deed that the adventure has plans for is not told as done before it can be.

    True if all that it would gain is had already, so that nothing hangs on it.
    """
    quest, due, is_moot = story.plot, plot.triggers_due(story), False
    for key, trigger in quest.adventure.trigger.items():
        if key in quest.known or key in due or (trigger.at and trigger.at not in story.visited):
            continue
        has_its_words = any(
            matching.shared(part.text, wording) >= min(2, len(matching.words_of(wording)))
            for wording in trigger.wordings
        )
        if has_its_words and samples.fit(story, part, trigger.wordings) >= samples.SURE + 0.5:
            if absences.takes_the_dead(story, trigger):
                raise Refusal("It is too late for that: it needed someone who is dead.")
            elsewhere = trigger.at not in ("", story.here)
            if plot.is_spent(quest.adventure, key, plot.held(story)):
                is_still_there = referents.mentioned(part.text, reach.around(story))
                if not elsewhere and (trigger.fight or not is_still_there):
                    raise Refusal("There is no need for that now. /hint says what is left to do.")
                is_moot |= not elsewhere
                continue
            raise Refusal("That cannot be done from here." if elsewhere else _NOT_YET)
    return is_moot


def improvised(scene: Scene, part: Part) -> list[Action]:
    story, world = scene.story, scene.world
    if part.guessed and (own := rules_own(scene, part)):
        return own
    if not world.fight and (provided := _provided_for(scene, part)):
        return provided
    if plot.is_authored(story) and matching.words_of(part.text)[:1] == ("pretend",):
        return [part.action("do", manner="in passing")]
    if part.guessed and (drawn := _drawing(story, part)):
        return [replace(drawn, verb="refrain") if world.fight else drawn]
    # A stunt may be like an author's deed, and be meant only for the foes.
    if not world.fight and check_possible(story, part):
        part = replace(part, kind="do")
    _check_at_hand(story, part)
    part = part if world.fight else forms.with_its_doer(world, part)
    near = [*reach.company(story), *reach.around(story)]
    about = referents.mentioned(referents.without_owners(part.text), near, 0.9)
    action = part.action("attempt", about.id if about else "")
    action = action if world.fight else whom.checked(story, action)
    held = None if world.fight else referents.mentioned(part.text, reach.in_hand(story), 0.9)
    action = replace(action, tool=held.id) if held else action
    reading = read(deed_of(scene.ruleset, world, world.named(part.who), part.text))
    is_open_play = not (world.fight or plot.is_authored(story))
    if is_open_play:
        if part.kind == "do" and (greeting := gains.gesture(story, part)):
            return [greeting]
        action = gains.with_its_gain(scene, part, action, reading)
    if part.kind in ("attempt", "attack", "round") or not part.guessed:
        return [action]
    matters = (
        reading.intents[0] not in ("other", "search")
        if world.fight
        else reading.intents[0] == "heal" and _is_anyone_hurt(scene)
    )
    if matters or reading.effort == "impossible" or (world.fight and part.kind != "do"):
        return [action]
    if not world.fight and (moot := _to_no_effect(story, part)):
        return [moot]
    done = replace(action, verb="refrain" if world.fight else "do", manner="in passing")
    if is_open_play and samples.has_phrase(part.text, ("until morning", "until dawn", "all night")):
        return [done, Action("wait", part.who, count=1)]
    return [done, *(gains.what_comes_of_it(story, part) if is_open_play else ())]


def _is_anyone_hurt(scene: Scene) -> bool:
    return any(each.now < each.most for each in scene.ruleset.view(scene.world).status.party)


def is_a_thought(story: Story, text: str) -> bool:
    text = re.split(r"(?<=[.!?]) (?=I |[Ww]e )", text)[-1]
    verb = grammar.from_the_verb(text, story.party).lower().partition(" ")[0]
    least = _MAYBE_A_THOUGHT if verb in _THINKING else _SURELY_A_THOUGHT
    return speech.chances(story, text, aims.OF_ONESELF)["thought"] >= least


def _to_no_effect(story: Story, part: Part) -> Action | None:
    """A rope cannot be shut, so it is not told as shut. To open a book is to look at it."""
    for parse in (p for p in grammar.parses(part.text, story.party) if p.verb in fittings.RULES):
        name = referents.counted(parse.thing)[0]
        if thing := referents.thing(story, name, reach.in_reach(story)):
            if parse.verb == "open" and thing.has("writing"):
                return part.action("look", thing.id)
            return part.action("refrain", arguments=f"That does nothing to {name_of(thing)}.")
        if name.casefold() in referents.IT and parse.verb not in ("overturn", "break", "hide"):
            raise referents.no_such_thing(story, name, carried=False)
        traits = sorts.traits_of(name)
        is_a_thing = traits != ("portable",) or matching.sort_of(name) == "thing"
        is_gear = (
            name.startswith("the ")
            and "into" not in part.text
            and "portable" in traits
            and is_a_thing
        )
        is_away = referents.elsewhere(story, name)
        if (
            parse.verb == "open"
            and "writing" in traits
            and not (is_away or plot.is_authored(story))
        ):
            return part.action("look", manner="at what is unnamed")
        if is_away or is_gear:
            raise referents.no_such_thing(story, name, carried=False)
    return None


def _drawing(story: Story, part: Part) -> Action | None:
    """To draw a weapon takes no roll. One that is not carried is named, and the line goes on."""
    if not (found := _DRAWN.fullmatch(grammar.from_the_verb(part.text, story.party))):
        return None
    held = reach.in_hand(story)
    is_a_kind_of_it = any(each.name.endswith(found[1]) for each in held)  # A longsword is a sword.
    if is_a_kind_of_it or referents.thing(story, found[1], held, loosely=True):
        return part.action("do", manner="in passing")
    is_a_thing = matching.sort_of(found[1]) == "thing" and matching.head(found[1]) != "weapon"
    lack = f"{part.who} has no {found[1]}."
    return part.action("refrain", arguments=lack) if is_a_thing else None


def rules_own(scene: Scene, part: Part) -> list[Action] | None:
    """The rule set may have a command of its own for these words."""
    deed = deed_of(scene.ruleset, scene.world, scene.world.named(part.who), part.text)
    if not (offered := scene.ruleset.command_for(scene.world, deed)):
        return None
    first, *rest = map(command, offered.command.split("\n"))
    return [replace(first, who=part.who, quote=part.text, guessed=True, label=offered.label), *rest]


def _provided_for(scene: Scene, part: Part) -> list[Action] | None:
    """A deed may be a favour, take a way, force one, or lay hands on a clue."""
    story = scene.story
    if helped := wants.who_is_helped(story, part):
        return [part.action("please", helped.id)]
    if heading := headings.follow(story, part):
        return [heading]
    if way := bars.open_way(story, part.text):
        return [part.action("go", way.to)]
    clues = referents.clues_about(story, part.text, 0.78)
    verbs = {parse.verb for parse in grammar.parses(part.text, story.party)}
    # An easy deed is an attempt on a bar only if that is its stated purpose.
    aim = {"attempt": part.text, "do": "".join(_PURPOSE.findall(part.text))}.get(part.kind)
    could_open = verbs.isdisjoint(("close", "lock", "barricade"))
    way = bars.barred_way(story, aim) if aim and could_open else None
    if way and not referents.clues_about(story, part.text, 0.95):
        return [bars.force(story, part, way)]
    if plot.is_authored(story) and (goal := _GETS_TO.search(part.text)):
        places = (story.the(key, Place) for key in story.plot.adventure.place if key != story.here)
        if place := referents.best(goal[1], places, 0.95):  # It is not told as done from afar.
            return routes.go(scene, replace(part, kind="go", things=(place.name,), rivals=()))
    if clues:
        return [part.action("look", clues=clues)]
    is_about_it = part.joint or samples.has_phrase(part.text, ("it", "inside"))
    it = story.get(story.focus, Thing) if is_about_it else None
    thing = referents.mentioned(part.text, reach.in_reach(story)) or it
    if thing and thing in reach.in_reach(story) and plot.clues_at(story, thing.origin):
        return [part.action("look", thing.id)]
    return None


def _check_at_hand(story: Story, part: Part) -> None:
    """Nobody puts on the jacket that is still in the shop."""
    if not plot.is_authored(story) or referents.mentioned(part.text, reach.in_reach(story)):
        return
    known = (thing for thing in referents.known_of(story, Thing) if not thing.has("scenery"))
    thing = matching.mentioned(part.text, {thing: (thing.name,) for thing in known}, 0.85)
    if thing and (there := describe.whereabouts(story, thing)):
        raise Refusal(f"Nobody here has {name_of(thing)} to hand. {there}")
    done_to = grammar.from_the_verb(part.text, story.party).partition(" the ")[2]
    fixed = referents.best(done_to, referents.known_of(story, Thing), 0.99)
    if matching.shared(done_to, story.spot.text):
        return
    if fixed:
        raise Refusal(f"Not here. {describe.whereabouts(story, fixed)}")
    written = {key: thing.names for key, thing in story.plot.adventure.thing.items()}
    if matching.named(done_to, written, 0.85) and not reach.company(story):
        raise referents.no_such_thing(story, done_to, carried=False)
