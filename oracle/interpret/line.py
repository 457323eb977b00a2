"""The reader's two doors: a line is cut into parts once, and each part is given its ids once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from oracle.actions import fittings
from oracle.actions.people import NotHere
from oracle.engine.action import Action, command
from oracle.engine.amounts import amount
from oracle.engine.clauses import TABLE_TALK, Clause
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.engine.ruleset import Waiting
from oracle.interpret import (
    addressing,
    arrivals,
    company,
    dealings,
    deeds,
    forms,
    grammar,
    grounds,
    hearers,
    kinds,
    labels,
    matching,
    parts,
    paying,
    people,
    phrasing,
    questions,
    referents,
    routes,
    samples,
    schemes,
    stunts,
    subjects,
    table_talk,
    trade,
    violence,
    waiting,
    wants,
    whom,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.house import reader
from oracle.interpret.leads import choosing, errands
from oracle.interpret.leads import scene as leads_here
from oracle.interpret.leads.signs import masks_of
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.world import describe, reach

SIGNS = {"@": "attempt", "?": "yesno", '"': "say", ">": "write"}
_SPOKEN = ("say", "press", "accuse", "recruit", "write", "aside", "not", "yesno", "open")
_BARE_ERRAND = lazy_regex(
    r"^(go (?:to )?(?!and |then )\w+(?: (?!and |then |to )\w+)?) (?=ask |search )"
)
"""A terse player leaves out the joint: "go kitchen ask cook about the will"."""
_DICE = ("fd", "dice", "die")
_OF_AN_ANSWER = (
    *_DICE, "take", "hit", "blow", "damage", "roll", "use", "spend", "just", "he", "she", "chin",
    "all", "max", "everything", "no", "none",
)  # fmt: skip
_LIFTING = ("pick", "picks", "grab", "grabs", "carry", "pocket", "steal", "lift the")
_FORGIVING = (
    "open",
    "close",
    "put",
    "light",
    "overturn",
    "force",
    "break",
    "take",
    "buy",
    "steal",
    "show",
    "wear",
)


@record
class Step:
    """What the first of some parts comes to, and the parts that are left."""

    part: Part
    actions: Sequence[Action]
    rest: Sequence[Part]


def cut(scene: Scene, line: str, speaker: str = "", *, has_just_woken: bool = False) -> list[Part]:
    """`speaker` is who "I" is, if that may not be the character at the prompt."""
    if skipped := waiting.skipped_first(scene, line, has_just_woken):
        return [*skipped[0], *cut(scene, skipped[1], speaker)]
    speaker = speaker if subjects.says_i_or_we(line) else ""
    made = _cut(scene, line, speaker)
    return [p if p.who or p.actions else replace(p, who=speaker) for p in made]


def _cut(scene: Scene, line: str, speaker: str) -> list[Part]:
    world = scene.world
    if line.startswith("/"):
        return [Part("command", "", guessed=False, actions=(command(line),))]
    if short := parts.without_a_reader(world, line):
        return [Part("command", "", guessed=False, actions=(command(short),))]
    framed = subjects.unframe(scene.tables(), world, line)
    text, who = framed.text, framed.who or subjects.subject_of(world, framed.text)
    if framed.sign in ("", ">") and (arrival := arrivals.read(scene, text)):
        return [*(cut(scene, arrival.before) if arrival.before else ()), *arrival.parts]
    if framed.sign:
        return [Part(SIGNS[framed.sign], text, who, guessed=False, odds=framed.odds or "")]
    if speech := addressing.as_one_speech(scene, text, who):
        return [speech]
    if no_deed := phrasing.other_than_a_deed(scene, text, who):
        return [no_deed]
    if bidden := phrasing.bidden(scene, text, who):
        who = subjects.subject_of(world, bidden) or who
        text, framed = bidden, framed._replace(who=who)
    text = _BARE_ERRAND.sub(r"\1 and ", phrasing.as_a_deed(scene, text))
    if world.fight and (together := violence.all_together(scene, text)):
        return together
    whole = Part("attempt", text, who or speaker or (world.lead().name if world.up else ""))
    if world.up and not re.search(r";|\bthen\b", text) and (own := deeds.rules_own(scene, whole)):
        return [replace(whole, actions=tuple(own))]
    if not world.fight and (trigger := deeds.scripted(scene.story, whole)):
        return [replace(whole, actions=(replace(trigger, guessed=False),))]
    steps = parts.of_clauses(world, _clauses(scene, text), framed.who or speaker) or [whole]
    if world.fight:
        steps = violence.after_the_round(scene, steps)
    elif steps[-1].kind == "write" and (arrival := arrivals.read(scene, steps[-1].text)):
        steps[-1:] = arrival.parts
    return paying.once(scene, addressing.followed(scene, steps))


def _clauses(scene: Scene, text: str) -> list[Clause]:
    def read(words: str) -> list[Clause]:
        return reader.read(words, scene.situation, masks_of(scene.world))

    clauses = read(text)
    return clauses if scene.world.fight else grounds.borne_out(scene.world, clauses, read)


@record
class Typed:
    """As much of a line as is read when a model leads: its sign, and whose it is."""

    text: str
    sign: str = ""
    who: str = ""
    command: str = ""
    by_the_rules: bool = False
    """It is a command, or a question with its odds, or the answer that the rules wait for."""


def for_a_lead(scene: Scene, line: str) -> Typed:
    waiting = scene.ruleset.waiting(scene.world)
    if line.startswith("/"):
        said = command(line)
        if waiting and said.target.lower() in waiting.commands and said.arguments.split()[3:]:
            return Typed(line)  # It answers the rules, and goes on to something more.
        is_a_deed = said.target.lower() in ("try", "say", "talk", "parley") and said.arguments
        return Typed(said.arguments if is_a_deed else line, command=line, by_the_rules=True)
    short = parts.without_a_reader(scene.world, line)
    if (short and not short.startswith(("/npc", "/accept"))) or (
        waiting and answer_in(line, waiting)
    ):
        return Typed(line, command=short, by_the_rules=True)
    framed = subjects.unframe(scene.tables(), scene.world, line)
    who = framed.who or subjects.subject_of(scene.world, framed.text)
    return Typed(framed.text, framed.sign, who, by_the_rules=bool(framed.odds))


def answer_in(line: str, waiting: Waiting) -> str:
    """The command that plain words pick among a waiting choice's answers, if they pick just one."""
    said = set(matching.words_of(line))
    said = {str(found.count) if (found := amount(word)) else singular(word) for word in said}
    if line.startswith("/") or len(said) > 5 or re.search(r"\?|\bnot\b|n['’]t\b", line):
        return ""
    first = {key: matching.words_of(offer.label)[:1] for key, offer in waiting.choices.items()}
    picked = [key for key, words in first.items() if key in said or said & set(words)]
    if not picked and (end := re.search(r"(?i)\b(?:(all|max|everything)|no|none)\b", line)):
        picked = [list(waiting.choices)[-1 if end[1] else 0]]
    if not picked and waiting.usual and said & set(waiting.commands):
        picked = [waiting.usual]
    # One word may be a name, or some other that changes nothing.
    others = said - {*waiting.commands, *picked, *_OF_AN_ANSWER}
    is_plain = not others or (len(others) == 1 and not said.isdisjoint((*_DICE, *waiting.commands)))
    return waiting.choices[picked[0]].command if len(picked) == 1 and is_plain else ""


