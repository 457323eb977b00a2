"""The signs that a step's words mean a lead, as numbers for the learned weights."""

import re
from collections.abc import Sequence

from oracle.engine.entities import Person, Thing
from oracle.engine.story_state import Story, until_the_people_change
from oracle.engine.world import AnyWorld
from oracle.interpret import (
    gist,
    goals,
    grammar,
    matching,
    referents,
    samples,
    speech,
    topics,
)
from oracle.interpret.house import aims, reader
from oracle.interpret.house.tokens import masks
from oracle.interpret.leads import scene
from oracle.interpret.leads.scene import Lead
from oracle.interpret.scene import Part, Scene
from oracle.interpret.thesaurus import alike
from oracle.world import reach, ways

Signs = dict[str, float]

_CUES = {
    "question": r"\?|\b(?:ask|who|what|why|where|when|how|whether)\b",
    "quoted": r"[\"“]",
    "denial": r"\b(?:never|not|no|nor|without|instead)\b|n['’]t\b|\b(?:dont|wont|cant)\b",
    "musing": r"\b(?:maybe|should|wonder|later|yet|if|might|would|could|pretend\w*|think\w*)\b",
    "it": r"\b(?:it|them|that|this|those|one)\b",
    "someone": r"\b(?:him|her|you|your|he|she)\b",
    "back": goals.BACK.pattern,
    "onward": r"\b(?:in|into|inside|through|enter|down|up|on)\b",
}
_SMALL_TALK = "weather favourite hello morning thanks nice compliment hobby"
_INQUIRY = "saw happened night strange noticed suspicious anyone knows heard"
_MOST_WORDS = 24


def masks_of(world: AnyWorld) -> dict[str, str]:
    return _masks_of_people(world.story) | masks((c.name for c in world.party), ())


@until_the_people_change
def _masks_of_people(story: Story) -> dict[str, str]:
    return masks((), list(story.people)[-200:])


def _chances(table: Scene, words: str) -> dict[str, float]:
    return reader.chances_of(words, table.situation, masks_of(table.world))


def of(table: Scene, part: Part, line: str, leads: Sequence[Lead]) -> list[Signs]:
    shared = _of_the_words(table, part, line)
    return [shared | own for own in _of_the_leads(table.story, part, line, leads)]


def presses(table: Scene, line: str) -> bool:
    """To someone who is holding back, anything but a plain question is pressure."""
    chances = _chances(table, line)
    pressure = sum(chances.get(kind, 0) for kind in ("press", "show", "accuse", "give", "pay"))
    *appeal, _ = (each.aim for each in speech.points(table.story, line))
    is_an_appeal = any(aim not in (*aims.QUESTIONS, "greeting", "thanks") for aim in appeal)
    return (
        pressure > 0.25
        or is_an_appeal
        or not re.search(r"\?|\b(?:ask|question|talk)", line, re.IGNORECASE)
    )


def _of_the_words(table: Scene, part: Part, line: str) -> Signs:
    """Those that are the same for every lead."""
    adventure, chances = table.story.plot.adventure, _chances(table, part.text)
    said = matching.words_of(part.text)
    signs = {f"reads as {kind}": chance**0.5 for kind, chance in chances.items()}
    for name, cue in _CUES.items():
        signs[name] = bool(re.search(cue, part.text, re.IGNORECASE))
        signs[f"{name} in the line"] = bool(re.search(cue, line, re.IGNORECASE))
    return signs | {
        "like the goal": gist.sameness(line, f"{adventure.goal} {adventure.opening}"),
        "words of the goal": gist.overlap(line, f"{adventure.goal} {adventure.opening}"),
        "like small talk": gist.best_fit(line, _SMALL_TALK),
        "like an inquiry": gist.sameness(line, _INQUIRY),
        "shortness": 1 / (1 + len(said)),
        "share of the line": len(said) / max(len(matching.words_of(line)), len(said), 1),
        "opens the line": line.startswith(part.text),
        "ends the line": line.endswith(part.text),
    }


def _of_the_leads(story: Story, part: Part, line: str, leads: Sequence[Lead]) -> list[Signs]:
    scenery = {n: fit for n in scene.scenery(story) if (fit := matching.mention(part.text, n))}
    listener = _listener(story, line)
    goal = (
        goals.goal_of(story, part.thing or part.whom, part.text)
        if part.kind in ("go", "travel")
        else None
    )
    typed = (*part.things, "" if part.kind in ("say", "press", "show") else part.whom)
    objects, all_signs = [each for each in typed if not matching.is_pronoun(each)], []
    company, focus = reach.company(story), story.get(story.focus, Thing)
    for lead in leads:
        text = _without_the_person(story, lead, part.text)
        own_words = _likeness(text, lead)
        signs = own_words | {f"is {lead.kind}": 1}
        whole = (
            own_words
            if line == part.text
            else _likeness(_without_the_person(story, lead, line), lead)
        )
        signs |= {f"{name} in the line": value for name, value in whole.items()}
        own = {word for name in lead.names for word in matching.words_of(name)}
        others = (v for name, v in scenery.items() if own.isdisjoint(matching.words_of(name)))
        signs["names something else"] = max(others, default=0)
        signs["alone of its kind"] = 1 / sum(other.kind == lead.kind for other in leads)
        signs["was last in hand"] = bool(focus and focus.name in lead.names)
        signs["is the object"] = max(
            (matching.naming(o, n) for o in objects for n in lead.names), default=0
        )
        signs["object is like it"] = max(
            (gist.sameness(o, f"{' '.join(lead.names)} {lead.setting}") for o in objects), default=0
        )
        signs["has an object"] = bool(objects)
        theirs = " ".join((*lead.names, lead.setting, lead.result))
        signs["object is foreign"] = any(
            not matching.heard_in(theirs, matching.head(each)) for each in objects
        )
        signs["company"] = bool(company)
        if lead.person:
            signs["put to them"] = lead.person == listener
            signs["put to another"] = listener not in ("", lead.person)
            signs["last spoken to"] = lead.person == story.listener
            signs["is here"] = any(person.id == lead.person for person in company)
        if lead.kind == "go":
            signs |= _of_a_way(story, lead) | {"is the goal": goal == lead.key}
            signs["has another goal"] = goal not in (None, lead.key)
        elif lead.kind == "trigger":
            signs |= _of_a_deed(story, part, lead)
        elif lead.kind in ("ask", "look"):
            clue = story.plot.adventure.clue[lead.key]
            signs["rolled"], signs["any topic"] = bool(clue.roll), not clue.about
            signs["bearing"] = topics.bearing(story, clue, text)
        elif lead.kind == "read":
            signs["carried"] = reach.is_carried(story, story.entities[lead.action.target])
        elif lead.kind == "search":
            signs["hides something"] = bool(lead.result)
        all_signs.append(signs)
    for name in ("nearest name", "like the names", "like it all", "like it all in the line"):
        for signs in all_signs:
            rivals = (other[name] for other in all_signs if other is not signs)
            signs[f"lead in {name}"] = signs[name] - max(rivals, default=0)
    return all_signs


