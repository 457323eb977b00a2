"""The actions that a kind of clause calls for, and the choice among rival kinds."""

from contextlib import suppress
from dataclasses import replace

from oracle.actions import sketches
from oracle.engine.action import Action, command
from oracle.engine.errors import Refusal
from oracle.interpret import (
    dealings,
    deeds,
    forms,
    gains,
    grammar,
    hearers,
    labels,
    looks,
    matching,
    parts,
    people,
    phrasing,
    plain_questions,
    prose,
    questions,
    referents,
    routes,
    samples,
    speech,
    table_talk,
    violence,
    wants,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.story.questions import open_word
from oracle.world import describe, plot, reach

_STATIVE = describe.words_in(
    "want need expect insist demand accept agree refuse decline know understand hope prefer"
)
_LISTS = ("status", "inventory", "odds")


def among_rivals(scene: Scene, part: Part) -> list[Action]:
    """Where the network is torn, the scene may bear out only one reading. If not, ask."""
    if part.kind in ("say", "press", "accuse") and people.is_a_charge(scene, part):
        return people.accuse(scene, part)
    kinds = {each.kind for each in (part, *part.rivals)}
    is_a_deed = part.kind in ("attempt", "do", "search") or (
        part.kind == "press" and not reach.audience(scene.story)
    )
    if is_a_deed and not scene.world.fight and deeds.is_a_thought(scene.story, part.text):
        return [part.action("muse", manner="in passing")]
    if question := phrasing.as_a_question(scene, part):
        return questions.ask(scene, question)
    if not part.rivals or kinds <= {*parts.HARMLESS}:
        return by_kind(scene, part)
    if kinds <= {"attempt", "do", "search", "use"}:
        return by_kind(scene, part)  # The ruling says how hard it is, and can be changed.
    walks = [each for each in (part, *part.rivals) if each.kind in ("go", "travel")]
    if walks and kinds <= {"go", "travel", "do"}:
        return by_kind(scene, replace(walks[0], kind="go", rivals=()))
    if "press" in kinds and kinds != {"say", "press"} and dealings.bribe_in(scene.story, part):
        return by_kind(scene, replace(part, kind="press"))
    if not scene.world.fight:
        is_ours = forms.form_of(scene.world, part.text) in ("ours", "order")
        is_spoken = not is_ours or has_cue(forms.verb_of(scene.world, part.text), "speech")
        if kinds == {"say", "press"} or (
            is_spoken and part.kind in ("say", "press") and reach.company(scene.story)
        ):
            return by_kind(scene, replace(part, kind="say"))  # Talk costs nothing, and can go on.
        is_aimed = "attack" in kinds and any(each.whom for each in (part, *part.rivals))
        plain = [each.kind for each in (part, *part.rivals) if each.kind in ("attempt", "do")]
        if is_ours and plain and not is_aimed and not plot.is_authored(scene.story):
            # A deed in the player's own words is never false.
            kind = "do" if part.kind != "attempt" and "do" in plain else "attempt"
            return by_kind(scene, replace(part, kind=kind))
    readings: dict[tuple[object, ...], tuple[str, list[Action]]] = {}
    for each in (part, *part.rivals):
        with suppress(Refusal, Doubt):
            actions = by_kind(scene, replace(each, text=part.text, who=part.who))
            readings.setdefault(
                tuple((a.verb, a.verb != "attempt" and a.target) for a in actions),
                (labels.of(scene.story, each.kind, actions[0]), actions),
            )
    if {actions[0].verb for _, actions in readings.values()} == {"attempt", "do"}:
        # The ruling says whether it takes a roll.
        return next(actions for _, actions in readings.values() if actions[0].verb == "attempt")
    grounded = [actions for _, actions in readings.values() if _is_grounded(scene, actions[0])]
    if len(grounded) == 1 or len(readings) < 2:
        return (
            grounded[0]
            if grounded
            else next(iter(readings.values()))[1]
            if readings
            else by_kind(scene, part)
        )
    raise Doubt(f"“{part.text.rstrip('.')}”: do you mean to", list(readings.values()))


def _is_grounded(scene: Scene, action: Action) -> bool:
    return action.verb in ("take", "go") and not action.given and action.target != scene.story.here


def by_kind(scene: Scene, part: Part) -> list[Action]:
    story, kind, fight = scene.story, part.kind, scene.world.fight
    if kind == "muse":
        due = plot.triggers_due(story).items()
        weighed = (
            k
            for k, t in due
            if samples.fit(story, replace(part, kind="do"), t.wordings) >= samples.SURE
        )
        return [part.action("muse", next(weighed, ""))]
    if not fight and kind != "write" and (answered := plain_questions.read(scene, part)):
        return [answered]
    if (
        part.guessed
        and kind in ("search", "attempt")
        and (asking := people.asking_around(story, part))
    ):
        return [asking]
    if part.guessed and (said := table_talk.said_aloud(scene, part)):
        return said
    if part.guessed and not fight and _is_an_answer(scene, part):
        return people.speak(scene, replace(part, kind="say"))
    if kind in ("yesno", "open"):
        return questions.ask(scene, part)
    is_about_a_place = kind == "help" and any(
        sketches.kind_of(scene.tables(), word) for word in matching.words_of(part.text)
    )
    if kind == "odds" and not fight and speech.is_inverted(part.text):
        return questions.ask(scene, replace(part, kind="yesno"))
    if is_about_a_place or (kind in _LISTS and table_talk.is_about_the_world(scene, part.text)):
        return questions.ask(scene, replace(part, kind="open"))
    if kind == "write":
        return [part.action("write", given=prose.own(scene, part.text))]
    if kind in ("aside", "not"):
        return [part.action("aside" if kind == "aside" else "refrain")]
    if line := table_talk.command_for(scene, part):
        return [
            replace(command(line[0]), who=part.who, quote=part.text, guessed=True, label=line[1])
        ]
    if kind in ("say", "press", "show"):
        if part.guessed and kind == "say" and not fight and hearers.is_for_the_gm(story, part):
            return questions.ask(
                scene, replace(part, kind="open" if open_word(part.text) else "yesno")
            )
        return (deeds.as_marked(scene, part) if kind == "show" else None) or people.speak(
            scene, part
        )
    if (
        kind in ("look", "go")
        and part.guessed
        and (deed := gains.in_place_of_a_look_or_a_walk(scene, part))
    ):
        return deed
    if kind == "look" and part.guessed and looks.is_a_question(scene, part):
        return questions.ask(scene, replace(part, kind="open" if open_word(part.text) else "yesno"))
    if kind in ("look", "search", "accuse", "recruit"):
        readers = {
            "look": looks.look,
            "search": looks.search,
            "accuse": people.accuse,
            "recruit": people.recruit,
        }
        return readers[kind](scene, part)
    if kind in ("go", "travel") and not fight:
        helped = wants.who_is_helped(story, part)
        return [part.action("please", helped.id)] if helped else routes.go(scene, part)
    if not part.guessed:
        return deeds.forced(scene, part)
    if (
        kind in ("attack", "round")
        and not (deeds.rules_own(scene, part) or wants.who_is_helped(story, part))
        and (attack := violence.attack(scene, part))
    ):
        return attack
    if kind == "give" and fight and not referents.character(story, part.whom):
        return people.speak(
            scene, replace(part, kind="press")
        )  # What is held out to a foe is an offer.
    is_a_favour = not fight and wants.who_is_helped(story, part)
    return (None if is_a_favour else deeds.as_marked(scene, part)) or deeds.improvised(scene, part)


def _is_an_answer(scene: Scene, part: Part) -> bool:
    """In a talk, "Deal" and "We want half" are said to the other side."""
    story = scene.story
    if not any(person.id == story.listener for person in reach.company(story)):
        return False
    verb = grammar.from_the_verb(part.text, story.party).lower().partition(" ")[0]
    is_no_deed = part.kind in ("do", "attempt", "write", "take", "pay") and verb in _STATIVE
    return is_no_deed or (part.kind == "yes" and not scene.offers)