def condition(scene: Scene, words: str) -> tuple[Action, bool]:
    """The question that settles a condition, and the answer that meets it."""
    claim = re.sub(r"^(?:if|unless|as long as|provided|assuming)\W+", "", words, flags=re.I).rstrip(
        " ,."
    )
    turned = re.sub(r"^(.+?) (is|are) (.+)", r"\2 \1 \3?", claim)
    asked = questions.ask(scene, Part("yesno", turned, guessed=False))[0]
    return replace(asked, quote=f"Is it so that {claim}?"), not words.lower().startswith("unless")


def leans_on_the_last(part: Part) -> bool:
    """In "I set the powder and light it", there is nothing to light if it was not set."""
    return (
        part.when == "always"
        and not part.apart
        and "it" in part.text.lower().strip(".!").split()[:2]
    )


def bind(scene: Scene, left: Sequence[Part]) -> Step:
    """Raises Doubt if it is not sure, and Refusal if the words name what is not there."""
    part, *rest = left
    if part.actions:
        return Step(part, part.actions, rest)
    if not part.who and part.kind not in ("write", "yesno", "open", "aside", "muse", *TABLE_TALK):
        part = replace(part, who=scene.world.lead().name)
    if scene.world.fight and stunts.is_no_speech(scene, part):
        part = replace(part, kind="attempt", rivals=())
    elif scene.world.fight and stunts.is_a_demand(part):
        part = replace(part, kind="press", rivals=())
    is_a_stunt = (
        scene.world.fight and part.kind in stunts.KINDS and not deeds.rules_own(scene, part)
    )
    if is_a_stunt and (stunt := stunts.read(scene, part)):
        return Step(part, [stunt], rest)
    if not part.guessed or part.kind == "muse" or table_talk.asks_for_our_notes(scene, part):
        return Step(part, kinds.by_kind(scene, part), rest)
    try:
        step = _guessed(scene, part, rest)
        trade.check_owed(scene.story, part, step.actions)
        if not scene.world.fight:
            paying.check_accounted_for(scene.story, part, step.actions)
        return _unless_answered(step)
    except referents.NotCarried as lack:
        return Step(part, whom.perhaps_had(scene, part, lack), rest)
    except NotHere as absence:
        if scene.world.fight:
            raise
        return Step(part, whom.fetched(scene.story, part, absence.person), rest)