def _listener(story: Story, line: str) -> str:
    here = {person.id: referents.names_of(person) for person in reach.audience(story)}
    return matching.mentioned(line, here, 0.8) or ""


def _without_the_person(story: Story, lead: Lead, text: str) -> str:
    if lead.kind != "ask":
        return text
    return topics.subject_in(story, story.the(lead.person, Person), Part("say", text))


def _likeness(text: str, lead: Lead) -> Signs:
    said = set(matching.words_of(text)[:_MOST_WORDS])
    names = " ".join(lead.names)
    own = set(matching.words_of(names)[:_MOST_WORDS])
    near = (max((gist.nearness(typed, word) for word in own), default=0) for typed in said)
    best, second, *_ = (*sorted(near, reverse=True), 0, 0)
    signs = {
        "nearest name": best,
        "next nearest name": second,
        "named": max((matching.mention(text, name) for name in lead.names), default=0),
        "part of a name": gist.overlap(text, names),
        "like the names": max((gist.sameness(text, name) for name in lead.names), default=0),
        "like it all": gist.sameness(text, f"{names} {names} {lead.setting} {lead.result}"),
    }
    for name, passage in (("setting", lead.setting), ("result", lead.result)):
        signs[f"like the {name}"] = gist.sameness(text, passage)
        signs[f"words of the {name}"] = gist.overlap(text, passage)
        signs[f"a word like the {name}"] = gist.best_fit(text, passage)
    everything = f"{names} {lead.setting} {lead.result}"
    fits = [gist.sameness(word, everything) for word in said]
    foreign = sum(not matching.heard_in(everything, word) for word in said)
    return signs | {
        "least fitting word": min(fits, default=0),
        "foreign words": min(foreign, 4) / 4,
        "share that is foreign": foreign / max(len(said), 1),
    }


def _of_a_way(story: Story, lead: Lead) -> Signs:
    exits = [way for way in ways.ways_from(story) if ways.is_open(story, way)]
    way = next((way for way in exits if way.to == lead.key), None)
    unseen = [way.to for way in exits if way.to not in story.visited]
    return {
        "next door": bool(way),
        "was barred": bool(way and way.needs),
        "unseen": lead.key not in story.visited,
        "the one way on": unseen == [lead.key],
        "the way back": lead.key == story.came_from,
        "the only way": bool(way) and len(exits) == 1,
    }


def _of_a_deed(story: Story, part: Part, lead: Lead) -> Signs:
    said = matching.words_of(part.text)[:_MOST_WORDS]
    tried = [words for wording in lead.names if (words := matching.words_of(wording))]
    verbs, nouns = {w[0] for w in tried}, {word for words in tried for word in words[1:]}
    tools = [name for tool in scene.tools_for(story, lead.key) for name in tool.names]
    fit = samples.fit(story, part, lead.names)
    done = matching.words_of(grammar.from_the_verb(part.text, story.party))[:1]
    told = {*verbs, *nouns, *matching.words_of(lead.result)}
    return {
        "deed is in it": max((gist.nearness(w, word) for w in done for word in told), default=0),
        "deed is like it": gist.sameness(" ".join(done), " ".join(verbs)),
        "deed is any deed": not samples.ANY_DEED.isdisjoint(done),
        "fits": fit / 3,
        "surely fits": fit >= samples.SURE,
        "its verb": max((gist.nearness(w, verb) for w in said for verb in verbs), default=0),
        "opens with its verb": max(
            (gist.nearness(w, v) for w in said[:1] for v in verbs), default=0
        ),
        "its noun": max((gist.nearness(w, noun) for w in said for noun in nouns), default=0),
        "its opposite": any(alike(word, verb) < 0 for word in said for verb in verbs),
        "its tool": max((matching.mention(part.text, name) for name in tools), default=0),
        "is spoken": samples.is_spoken(lead.names),
        "wrecks": samples.wrecks(part.text) and not any(map(samples.wrecks, lead.names)),
        "hedged": samples.is_hedged(part, lead.names),
    }
