"""Reading a question. The dice answer only what is not settled, and never what is hidden."""

import re
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.entities import CLOSED_DOWN, Entity, Person, Place, Thing
from oracle.engine.keywords import people_in
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_events import as_question
from oracle.engine.story_state import Story
from oracle.interpret import (
    knowledge,
    matching,
    people,
    prose,
    referents,
    samples,
    settled,
    things,
    topics,
)
from oracle.interpret.scene import Part, Scene
from oracle.story.questions import asks_for, open_word
from oracle.world import describe, plot, reach

UNKNOWN = "You have yet to find that out."
_GUILT = lazy_regex(
    r"\b(?:kill|murder|culprit|guilt|thie|stole|steal|traitor|lying|innocen|behind|did it)", re.I
)
_POINTING = lazy_regex(
    r"^(?:is|are|was|were|could|might) (?:\w+ of )?(?:that|this|these|those|them)\b|^whose\b"
    r"|^(?:who|why|what|how)\b.*\b(?:it|that|this|these|those|them)\b",
    re.IGNORECASE,
)
_OF_THE_PAST = lazy_regex(
    r"(?:did|was|were|has|had|have) (?!(?:I|we|it (?:\w+ )?(?:snow|rain))\b)", re.I
)
_YES_OR_NO = lazy_regex(r"(?:^|, )(?:is|are|was|were|do|does|did|can|will|has)\b", re.IGNORECASE)
_HERE = lazy_regex(
    r"^(?:is|are) (?:there )?(.+?)(?: (?:in )?(?:here|around|present|nearby|about))?\W*$", re.I
)
_STATE = lazy_regex(
    r"^(?:is|are) (.+?) (?:still )?(on fire|\w+)(?: again| now| yet| today)?\W*$", re.IGNORECASE
)
_STILL_THERE = lazy_regex(r"^(?:is|are) (.+?) still (?:there|here|where (?:i|we) .*?)\W*$", re.I)
_OF_THEIR_MIND = lazy_regex(
    r"\b(?:your?|(?:he|she) (?:know|noticed|seen|heard|remember|say))\b", re.IGNORECASE
)
_OF_BEING_THERE = describe.words_in("away gone back around")
_TRACES = describe.words_in("blood bloodstain stain footprint fingerprint track poison bruise")
_PLAIN_TO_SEE = ("burning", "flooded", "overturned")
_SAME_STATE = {"shut": "closed"} | dict.fromkeys(("on fire", "ablaze", "alight"), "burning")
_IF_NOT = {"locked": "unlocked", "open": "closed", "closed": "open", "lit": "unlit"}
_WHO_IS_HERE = ("who is here", "who s here", "who else is here", "what is here", "what s here")
_OPPOSITES = {
    "open": ("closed", CLOSED_DOWN), "closed": ("open", "broken"), "shut": ("open", "broken"),
    "alive": ("dead",),
    "locked": ("open", "unlocked", "broken"), "lit": ("unlit",), "burning": ("burnt", "scorched"),
}  # fmt: skip


