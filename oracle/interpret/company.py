"""Reading who goes, who stays and who is taken along."""

import re

from oracle.actions import people
from oracle.actions.going import FOLLOWING
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import grammar, referents, samples
from oracle.interpret.scene import Part, Scene
from oracle.world import plot, reach
from oracle.world.describe import name_of

_STAYING = lazy_regex(
    r"(?:stay|wait|remain|hang|keep watch|stand guard)s?\b(?! for| until| and see)", re.I
)
_ALONE = lazy_regex(
    r"\b(?:alone|by (?:my|him|her)self|on (?:my|his|her) own|ahead)\b", re.IGNORECASE
)
TOGETHER = lazy_regex(r"\b(?:we|us|everyone|everybody|leads?|the party|together)\b", re.IGNORECASE)
_LEADING = ("take {}", "bring {}", "lead {}", "drag {}", "escort {}", "walk {}", "march {}")
_ALONG = (*_LEADING, "with {}", "{} and i", "me and {}", "carry {}", "follow {} to")


def subjects(story: Story, text: str) -> tuple[str, ...]:
    """The characters who are named before the verb."""
    before = text[: len(text.strip(" .!?")) - len(grammar.from_the_verb(text, story.party))]
    words = set(re.findall(r"\w+", before.casefold()))
    return tuple(name for name in story.party if name.split()[0].casefold() in words)


def staying(scene: Scene, part: Part) -> list[Action] | None:
    """ "Tam stays here", or "we leave Tam here"."""
    story, rest = scene.story, grammar.from_the_verb(part.text, scene.story.party)
    left = re.match(
        r"leaves? (.+?)(?: \w+ed(?: up)?)? (?:here|behind|to|at|in|on|with|alone|be)\b", rest, re.I
    )
    left = left or re.search(r"\blets? (\w+(?: \w+)?) be\W*$", part.text)
    names = subjects(story, f"{left[1]} x") if left else ()
    if left and not (names or scene.world.fight or plot.is_authored(story)):
        is_by_name = left[1] in ("him", "her") or referents.best(left[1], reach.company(story))
        if is_by_name and (person := referents.person(story, left[1])):
            stays = (changes.Set(person.id, drop=(FOLLOWING,)),) * person.is_(FOLLOWING)
            return [part.action("do", manner="in passing", effects=stays)]
    if not left and _STAYING.match(rest) and not TOGETHER.search(part.text):
        is_parting = part.apart or re.search(r"\b(?:here|behind|put|outside)\b", rest)
        names = subjects(story, part.text) if is_parting else ()
    if not names or len(names) == len(story.party) or scene.world.fight:
        return None
    return [part.action("stay", group=names)]


def group_of(story: Story, part: Part) -> tuple[str, ...]:
    """Who goes. With none, it is everyone here who has not been left to wait."""
    named = subjects(story, part.text)
    if re.search(r"\b(?:everyone|everybody|we all|all of us|regroup)\b", part.text, re.IGNORECASE):
        return tuple(story.party)
    if _ALONE.search(part.text) and not TOGETHER.search(part.text):
        return named or (part.who,)
    if sent := re.match(
        r"sends? (.+?) (?:to|into|up|down)\b", grammar.from_the_verb(part.text, ()), re.I
    ):
        return subjects(story, f"{sent[1]} x")
    is_the_hero = named == tuple(story.party)[:1] and not part.apart
    if TOGETHER.search(part.text) or is_the_hero:
        return ()
    if named and re.search(r"\band i\b", part.text, re.IGNORECASE):
        return tuple(dict.fromkeys((*named, next(iter(story.party)))))
    return named


def check_they_will_come(story: Story, part: Part) -> None:
    """Raises Refusal if someone who is to be led off is elsewhere, or resists."""
    for person in people_in(story, part.text) if part.guessed else ():
        is_led = samples.has_phrase(part.text, _said_of(person, _LEADING))
        is_led = is_led and bool(person.at) and not story.is_character(person.id)
        if is_led and _resists(people.at_hand(story, person.id)):
            raise Refusal(f"{capital(name_of(person))} will not come without being made to.")


def followers(story: Story, part: Part) -> tuple[changes.Set, ...]:
    """Anyone here who is named as coming too goes with the party from now on."""
    here = reach.company(story)
    if _ALONE.search(part.text) and "ahead" not in part.text and not TOGETHER.search(part.text):
        return tuple(changes.Set(p.id, drop=(FOLLOWING,)) for p in here if p.is_(FOLLOWING))
    along = (person for person in here if _is_taken_along(story, part, person))
    return tuple(
        changes.Set(p.id, (FOLLOWING,), ("captive",) * _walks_free(part, p)) for p in along
    )


def _walks_free(part: Part, person: Person) -> bool:
    """In "Wil and I slip out", he is nobody's prisoner."""
    is_a_fellow = samples.has_phrase(part.text, (f"{person.name} and i".lower(),))
    return is_a_fellow and person.is_("captive") and not person.is_("spared")


def _resists(person: Person) -> bool:
    return person.attitude == "hostile" and not person.is_("captive", "spared")


def _is_taken_along(story: Story, part: Part, person: Person) -> bool:
    if plot.is_cast(story, person) or person.is_(FOLLOWING) or _resists(person):
        return False
    is_in_hand = person.id == story.listener and not any(
        t.price for t in story.at(person.id, Thing)
    )
    is_all = samples.has_phrase(
        f"x {part.we} x {part.text}", ("we all", "all of us", "we both", "together")
    )
    is_more = len(story.party) == 1 and part.we
    is_ours = person.ties and person.attitude not in ("wary", "hostile")
    if (is_all and ((is_in_hand and len(story.party) == 1) or is_ours)) or (
        is_more and is_ours and person.id == story.listener
    ):
        return True
    pronouns = ("him", "her") if is_in_hand and "follow" not in part.text else ()
    said = f"x {part.text}".replace(" the ", " ")
    return samples.has_phrase(said, _said_of(person, _ALONG, *pronouns))


def _said_of(person: Person, forms: tuple[str, ...], *pronouns: str) -> list[str]:
    names = (bare(person.name), *person.name.split()[:1], *person.name.split()[-1:], *pronouns)
    return [form.format(samples.plain(name)) for name in names for form in forms]
