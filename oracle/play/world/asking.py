"""Questions. The dice answer only what is not settled, and never what is hidden."""

import re

from oracle.engine import steps
from oracle.engine.story_events import Asked, Inspired
from oracle.engine.story_state import Quest, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import gist, matching
from oracle.play.adventure import deeds, finds, topics, whereabouts
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.prompts import Part
from oracle.play.world import looking, whom
from oracle.story import answers, questions, secrets
from oracle.story.adventure import state

_UNKNOWN = "You have yet to find that out."
_GUILT = re.compile(
    r"\b(?:kill|murder|culprit|guilt|thie|stole|steal|traitor|lying|innocen|behind|did it)", re.I
)
_YES_OR_NO = re.compile(r"(?:^|, )(?:is|are|was|were|do|does|did|can|will|has)\b", re.IGNORECASE)
_HERE = re.compile(r"\b(?:here|around|present|nearby|about)\W*$|^(?:is|are) there\b", re.IGNORECASE)


def ask(context: PlayContext, turn: AnyTurn, step: steps.Ask) -> None:
    story = turn.world.story
    if step.open and _YES_OR_NO.search(step.text) and not questions.open_word(step.text):
        step = step.model_copy(update={"open": False})
    if story.questing and not turn.world.fight and deeds.offer(turn, step):
        turn.emit(Inspired(step.text, (), "That is yours to decide, and only doing it will tell."))
    elif step.guessed and not turn.world.fight and (other := _meant_instead(story, step)):
        turn.then(other)
    elif story.questing and (event := _from_the_file(story, story.questing, step)):
        turn.emit(event)
    elif not step.open and (settled := secrets.settles(story, step.text)) is not None:
        turn.emit(_certain(step.text, settled))
    elif step.open:
        confirm(context, step, "an open question to the oracle", "draw")
        _open(context, turn, step.text)
    else:
        questions.ask(context, turn, step.text, step.odds or _odds(context, turn, step))


def _certain(text: str, yes: bool) -> Asked:
    return Asked(text, "settled", 100 * yes, 0, "yes" if yes else "no", None)


def _odds(context: PlayContext, turn: AnyTurn, step: steps.Ask) -> str:
    table = context.tables()["odds"]
    odds = turn.ask(questions.odds_question(context, turn.world.story, step.text)).odds
    while True:
        reading = f"a question to the oracle · {odds} · {table[odds]['chance']}%"
        options = {name: f"{row['chance']}%" for name, row in table.items()}
        reply = confirm(context, step, reading, "roll", Part("odds", "odds", "o", options, odds))
        if not isinstance(reply, dict):
            return odds
        odds = reply["odds"]


def _open(context: PlayContext, turn: AnyTurn, text: str) -> None:
    kind = answers.kind_of(text)
    if secrets.bearing_on_question(turn.world.story, text):
        turn.emit(Inspired(text, (), f"{_UNKNOWN} Someone knows, or /reveal tells."))
    elif kind and not (turn.world.story.questing and kind not in ("price", "name", "count")):
        turn.emit(Inspired(text, (), answers.answer(context, turn, text, kind)))
    else:
        questions.inspire(context, turn, text)


def put_to_someone(story: Story, step: steps.Step) -> steps.Say | None:
    """The words as speech, if someone here has something to say on their subject."""
    words, last = step.model_dump(include={"who", "text", "guessed"}), whom.in_hand(story)
    for person in dict.fromkeys([*filter(None, [last]), *state.audience(story)]):
        said = steps.Say(to=person.name, **words)
        subject = topics.subject_in(story, person, said)
        if person.role and topics.clue_for(story, state.clues_at(story, person.role), subject):
            return said
    return None


def _meant_instead(story: Story, step: steps.Ask) -> steps.Step | None:
    """In an adventure, a question that someone here could answer is put to them."""
    if story.questing and re.search(r"\banything (?:hidden|else|of|useful|odd)", step.text, re.I):
        return steps.Search(who=step.who, text=step.text)
    if not story.questing or (_HERE.search(step.text) and not finds.clues_about(story, step.text)):
        return None
    if said := put_to_someone(story, step):
        return said
    words, last = step.model_dump(include={"who", "text", "guessed"}), whom.in_hand(story)
    if finds.clues_about(story, step.text, 0.78):
        return steps.Look(**words)
    if step.open and (thing := matching.mentioned(step.text, looking.in_sight(story), 0.85)):
        return steps.Look(at=story.things[thing].name, **words)
    seen = looking.feature_named(story, "", step.text) or finds.clues_near(story, step.text)
    if step.open and seen and not (last and last.name == story.listener):
        return steps.Look(**words)
    theirs = step.open or re.search(r"\b(?:you|(?:he|she) know)\b", step.text, re.IGNORECASE)
    return steps.Say(to=last.name, **words) if last and theirs else None


def _from_the_file(story: Story, quest: Quest, step: steps.Ask) -> Asked | Inspired | None:
    adventure, text = quest.adventure, step.text
    roles = {key: role.names for key, role in adventure.person.items()}
    role = matching.mentioned(text, roles, 0.85)
    person = state.playing(story, role) if role else None
    if not step.open and _HERE.search(text):
        anyone = re.search(r"\b(?:any|some) ?(?:one|body)\b", text, re.IGNORECASE)
        if role or anyone:
            return _certain(text, person in story.company if role else bool(story.company))
        if matching.mentioned(text, looking.in_sight(story), 0.85) or looking.feature_named(
            story, "", text
        ):
            return _certain(text, True)
    if answers.kind_of(text) == "where" and (there := whereabouts.of(story, text)):
        return Inspired(text, (), there)
    written = [
        (key, entry) for table, key, entry in adventure.entries() if table in ("clue", "revelation")
    ]
    known = [entry.text for key, entry in written[::-1] if key in quest.known]
    seen = " ".join([adventure.opening, *(story.places[key].text for key in story.visited)])
    known += re.split(r"(?<=[.!?]) ", seen)
    best = max(known, key=lambda fact: matching.shared(text, fact), default="")
    asked = len(set(matching.words_of(text)))
    guilt = bool(_GUILT.search(text))
    if (
        best
        and not guilt
        and max(matching.shared(text, best), gist.closeness(text, [best]) + 0.6)
        >= max(min(asked, 2), asked / 2, 1)
    ):
        return Inspired(text, (), f"This much you know: {best}")
    hidden = [entry.text for key, entry in written if key not in quest.known]
    hidden += [thing.name for thing in adventure.thing.values()] + [adventure.goal]
    touched = any(matching.shared(text, fact) >= min(asked, 2) for fact in hidden)
    names = {
        key: entry.names for table, key, entry in adventure.entries() if table in ("thing", "place")
    }
    topics = {key: clue.about for key, clue in adventure.clue.items()}
    if role or guilt or touched or matching.mentioned(text, names | topics, 0.95):
        return Inspired(text, (), _UNKNOWN)
    return None