def ask(scene: Scene, part: Part) -> list[Action]:
    """`manner` is "yes" or "no" if that is settled,
    "known" with the answer, or what is asked for."""
    story, text = scene.story, part.text
    asks = open_word(text)
    is_open = not part.odds and bool(asks or (part.kind == "open" and not _YES_OR_NO.search(text)))
    if not is_open and (is_so := _settled(story, text, bool(part.odds))) is not None:
        return [part.action("ask", manner="yes" if is_so else "no")]
    if (
        part.guessed
        and not part.odds
        and not scene.world.fight
        and (other := _meant_instead(scene, part, is_open))
    ):
        return [other]
    if answer := _known(story, part, is_open):
        listener = next((p for p in reach.company(story) if p.id == story.listener), None)
        if answer == UNKNOWN and part.guessed and listener and not scene.world.fight:
            return [people.to_them(scene, replace(part, kind="say"), listener)]
        return [part.action("ask", manner="known", arguments=answer)]
    about = referents.mentioned(text, [*reach.in_reach(story), *story.living[-40:]])
    facts = [fact for fact in story.known_facts if not fact.lie] if is_open else []
    of_it = (
        f
        for f in reversed(facts)
        if isinstance(about, Thing) and about.id in f.about and f.question != "deed"
    )
    if fact := knowledge.answering(facts, text, as_question(text)) or next(of_it, None):
        manner = "known" if knowledge.is_all_of_it(fact, text, text) else "in part"
        return [part.action("ask", about.id if about else "", manner=manner, arguments=fact.text)]
    manner = asks_for(text) if is_open else "odds"
    is_contents = (
        isinstance(about, Thing) and re.search(r"\bin(?:side)?\b", text) and about.has("container")
    )
    if is_open and is_contents and about and reach.is_shut(about):
        return [part.action("ask", manner="known", arguments=describe.is_now(about, "shut"))]
    action = part.action("ask", about.id if about else "", manner=manner, arguments=part.odds)
    is_ours_to_say = not (is_open or plot.is_authored(story) or scene.world.fight)
    return [_with_what_follows(scene, action) if is_ours_to_say else action]


def _settled(story: Story, text: str, has_odds: bool) -> bool | None:
    near: list[Entity] = [*reach.in_reach(story), *reach.people_at(story, story.here), story.spot]
    is_of_anyone = samples.has_phrase(
        text, ("there anyone in", "there anybody in", "anyone hiding")
    )
    if is_of_anyone and plot.is_authored(story) and referents.mentioned(text, reach.around(story)):
        return False  # An author has said who is where.
    if asked := _STATE.match(text):
        state = _SAME_STATE.get(asked[2].lower(), asked[2].lower())
        entity = referents.best(
            asked[1], [*near, *referents.people_like(story, asked[1])]
        ) or referents.thing(story, asked[1], reach.in_reach(story))
        entity = entity or (story.spot if asked[1].lower() in ("it", "this place") else None)
        if entity and (entity.is_(state) or entity.is_(*_OPPOSITES.get(state, ()))):
            return entity.is_(state)
        if isinstance(entity, Person) and state in ("alive", "dead") and entity.at == story.here:
            return state == "alive"
        if not has_odds and (is_so := _as_last_seen(story, asked[1], state)) is not None:
            return is_so or bool(settled.by_the_record(story, text))
    if (asked := _STILL_THERE.match(text)) and referents.best(asked[1], reach.around(story)):
        return True
    if (asked := _HERE.match(text)) and re.search(
        r"\b(?:there|here|around|present|nearby)\b", text, re.I
    ):
        if re.fullmatch(r"(?:any|some) ?(?:one|body)(?: else)?", asked[1], re.IGNORECASE):
            return True if reach.company(story) else False if plot.is_authored(story) else None
        named = (e for e in near if matching.naming(asked[1], e.name) >= 0.97)
        if next(named, None) or referents.best(asked[1], reach.company(story), 0.95):
            return True
        if (
            person := referents.best(
                asked[1], [*referents.cast(story), *referents.people_like(story, asked[1])], 0.95
            )
        ) and (person.at and not person.is_("missing")):
            return False
    if (told := knowledge.settles(story, text)) is not None or has_odds:
        return told
    return settled.by_the_record(story, text)


def _as_last_seen(story: Story, typed: str, state: str) -> bool | None:
    """A fire or a flood would be on record, in this place or the one that was just left."""
    if state not in _PLAIN_TO_SEE:
        return None
    places = [place for key in (story.here, story.came_from) if (place := story.get(key, Place))]
    things = (thing for place in places for thing in reach.around(story, place.id))
    entity = referents.best(typed, [*places, *things])
    return entity.is_(state) if entity else None


