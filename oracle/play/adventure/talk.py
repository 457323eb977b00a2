"""Talking to an adventure's people: what they tell, what they hold back, and what moves them."""

import re

from oracle.engine.adventure import Clue, Role
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.names import capital, listed, the
from oracle.engine.steps import Say, Step, Take
from oracle.engine.story_events import Declared, Learned, Noticed, Spoke
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching
from oracle.play import action
from oracle.play.adventure import progress, whereabouts, wordings
from oracle.play.adventure.topics import bearing, clue_for, is_the_matter_in_hand, subject_in
from oracle.play.context import PlayContext
from oracle.story import people, places
from oracle.story.adventure import gains, options, state
from oracle.story.context import draw_from

_ROLLS = ("easy", "normal", "hard")


def role_of(story: Story, person: Person) -> Role:
    return state.quest_of(story).adventure.person[person.role]


def has_more(story: Story, person: Person, step: Say) -> bool:
    """Whether pressing them would bring out a clue."""
    clues = state.clues_at(story, person.role)
    held_back = any(clue.roll for clue in clues.values())
    wanted = matching.mentioned(
        step.text, {k: t.names for k, t in story.things_at(person.key).items()}
    )
    return bool(clue_for(story, clues, subject_in(story, person, step))) or (
        held_back and not wanted
    )


def converse(context: PlayContext, turn: AnyTurn, step: Say, person: Person) -> bool | None:
    story = turn.world.story
    clues, subject = state.clues_at(story, person.role), subject_in(story, person, step)
    key = step.lead if step.lead in clues else clue_for(story, clues, subject, not step.guessed)
    withheld = [k for k, clue in clues.items() if clue.roll]
    sought = re.search(
        r"\bwhere(?:['’]s| is| are| can (?:i|we) find) (.+)", step.text, re.IGNORECASE
    )
    if sought and not step.lead and (there := whereabouts.of(story, sought[1], person.role)):
        turn.emit(Spoke(step.who, person.name, step.text, person.attitude, answered=True))
        context.voice(turn, gains.said_by(person.name, there))
        return None
    if not (key or step.pressing or step.showing) and is_the_matter_in_hand(story, subject):
        key = min(clues, key=withheld.__contains__, default=None)
    hinted = [k for k in withheld if state.has_mark(story, "holding", k)]
    proof = _is_proof(story, step, [clues[k] for k in withheld])
    state.mark(turn, "talked", person.key)
    # To someone who is holding back, coming at it again with anything but a question is pressure.
    proof |= key in hinted and step.guessed and not re.search(r"\?|\bask", step.text, re.IGNORECASE)
    if (step.pressing or proof) and withheld and (key is None or key in withheld or hinted):
        key = key if key in withheld else (hinted or withheld)[0]
        if not person.talking:
            return _press(context, turn, step, person, key, proof)
    turn.emit(Spoke(step.who, person.name, step.text, person.attitude, answered=True))
    if key is None and person.talking and hinted:
        key = hinted[0]
    if key and clues[key].roll and not person.talking:
        _hold_back(context, turn, person, key)
    elif key:
        gains.find_clue(context, turn, key, person.name)
        _raise_topics(context, turn, person, only_new=True)
    elif step.showing and not clues:
        context.voice(turn, f"{capital(the(person.name))} takes a long look, and hands it back.")
    elif not any(isinstance(event, Learned) for event in turn.events) or step.to:
        context.voice(turn, _small_talk(context, turn, person, subject))
        _raise_topics(context, turn, person, only_new=False)
    return None


def _is_proof(story: Story, step: Say, withheld: list[Clue]) -> bool:
    """Whether what is shown bears on what they are holding back."""
    shown = matching.named(step.showing, {k: t.names for k, t in story.carried.items()})
    points_to = {
        r for clue in state.known_clues(story).values() if clue.at == shown for r in clue.shows
    }
    return bool(step.showing) and any(
        points_to & set(clue.shows) or bearing(story, clue, step.showing) >= matching.SAME
        for clue in withheld
    )


def _press(
    context: PlayContext, turn: AnyTurn, step: Say, person: Person, key: str, proof: bool
) -> bool:
    story = turn.world.story
    clue = state.quest_of(story).adventure.clue[key]
    eased = proof + state.has_mark(story, "obliged", person.key) + (person.attitude == "devoted")
    level = _ROLLS.index(clue.roll) - eased + (person.attitude == "hostile")
    gain = f"{the(person.name)} talks"
    roll = _ROLLS[max(0, min(level, 2))]
    worked = action.set_piece(context, turn, step.who, step.text, roll, gain, to=person.name)
    if not worked:
        context.passage(
            turn, capital(context.draw(turn, "late_talk").format(name=the(person.name)))
        )
    context.tell_so_far(turn)
    gains.find_clue(context, turn, key, person.name)
    if not worked:
        progress.lose_time(context, turn)
    return True


def _hold_back(context: PlayContext, turn: AnyTurn, person: Person, key: str) -> None:
    story = turn.world.story
    clue, wants = state.quest_of(story).adventure.clue[key], role_of(story, person).wants
    text = clue.holds_back or context.draw(turn, "holding_back").format(name=the(person.name))
    context.voice(turn, capital(text))
    state.mark(turn, "raised", key)
    state.mark(turn, "holding", key)
    about = f" about {topic}" if (topic := options.topic_of(story, clue)) else ""
    turn.emit(Offered(f"press {the(person.name)}{about}", f"/press {person.name}{about}"))
    if wants and not person.want:
        people.change(turn, person, f"is holding back, and wants {wants}", want=wants)