def _guessed(scene: Scene, part: Part, rest: Sequence[Part]) -> Step:
    """An adventure's lead, or else a standard action, or else what the kind of clause calls for."""
    if stays := company.staying(scene, part):
        return Step(part, stays, rest)
    if part.kind == "write" and people.is_a_charge(scene, part) and reach.company(scene.story):
        return Step(part, people.accuse(scene, replace(part, who=scene.world.lead().name)), rest)
    if part.kind in ("say", "press", "accuse") and people.is_a_formal_charge(scene, part):
        named = replace(part, text=part.text.partition("accuse")[2], whom="", things=())
        return Step(part, [replace(a, quote=part.text) for a in people.accuse(scene, named)], rest)
    purposes = int(bool(rest) and rest[0].text.startswith("earn "))
    whole = replace(part, text=" to ".join(each.text for each in (part, *rest[:purposes])))
    if job := dealings.labour(scene, whole):
        return Step(whole, [job], rest[purposes:])
    if lasts := waiting.as_time_goes_by(scene, part):
        return Step(part, [*_meanwhile(scene, part, lasts[0]), lasts[1]], rest)
    if sent := routes.sent_off(scene, part):
        return Step(part, routes.go(scene, sent), rest)
    if bet := schemes.wagered(scene, part):
        return Step(part, bet, rest)
    if rest and part.kind in ("attempt", "do") and rest[0].joint.strip(", ") == "and":
        game = replace(part, text=f"{part.text} and {rest[0].text}")
        if bet := schemes.wagered(scene, game):
            return Step(part, [replace(bet[0], quote=part.text)], rest[1:])
    if paid := trade.handed_over(scene, part):
        return Step(part, [paid], rest)
    if dealings.is_a_dun(scene.story, part):
        return Step(part, people.speak(scene, replace(part, kind="say")), rest)
    if haggle := paying.counter_offer(scene.story, part):
        return Step(part, [people.as_spoken(scene.story, haggle)], rest)
    actions, trouble = _standard(scene, part)
    if lead := _lead(scene, [part, *rest], actions, trouble):
        return _along(scene, lead)
    helped = wants.who_is_helped(scene.story, part) if actions or trouble else None
    if actions:
        target = scene.story.get(actions[0].target, Thing)
        is_had = target and actions[0].verb == "take" and target.at == scene.story.party[part.who]
        if is_had and rest:  # "I take my rope and go down."
            return Step(
                part, [part.action("refrain", actions[0].target, manner="in passing")], rest
            )
        is_handled = actions[0].verb in (*fittings.RULES, "put", "force", "consume")
        is_handled &= not (target and target.is_("locked"))
        if is_handled and deeds.check_possible(scene.story, part) and actions[0].verb == "break":
            return Step(part, [part.action("do", manner="in passing")], rest)
        if helped and actions[0].verb not in ("give", "buy", "pay"):
            return Step(part, [part.action("please", helped.id)], rest)
        return Step(part, actions, errands.left_to_do(scene.story, part, actions[-1], rest))
    if trouble and scene.world.fight and part.kind in ("attempt", "attack"):
        return Step(part, [part.action("attempt")], rest)  # One verb of a stunt misled the grammar.
    if trouble and not helped:
        raise trouble
    try:
        actions = kinds.among_rivals(scene, part)
    except Refusal:
        lead = choosing.meant(scene, [part, *rest], is_amiss=True) if rest else None
        if not (lead and lead.is_clear):
            raise
        return _along(scene, lead)
    if actions[0].verb == "attack" and not scene.world.fight and violence.is_a_surprise(part):
        rest = [replace(part, kind="attempt", rivals=(), when="fighting"), *rest]
    return Step(part, _unless_idle(scene, part, actions, bool(rest)), rest)


