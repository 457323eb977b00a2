"""Reading an attack. Outside a fight it starts one, with whoever is there."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.actions import people
from oracle.engine import changes
from oracle.engine.action import Action, command
from oracle.engine.amounts import amount
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal, RoundIsDue
from oracle.engine.names import bare, capital, find, is_proper, listed, singular, the
from oracle.engine.patterns import lazy_regex
from oracle.engine.ruleset import deed_of
from oracle.engine.story_state import Story
from oracle.gm.house import reader as house
from oracle.interpret import arrivals, fixtures, forms, matching, prose, referents, stunts
from oracle.interpret.cues import has_cue
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Doubt, Part, Scene, When
from oracle.interpret.thesaurus import entry
from oracle.rulesets import mercy
from oracle.world import factions, plot, reach
from oracle.world.describe import name_of

_EVERYONE = lazy_regex(
    r"(?:we(?: all| both)?|let['’]?s(?: all)?|every(?:one|body)|all(?: of us)?"
    r"|the (?:whole )?party),? "
    r"(?:just |keeps? )?"
    r"(?:attack|charge|fight|strike|rush|pile in|pile on|go for|finish|press the attack)"
    r"(?:e?s|ing)?"
    r"(?P<whom> (?:(?:at |on )?(?:the [\w -]+?|them|it|him|her)))?"
    r"(?: on| off| back| together| at once| again| now)*[.!]*",
    re.IGNORECASE,
)
_UNANNOUNCED = ("from behind", "in the back", "without warning")
_THE_NOUN = lazy_regex(r"^\w+ \w+ the (\w+)")
_ONE_OF_THEM = lazy_regex(r"\b(?:nearest|closest|first|biggest|one of)\b")
_COUNTED = lazy_regex(r"(?i)\b(?:\d+|two|three|four|five|six|seven|eight) (?:\w+ )??\w+(?:s|men)\b")
_LATELY, _MOST = 12, 12
_GOES_FOR = lazy_regex(r"(\w+) (?:(?:going|goes) for|taking|takes|targeting|on) ([\w -]+?)[.!]*")


def all_together(scene: Scene, text: str) -> list[Part] | None:
    """ "We all attack" is the round, or under rules with no rounds, an attack by each in turn."""
    *before, last = prose.sentences(text) or [""]
    last = re.sub(r",? and finish (?:it|him|her|them)(?: off)?", "", last)
    order, *aims = re.split(r",? with (?=[A-Z])|(?:, and|,| and) (?=[A-Z])", last)
    picked = [_GOES_FOR.fullmatch(aim) for aim in aims]
    targets = {each[1]: f" {each[2]}" for each in picked if each and each[1] in scene.story.party}
    is_all_of_it = len(targets) == len(aims) and all(
        forms.form_of(scene.world, sentence) == "scrap" for sentence in before
    )
    if not (found := _EVERYONE.fullmatch(order)) or " and " in order or not is_all_of_it:
        return None
    if entered := scene.ruleset.on_enter(scene.world):
        return [Part("command", "", guessed=False, actions=(command(entered[0]),))]
    whom = found["whom"] if " the " in (found["whom"] or "") else ""
    each = (character.name for character in scene.world.up)
    return [
        Part("attack", f"I attack{targets.get(who, whom)}", who, when="fighting") for who in each
    ]


def after_the_round(scene: Scene, steps: list[Part]) -> list[Part]:
    """When everyone has had their turn, one more deed is for the next round, so this is fought."""
    first = next((step for step in steps if step.kind != "say"), steps[0])
    entered = scene.ruleset.on_enter(scene.world)
    if not (entered and first.who) or mercy.offers_terms(first.text):  # Terms need no turn.
        return steps
    deed = deed_of(scene.ruleset, scene.world, scene.world.named(first.who), first.text)
    try:
        stunts.check_standing(scene, deed)
        is_a_stunt = first.kind in stunts.KINDS and stunts.read(scene, first)
        if not (is_a_stunt or first.kind in ("attempt", "attack", "press")):
            return steps
        scene.ruleset.ruling(scene.world, deed, house.read(deed))
    except RoundIsDue:
        return list(_round_and_then(scene, entered[0], steps))
    except Refusal:
        pass  # It is refused again when its turn comes, with all else that is wrong with it.
    return steps


def _round_and_then(scene: Scene, fights: str, steps: list[Part]) -> Iterator[Part]:
    """The round kills nobody whom the deed would take alive or talk to.

    It may be the deed's own blow.
    """
    world, may_spare = scene.world, scene.ruleset.data.get("house", {}).get("knockouts") != "off"
    is_merciful = any(mercy.is_merciful(world, step.text, is_a_blow=True) for step in steps)
    is_merciful |= any(step.kind == "press" for step in steps)
    for line in ["/spare"] * (may_spare and is_merciful and not world.arena.sparing) + [fights]:
        yield Part("command", "", guessed=False, actions=(command(line),))
    for step in steps:
        deed = step.who and deed_of(scene.ruleset, world, world.named(step.who), step.text)
        is_a_blow = deed and house.read(deed).intents[0] in ("strike", "sweep")
        when: When = "striking" if is_a_blow else "fighting"
        yield replace(step, when=when) if step.when == "always" else step


def attack(scene: Scene, part: Part) -> list[Action] | None:
    """None if only a thing is attacked, or a fight is on and it is a deed like any other."""
    story, typed = scene.story, part.whom or part.thing
    if not referents.person(story, typed):
        typed = re.sub(r"['’]s(?: \w+)?$", "", typed)  # A blow at the captain's head is at him.
    if scene.world.fight:
        _check_standing(scene, typed)
        return None
    struck = re.search(r"\b(?:her|his|my) \w+ (?:down )?(?:on|against) the (\w+)", part.text)
    if matching.is_pronoun(typed) and struck and matching.sort_of(struck[1]) == "thing":
        return None  # "She slaps her sword on the anvil."
    anyone = matching.is_pronoun(typed)
    is_on_a_thing = re.search(r"\bit\b", part.text) and not re.search(r"\b(?:him|her)\b", part.text)
    if anyone and is_on_a_thing and story.get(story.focus, Thing):
        return None
    for offer in (offer for offer in scene.offers if offer.command.startswith("/fight ")):
        if anyone or matching.mention(offer.label, typed) >= matching.KIN:
            return [part.action("attack", arguments=offer.command.removeprefix("/fight "))]
    if (
        anyone
        and re.search(r"\b(?:it|them)\b", part.text, re.IGNORECASE)
        and not reach.company(story)[1:]
    ) and (re.search(r"\bit\b", part.text, re.IGNORECASE) or reach.company(story)):
        return None
    captives = [each for each in reach.company(story) if each.is_("captive")]
    is_the_captive = matching.head(typed) in ("prisoner", "captive")
    if band := _several_kinds(scene, part, typed):
        return [part.action("attack", effects=(changes.Fight(band),))]
    if person := referents.person(story, typed) or (is_the_captive and next(iter(captives), None)):
        attack = part.action("attack", people.at_hand(story, person.id).id)
        is_an_enemy = person.attitude in ("hostile", "wary") or person.is_("captive")
        if anyone and scene.world.arena.number and not is_an_enemy:
            # "Him" may be a foe who has just fallen, and not whoever happens to stand by.
            readings = [
                (f"attack {name_of(person)}", [attack]),
                ("leave it", [part.action("refrain")]),
            ]
            raise Doubt("Nobody is fighting. Do you mean to", readings)
        return [attack]
    is_at_a_thing = any(matching.sort_of(noun) == "thing" for noun in _THE_NOUN.findall(part.text))
    says_more = is_at_a_thing or len(matching.words_of(part.text)) > 3
    if anyone and says_more and not plot.is_authored(story):
        return None  # It says too much to be only an attack on nobody.
    if anyone:
        raise Refusal("There is nobody here to fight. Name them, or use /fight FOES.")
    typed = referents.someone_of(typed) or _in_full(scene, part.text, typed)
    if side := referents.best(typed, factions.known(story), 0.99):
        kind = f"{bare(side.name).lower()} member"
        return [part.action("attack", arguments=kind, manner="few")]
    several = amount(typed)
    name, count = (several.unit, several.count) if several else (bare(typed), 0)
    known = find(name, scene.ruleset.bestiary(scene.world), prefix=False)
    if not (known or matching.sort_of(name) in ("person", "animal", "")):
        return None
    described = fixtures.named_in(f"{story.spot.text} {story.premise[:600]}")
    if not (known or matching.sort_of(name)) and matching.head(name) in map(
        matching.head, described
    ):
        return None
    if plot.is_authored(story) and not referents.best(name, reach.around(story), 0.68):
        raise referents.nobody_like(story, typed)
    count = count or _as_many_as_were_told(story, name, part.text)
    is_plural = singular(name) != name or count > 1
    if known:
        number = (several.dice if several else "") or count or ("d3+1" if is_plural else 1)
        return [part.action("attack", arguments=f"{number} {name}")]
    kind = re.sub(r"\b(?:nearest|closest|first|other) ", "", singular(name))
    if singular(name) != name and (count or f"the {name}".lower() in part.text.lower()):
        kind = kind.lower()  # "The Wreckers" are so many wreckers, and not one called Wrecker.
    return [
        part.action("attack", arguments=kind, count=count, manner="few" if is_plural else "one")
    ]


def _several_kinds(scene: Scene, part: Part, typed: str) -> tuple[str, ...]:
    """All of "Rask and his three thugs", of whom the reader marks only the first."""
    more = re.search(rf"{re.escape(typed)},? and (?:(?:his|her|its|their|the) )?(.+)", part.text)
    if not more or matching.is_pronoun(typed) or plot.is_authored(scene.story):
        return ()
    person, others = referents.person(scene.story, typed), tuple(arrivals.foes_in(scene, more[1]))
    first = person.id if person else next(arrivals.foes_in(scene, typed), typed * is_proper(typed))
    return (first, *others) if first and others else ()


def _as_many_as_were_told(story: Story, name: str, text: str) -> int:
    """To go for one of three thugs is to take on all three. It is 0 if nobody has counted them."""
    noun = singular(matching.head(name))
    if noun == matching.head(name) and not _ONE_OF_THEM.search(text):
        return 0
    told = (
        fact.text
        for fact in story.latest_facts(_LATELY)
        if story.here in fact.about or not fact.about
    )
    phrases = (found for text in told for found in _COUNTED.findall(text))
    counts = (amount(each) for each in phrases if singular(matching.head(each)) == noun)
    return next(
        (each.count for each in counts if each and not each.dice and each.count <= _MOST), 0
    )


def is_a_surprise(part: Part) -> bool:
    """Then the blow is struck as the fight begins."""
    return has_cue(part.text, "surprise") or has_phrase(part.text, _UNANNOUNCED)


def _in_full(scene: Scene, text: str, typed: str) -> str:
    """The reader may stop short of the noun, in "two drunken peat cutters" or "the nearest"."""
    noun = entry(matching.head(typed))
    if not noun or noun.part[0] != "a":
        return typed
    found = re.search(rf"(?:\w+ )?{re.escape(bare(typed))}\b.*", text)
    whole = next(arrivals.foes_in(scene, found[0]), "") if found else ""
    if not (whole or noun.sort in ("person", "animal")):
        raise Refusal("Say whom you attack, or use /fight FOES.")
    return whole or typed


def _check_standing(scene: Scene, typed: str) -> None:
    standing = scene.ruleset.foes(scene.world)
    if matching.is_pronoun(typed) or any(matching.naming(typed, kind) for kind in standing):
        return
    person = referents.person(scene.story, typed)
    fallen = find(typed, scene.world.kinds, prefix=False) or (
        person and not person.present and person.name
    )
    if fallen:
        left = listed((the(kind, count) for kind, count in standing.items()), "or")
        raise Refusal(f"{capital(the(fallen))} is down. Do you go for {left} instead?")