def _raise_topics(context: PlayContext, turn: AnyTurn, person: Person, only_new: bool) -> None:
    story = turn.world.story
    clues = state.clues_at(story, person.role)
    fresh = [key for key in clues if not state.has_mark(story, "raised", key)]
    for key in fresh:
        state.mark(turn, "raised", key)
    topics = dict.fromkeys(
        options.topic_of(story, clues[k]) for k in (fresh if only_new else clues)
    )
    if subjects := listed(filter(None, topics), "or"):
        turn.notices.append(f"You could ask {the(person.name)} about: {subjects}.")


def _small_talk(context: PlayContext, turn: AnyTurn, person: Person, subject: str) -> str:
    story = turn.world.story
    role, name = role_of(story, person), the(person.name)
    told = {
        k: clue
        for k, clue in state.known_clues(story).items()
        if clue.at == person.role and clue.about
    }
    if _COURTESY.fullmatch(" ".join(matching.words_of(subject))):
        return capital(context.draw(turn, "courtesy").format(name=name))
    if re.search(r"\bwho are you\b|\byour name\b|\babout yourself\b", subject, re.IGNORECASE):
        return f"This is {', '.join(map(the, role.names[:2]))}. {role.text}".strip()
    if re.search(
        r"\b(?:sell|sale|buy|price|cost|much|wares|stock|for it)\b", subject
    ) and places.wares(story):
        wares = {thing.name: thing.names for thing in places.for_sale(story).values()}
        turn.emit(Noticed("", matching.mentioned(subject, wares) or next(iter(wares))))
        return places.wares(story)
    if role.wants and people.asks_what_they_want(subject):
        if not person.want:
            people.change(turn, person, "", want=role.wants)
        return capital(context.draw(turn, "gist_want").format(name=name, want=role.wants))
    if again := clue_for(story, told, subject):
        return f"{capital(name)} goes over it again: {gains.quoted(told[again].text)}"
    if there := whereabouts.of(story, subject, person.role, least=0.95):
        return gains.said_by(person.name, there)
    opening = not set(matching.words_of(subject)) - _GREETING
    if opening:
        mood = {"devoted": "friendly"}.get(person.attitude, person.attitude)
        return capital(context.draw(turn, f"ready_{mood}").format(name=name))
    if state.clues_at(story, person.role) and not role.shrugs:
        return capital(context.draw(turn, "puzzled").format(name=name))
    if role.shrugs:
        return gains.said_by(person.name, draw_from(turn, role.shrugs))
    return capital(context.draw(turn, "shrugs").format(name=name))


_COURTESY = re.compile(r"(?:thank|goodbye|bye|farewell)\w*(?: (?:help|time|much|kindly))*")
_GREETING = frozenset("hello hi hey greet good morning evening day introduce myself know".split())  # noqa: SIM905


def pleases(story: Story, person: Person, step: Step, gift: str = "") -> bool:
    """Whether a deed, or the thing given, is what they want."""
    if not person.role or not story.questing or state.has_mark(story, "pleased", person.key):
        return False
    role, words = role_of(story, person), step.text
    if re.search(r"\b(?:steal|rob|swipe|pinch|nick)", words, re.IGNORECASE):
        return False
    if gift:
        names = (gift, gift.rpartition(" of ")[2])
        wishes = (role.wants, *role.pleased_by)
        return any(matching.mention(w, name) >= matching.SAME for w in wishes for name in names)
    helping = re.search(r"\bhelp|\bhand with\b", words, re.IGNORECASE)
    spoken_of = matching.shared(words, f"{role.wants} {story.spot.text}") or person.want
    wanted = set(matching.words_of(role.wants)) - {"told", "left"}
    in_its_words = wanted and matching.shared(words, role.wants) * 2 > len(wanted)
    if "?" in words or wordings.wrecks(words) or isinstance(step, Take):
        in_its_words = False
    least = wordings.SURE + 0.4 * isinstance(step, Take)
    fits = wordings.fit(story, step, role.pleased_by) >= least
    return bool(fits or in_its_words or (helping and role.wants and spoken_of))


def please(context: PlayContext, turn: AnyTurn, person: Person) -> None:
    """Their want is met, and they no longer hold anything back."""
    role = role_of(turn.world.story, person)
    state.mark(turn, "pleased", person.key)
    thanks = gains.said_by(person.name, role.thanks) if role.thanks else ""
    context.passage(
        turn, thanks or capital(context.draw(turn, "thanks").format(name=the(person.name)))
    )
    people.win_over(turn, person)


def accuse(context: PlayContext, turn: AnyTurn, step: Step, role: str) -> bool:
    """A false accusation and an unproven one read alike."""
    story = turn.world.story
    quest = state.quest_of(story)
    adventure, name = quest.adventure, the(quest.adventure.person[role].name)
    unsolved = {k: r for k, r in adventure.revelation.items() if r.culprit and k not in quest.known}
    if not unsolved:
        raise Refusal("There is nothing left to accuse anyone of.")
    turn.emit(Declared(step.who, step.text))
    proven = [
        k for k, r in unsolved.items() if r.culprit == role and adventure.is_proven(k, quest.known)
    ]
    for key in proven:
        context.passage(turn, capital(context.draw(turn, "proven").format(name=name)))
        turn.emit(
            Learned("revelation", key, f"You now know: {unsolved[key].text or unsolved[key].name}")
        )
    if not proven:
        context.passage(turn, capital(context.draw(turn, "unproven").format(name=name)))
        if (person := state.playing(story, role)) and person in story.company:
            if denial := adventure.person[role].denies:
                context.passage(turn, gains.said_by(person.name, denial))
            people.remember(turn, person, f"was accused by {step.who}", -1)
        gains.step_the_clock(context, turn)
        turn.notices.append("/clues has what you know, and /hint says where there is more.")
    return bool(proven)