def _meanwhile(scene: Scene, part: Part, deed: Part | None) -> Sequence[Action]:
    """A search or a vigil has its result. Any other long deed is only told, in the same words."""
    is_a_quest = deed and has_cue(forms.verb_of(scene.world, deed.text), "seeking")
    if deed and is_a_quest:
        return [replace(each, quote=part.text) for each in bind(scene, [deed]).actions]
    return [part.action("do", manner="in passing")] if deed else []


def _standard(scene: Scene, part: Part) -> tuple[list[Action] | None, Doubt | Refusal | None]:
    """The standard action that the words spell out, or why it cannot be."""
    is_spoken = part.kind in _SPOKEN and (
        subjects.QUOTED.search(part.text)
        or "?" in part.text
        or part.kind == "not"
        or (scene.world.fight and part.kind == "press")
        or "you" in describe.words_in(part.text)
        or hearers.addressed(scene.story, part.text)
    )
    try:
        return (deeds.standard(scene, part) if part.who and not is_spoken else None), None
    except (Doubt, Refusal) as error:
        return None, error if part.kind not in (*_SPOKEN, *TABLE_TALK) else None


def _lead(
    scene: Scene, left: Sequence[Part], parsed: list[Action] | None, trouble: Exception | None
) -> choosing.Meant | None:
    outweighs = partial(_outweighs, scene, left[0], parsed=parsed, trouble=trouble)
    is_handiwork = parsed and parsed[0].verb in fittings.RULES
    if not (
        lead := choosing.meant(scene, left, bool(trouble), outweighs if is_handiwork else None)
    ):
        return None
    if lead.action.verb == "buy" and paying.is_no_plain_purchase(
        scene.story, lead.part, lead.action
    ):
        return None
    is_only_tried = parsed and parsed[0].verb == "attempt" and not parsed[0].effects
    is_an_idiom = (lead.is_clear and trouble) or (lead.is_certain and is_only_tried)
    return lead if is_an_idiom or outweighs(lead.action) else None