def _with_what_follows(scene: Scene, action: Action) -> Action:
    """The answer becomes part of the world: the door is locked, or there is a back door."""
    text = action.quote
    if (asked := _STATE.match(text)) and (state := asked[2].lower()) in _IF_NOT:
        found = things.fixture(scene, asked[1], "light" if state == "lit" else "door", "container")
        if found and found[0].has("door", "container", "light"):
            thing, given = found
            yes, no = (changes.Set(thing.id, (each,)) for each in (state, _IF_NOT[state]))
            return replace(action, effects=(*given, yes), otherwise=(*given, no))
    is_of_a_life = asked and asked[2].lower() in ("dead", "alive")
    if asked and is_of_a_life and (person := referents.person(scene.story, asked[1])):
        dead = (
            (changes.Set(person.id, ("dead",)),)
            if person.present and not scene.story.is_character(person.id)
            else ()
        )
        return replace(action, **{"effects" if asked[2].lower() == "dead" else "otherwise": dead})  # type: ignore[arg-type]
    if missing := _looked_for_here(scene.story, text):
        seen = [changes.Set(missing.id, drop=("missing",))] if missing.is_("missing") else []
        return replace(action, effects=(*seen, changes.Move(missing.id, "here")))
    words = text.lower().split()
    if {"anyone", "anybody", "someone", "somebody"} & set(words[1:3]) and words[0] in (
        "is",
        "does",
    ):
        return replace(action, label="Who is it?")
    if {"anything", "something"} & set(words[1:4]):
        return replace(action, label="What is it?")
    if (asked := _HERE.match(text)) and words[1] == "there" and not {"in", "at"} & set(words[3:-1]):
        there = f"There is {asked[1].replace('any ', 'some ', 1)}."
        return replace(action, effects=prose.written(scene, there))
    return action


def _looked_for_here(story: Story, text: str) -> Person | None:
    """The missing or unplaced person in "Is Edwin being held here?" or "Can I see Edwin?"."""
    for person in (each for each in people_in(story, text) if each.present and not each.at):
        left = set(matching.words_of(text)) - set(matching.words_of(person.name))
        here = set(matching.words_of(story.spot.name))
        is_of_here = left & {"see", "find", "inside", *here} or "here" in describe.words_in(text)
        is_now = text.lower().startswith(("is ", "can ", "do "))
        if is_now and is_of_here and left <= {"see", "find", "inside", "held", "being", *here}:
            return person
    return None


def put_to_someone(scene: Scene, part: Part) -> Action | None:
    """The words as speech, if someone here has something to say on their subject."""
    story, last = scene.story, referents.in_hand(scene.story)
    is_to_them = last and last.id == story.listener and re.search(r"\byour?\b", part.text, re.I)
    for person in dict.fromkeys(
        [*filter(None, [last]), *([] if is_to_them else reach.audience(story))]
    ):
        subject = topics.subject_in(story, person, part)
        if topics.clue_for(story, plot.clues_at(story, person.id), subject):
            return people.to_them(scene, replace(part, kind="say"), person)
    return None


def _meant_instead(scene: Scene, part: Part, is_open: bool) -> Action | None:
    """A question that someone here could answer is put to them, and one about a thing is a look."""
    story, text, last = scene.story, part.text, referents.in_hand(scene.story)
    is_theirs = _OF_THEIR_MIND.search(text)
    if not plot.is_authored(story):
        return (
            people.to_them(scene, replace(part, kind="say"), last) if last and is_theirs else None
        )
    if samples.has_phrase(text, _WHO_IS_HERE):
        return part.action("look")
    if re.search(r"\banything (?:hidden|else|of|useful|odd)", text, re.IGNORECASE):
        return part.action("search")
    if said := put_to_someone(scene, part):
        return said
    traces = describe.words_in(text) & _TRACES if "there" in describe.words_in(text) else None
    if traces and story.listener not in (person.id for person in reach.company(story)):
        # What was left at the scene is the author's to say, and not the dice's.
        clues = tuple(plot.clues_at(story, story.here))
        return part.action("search", arguments="" if clues else min(traces))
    seen, clues = (
        referents.mentioned(text, reach.in_reach(story)),
        referents.clues_about(story, text, 0.78),
    )
    is_in_talk = last and last.id == story.listener
    if last and is_in_talk and re.match(r"(?:will|would|won['’]t) s?he\b", text, re.IGNORECASE):
        # What an author's person will do is for them to say, and not for the dice.
        return people.to_them(scene, replace(part, kind="say"), last)
    if clues or (
        is_open
        and seen
        and not (is_in_talk and seen.has("scenery"))
        and not text.lower().startswith("where")
    ):
        return part.action("look", seen.id if seen else "", clues=clues)
    return (
        people.to_them(scene, replace(part, kind="say"), last)
        if last and (is_open or is_theirs)
        else None
    )