def _unless_idle(scene: Scene, part: Part, actions: list[Action], has_more: bool) -> list[Action]:
    """Words that only lead up to the next step are no step of their own."""
    first, passing = actions[0], [part.action("refrain", manner="in passing")]
    if first.verb in ("attempt", "do"):
        is_a_scrap = not scene.world.fight and forms.form_of(scene.world, part.text) == "scrap"
        if is_a_scrap and has_more and len(part.text.split()) < 3:
            return passing
        if near := choosing.perhaps_meant(scene, part):
            as_typed = labels.of(scene.story, part.kind, first), actions
            raise Doubt(f"“{part.text.rstrip('.')}”: do you mean to", [near, as_typed])
        if is_a_scrap and first.verb == "do" and not (first.effects or part.joint):
            return [part.action("muse", manner="in passing")]
    is_there = [(action.verb, action.target) for action in actions] == [("go", scene.story.here)]
    return (
        passing if has_more and (is_there or first.verb == "muse") and not first.group else actions
    )


def _along(scene: Scene, lead: choosing.Meant) -> Step:
    first = errands.picking_up(scene.story, lead.part, lead.action)
    more = people.other_subjects(scene.story, lead.part, lead.action)
    return Step(lead.part, [*first, lead.action, *more], lead.rest)


def _unless_answered(step: Step) -> Step:
    """What an author has written is the answer to "I look at the plate. Is there a date?"."""
    is_shown = step.actions[-1].verb == "look" and step.actions[-1].clues
    is_asked = step.rest and step.rest[0].kind == "yesno" and step.rest[0].guessed
    return replace(step, rest=step.rest[1:]) if is_shown and is_asked else step


def _outweighs(
    scene: Scene, part: Part, lead: Action, parsed: list[Action] | None, trouble: Exception | None
) -> bool:
    """Whether a lead is what is meant, though the words also read as a standard action."""
    story = scene.story
    if not (parsed or trouble):
        return True
    verbs = {parse.verb for parse in grammar.parses(part.text, story.party)}
    target = story.entities.get(parsed[0].target) if parsed else None
    is_a_trap = bool(parsed and parsed[0].effects and "trap" in verbs)
    if lead.verb == "trigger":
        wordings = story.plot.adventure.trigger[lead.target].wordings
        if (
            parsed
            and isinstance(target, Thing)
            and (target.has("portable") or verbs != {"take"})
            and not leads_here.has_to_do_with(story, lead.target, target)
        ):
            return False
        own = {p.verb for wording in wordings for p in grammar.parses(wording, ())}
        is_opposed = (
            verbs & {"drop", "close", "lock", "put out", "sell", "hide", "burn", "take"}
            or is_a_trap
        ) and not verbs & own
        is_worked = (
            verbs == {"take"}
            and target
            and (not target.has("portable") or reach.is_carried(story, target))
            and len(matching.words_of(part.text)) > 3
        )
        return (
            bool(is_worked) or not is_opposed or samples.fit(story, part, wordings) >= samples.SURE
        )
    if not parsed:
        return not verbs.isdisjoint(_FORGIVING) and (
            lead.verb != "buy" or isinstance(trouble, Doubt) or "buy" not in verbs
        )
    first = parsed[0]
    if first.verb == "attempt" and verbs & {"mend", "bind", "lurk"}:
        return True
    if first.verb == "pay":
        return lead.verb == "buy" or (lead.verb in ("go", "take", "search") and not first.sum)
    if first.verb in fittings.RULES and target:
        is_a_door = (
            lead.verb == "go" and first.verb in ("open", "unlock") and not target.has("container")
        )
        is_moot = fittings.why_not(story, first.verb, target) and lead.verb in ("look", "search")
        return bool(
            is_moot or (is_a_door and re.search(r"\b(?:through|in|into|out|enter)\b", part.text))
        )
    is_fixed = first.verb == "take" and isinstance(target, Thing) and not target.has("portable")
    is_a_ride = lead.verb == "go" and not samples.has_phrase(part.text, _LIFTING)
    if first.verb == "take" and lead.verb == "buy":
        return lead.target == first.target
    return (is_fixed and (lead.verb in ("take", "look") or is_a_ride)) or (
        first.verb == "talk" and lead.verb in ("talk", "press")
    )