def _known(story: Story, part: Part, is_open: bool) -> str:
    """What the party knows that answers it, or that it has yet to find out. Else nothing."""
    text = part.text
    if (
        (open_word(text) == "where" or text.lower().startswith("who has"))
        and (sought := knowledge.sought_in(story, text))
        and (there := describe.whereabouts(story, sought))
    ):
        return there
    away = referents.mentioned(text, referents.cast(story)) if not is_open else None
    if away and away.id in story.seen and describe.words_in(text) & _OF_BEING_THERE:
        return describe.is_now(away, "here" if away in reach.company(story) else "not here")
    if is_open and (secret := knowledge.secret_behind(story, text)):
        return secret.text if secret.is_known else f"{UNKNOWN} Someone knows, or /reveal tells."
    return _from_the_file(story, part) if story.questing else ""


def _from_the_file(story: Story, part: Part) -> str:
    adventure, text = story.plot.adventure, part.text
    written = adventure.clue | adventure.revelation
    seen = [
        adventure.opening,
        *(describe.text_of(story, story.entities[key]) for key in story.visited),
    ]
    seen += [
        describe.text_of(story, entity)
        for entity in (*reach.in_reach(story), *reach.company(story))
    ]
    told = [written[key].text for key in reversed(story.plot.known) if key in written]
    known = re.split(r"(?<=[.!?]) ", " ".join((*told, *seen)))
    best, guilt = max(known, key=lambda fact: knowledge.coverage(text, fact)), _GUILT.search(text)
    is_pointed_at = part.guessed and not part.odds and _POINTING.search(text)
    is_an_answer = knowledge.coverage(text, best) > 0.6 and knowledge.could_answer(best, text)
    is_whether_there_is = "there" in describe.words_in(text)
    is_an_answer &= bool(open_word(text)) or is_whether_there_is or len(matching.words_of(text)) > 1
    if not guilt and is_an_answer and not (is_pointed_at and matching.shared(text, best) < 2):
        return f"This much you know: {best}"
    if is_pointed_at:
        # What the author has put here is not for the dice to explain.
        return "You can tell no more than you have seen. /clues lists what is known."
    hidden = [entry.text for key, entry in written.items() if key not in story.plot.known]
    hidden += [
        f"{thing.name} {thing.text}"
        for key, thing in adventure.thing.items()
        if key not in story.seen
    ]
    hidden += [place.text for key, place in adventure.place.items() if key not in story.visited]
    is_touched = len(matching.words_of(text)) > 1 and any(
        knowledge.coverage(text, fact) > (0.99 if part.odds else 0.6)
        for fact in (*hidden, adventure.goal)
    )
    topics_open = {
        key: clue.about for key, clue in adventure.clue.items() if key not in story.plot.known
    }
    is_named = referents.mentioned(text, referents.cast(story)) or (
        not part.odds and matching.mentioned(text, topics_open, 0.95)
    )
    # What led up to a mystery is its author's to say, whatever words it is asked in.
    is_of_the_past = plot.unsolved(story) and not part.odds and _OF_THE_PAST.match(text)
    return UNKNOWN if guilt or is_touched or is_named or is_of_the_past else ""
