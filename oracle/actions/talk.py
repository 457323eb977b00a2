"""Talk. People answer from what they know, and the player says what nobody has written.

`other` is the clue, fact, promise or entity that is asked about, and `manner` the kind of speech.
"""

from oracle.actions import deeds, edges, gains, people
from oracle.actions.context import Context, Risk, draw_from
from oracle.actions.going import FOLLOWING
from oracle.actions.prompts import prompt
from oracle.engine import changes
from oracle.engine.action import Action, Pen
from oracle.engine.adventure import Clue
from oracle.engine.changes import Outcome
from oracle.engine.entities import ATTITUDES, PARTY, REPLY, Person
from oracle.engine.events import Offered
from oracle.engine.keywords import keywords, people_in
from oracle.engine.names import bare, capital, is_proper, listed
from oracle.engine.speech import quoted, said_by
from oracle.engine.story_events import Attended, Spoke, as_question
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, factions, ids, ledger, plot, reach
from oracle.world.apply import change
from oracle.world.describe import name_of

UNASKED = "unasked"
_ROLLS = ("easy", "normal", "hard")
_STATEMENTS = {
    "greeting": "ready_{}", "remark": "gist_remark_{}", "news": "gist_remark_{}",
    "kindness": "gist_kindness_{}", "insult": "insulted", "accept": "agreed",
}  # fmt: skip
"""The table of reactions to each, with a place for the attitude."""
_PARTING = describe.words_in("stay wait remain hang guard watch go leave home hide run")
_TELLING = ("where", "who", "why", "explain", "confess", "admit")
_GAVE_WAY, _LATELY = "gave way to this", 40
_KINDLY = "was spoken to kindly"
_KNOWS_ON = 80
"""On a d100: that someone can answer what nobody has written."""


def talk(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    story: Story = turn.world.story
    if not action.target:
        turn.emit(Spoke(action.who, "", action.quote))
        if action.guessed and not (turn.world.fight or context.retells or plot.is_authored(story)):
            context.hand_over(turn, Pen("What comes of that?", asked=action.quote))
        return None
    person = people.at_hand(story, action.target)
    if context.goes_awry(turn, action.who, person.name):
        return None
    at = len(turn.events)
    edges.show_themselves(turn)
    person = people.meet(context, turn, person.id)
    gist, is_cast = "", plot.is_cast(story, person)
    has_reacted = any(isinstance(e, Spoke) and e.to == person.name for e in turn.events)
    is_passing = action.manner in _STATEMENTS and not is_cast
    if is_passing and not has_reacted:
        gist = _reaction(context, turn, action, person)
    fact = story.facts.get(action.other)
    if fact and _will_tell(person, fact.is_known):
        is_a_repeat = fact.is_known and fact.question
        gist = (
            fact.text if is_a_repeat else f"{capital(name_of(person))} knows this much: {fact.text}"
        )
    answer = fact.text if fact and gist else ""
    turn.emit(Spoke(action.who, person.name, action.quote, person.attitude, gist, not gist, answer))
    # The words come first on the page, though the attitude had to be known to answer them.
    turn.events.insert(at, turn.events.pop())
    gains.mark(turn, "talked", person.id)
    if fact and answer:
        change(turn, changes.Fact(id=fact.id, known_by=(PARTY, person.id), quiet=True))
        if action.arguments == "in part" and not is_cast and person.attitude != "hostile":
            _hand_over(context, turn, action, person, "There may be more.")
    elif is_passing and action.manner != "greeting":
        told = f"{capital(name_of(person))} heard this from {action.who}: {action.quote}"
        change(
            turn,
            changes.Fact(told, "", (person.id,), (PARTY, person.id), question="deed", quiet=True),
        )
        if action.manner in ("news", "remark") and not (context.retells or turn.world.fight):
            context.hand_over(turn, Pen(f"What does {name_of(person)} say?", (), person.id))
    elif action.other in plot.clues_at(story, person.id):
        _give_clue(context, turn, person, action.other, action.arguments == UNASKED)
    elif reply := "" if gist else _reply(context, turn, action, person):
        context.voice(turn, reply)
        _raise_topics(turn, person, only_new=False)
    elif not (gist or is_passing):
        _leave_to_the_player(context, turn, action, person)
    _take_it_to_heart(turn, action, person)
    return None


def _reaction(context: Context, turn: AnyTurn, action: Action, person: Person) -> str:
    """To words that ask nothing."""
    mood = "friendly" if person.talking or person.attitude == "devoted" else person.attitude
    table = _STATEMENTS[action.manner].format(mood or "neutral")
    return context.draw(turn, table, name=name_of(person))


def _take_it_to_heart(turn: AnyTurn, action: Action, person: Person) -> None:
    """An insult costs a step. Kind words win one, once, from someone who was only wary."""
    if turn.world.story.is_character(person.id):
        return
    if action.manner == "insult":
        people.remember(turn, person.id, f"was insulted by {action.who}", "worse")
    elif action.manner == "kindness" and person.attitude == "wary" and _KINDLY not in person.memory:
        people.remember(turn, person.id, _KINDLY, "better")


def _will_tell(person: Person, is_known: bool) -> bool:
    """What is common knowledge, anyone tells. A secret takes trust."""
    return is_known or person.talking or person.attitude == "devoted" or person.has("authored")


def _give_clue(context: Context, turn: AnyTurn, person: Person, key: str, is_unasked: bool) -> None:
    story: Story = turn.world.story
    clue, wants = story.plot.adventure.clue[key], story.plot.adventure.person[person.id].wants
    if not clue.roll or person.talking:
        if is_unasked and context.describes:  # So that it is not passed off as the answer.
            context.passage(turn, context.draw(turn, "digresses", name=name_of(person)))
        gains.find_clue(context, turn, key)
        if context.describes:
            _raise_topics(turn, person, only_new=True)
        return
    context.voice(
        turn, capital(clue.holds_back) or context.draw(turn, "holding_back", name=name_of(person))
    )
    gains.mark(turn, "raised", key)
    gains.mark(turn, "holding", key)
    about = f" about {topic}" if (topic := topic_of(story, clue)) else ""
    turn.emit(Offered(f"press {name_of(person)}{about}", f"/press {person.name}{about}"))
    if wants and not person.want:
        people.revise(turn, person.id, f"is holding back, and wants {wants}", want=wants)


def topic_of(story: Story, clue: Clue) -> str:
    """The subject under which a person raises it: one that the party has met, if there is one."""
    adventure = story.plot.adventure
    seen = [adventure.opening, adventure.goal, *story.people]
    seen += [f"{story.entities[key].name} {story.entities[key].text}" for key in story.visited]
    seen += [known.text for known in plot.known_clues(story).values()]
    words = keywords(" ".join(seen))
    return next((t for t in clue.about if keywords(t) <= words), next(iter(clue.about), ""))


def _raise_topics(turn: AnyTurn, person: Person, *, only_new: bool) -> None:
    story: Story = turn.world.story
    clues = plot.clues_at(story, person.id)
    fresh = [key for key in clues if not plot.has_mark(story, "raised", key)]
    for key in fresh:
        gains.mark(turn, "raised", key)
    topics = dict.fromkeys(topic_of(story, clues[key]) for key in (fresh if only_new else clues))
    if subjects := listed(filter(None, topics), "or"):
        turn.notices.append(f"You could ask {name_of(person)} about: {subjects}.")


def _reply(context: Context, turn: AnyTurn, action: Action, person: Person) -> str:
    """What they say from what is on record. Empty if that does not answer it."""
    story: Story = turn.world.story
    name, role = name_of(person), story.plot.adventure.person.get(person.id)
    if action.manner == "chat":
        return said_by(person.name, action.arguments)
    if told := plot.known_clues(story).get(action.other):
        return f"{capital(name)} goes over it again: {quoted(told.text)}"
    if action.other in story.facts:
        return context.draw(turn, "holding_back", name=name)
    if debt := story.promises.get(action.other):
        return f"{capital(name)} has not forgotten. {ledger.in_words(story, debt)}."
    sought = story.entities.get(action.other) if action.manner == "where" else None
    if sought and not sought.is_("missing") and (there := describe.whereabouts(story, sought)):
        return said_by(person.name, there)
    if action.manner == "wares" and reach.wares(story):
        turn.emit(Attended(action.other or reach.wares(story)[0].id))
        return describe.for_sale(story)
    if action.manner == "name":
        return _introduce(context, turn, person)
    if action.manner == "want" and (want := person.want or (role.wants if role else "")):
        people.revise(turn, person.id, want=want)
        return context.draw(turn, "gist_want", name=name, want=want)
    if action.manner == "want" and not (role or person.has("established")):
        want = context.draw(turn, "wants")
        people.revise(turn, person.id, want=want)
        return context.draw(turn, "gist_want", name=name, want=want)
    if action.manner == "promise":
        change(turn, *action.effects)
        return context.draw(turn, "promised", name=name)
    if action.manner == "kept":
        change(turn, *action.effects)
        people.remember(turn, person.id, "saw the party keep its word", "better")
        return context.draw(turn, "word_kept", who=name)
    if action.manner == "settling":
        change(turn, *action.effects)
        return context.draw(turn, "settles_up", name=name)
    if action.manner == "thanks":
        return context.draw(turn, "courtesy", name=name)
    if action.manner == "showing":
        shown = name_of(story.entities[action.tool])
        return f"{capital(name)} takes a long look at {shown}." if role else ""
    if not role:
        return ""
    if action.manner in _STATEMENTS:
        return _reaction(context, turn, action, person)
    if action.manner in ("request", "work"):
        return context.draw(turn, f"no_{action.manner}", name=name)
    if role.shrugs:
        return said_by(person.name, draw_from(turn, role.shrugs))
    # While they have something left to tell, the words may only have missed it.
    return context.draw(turn, "puzzled" if plot.clues_at(story, person.id) else "shrugs", name=name)


def _introduce(context: Context, turn: AnyTurn, person: Person) -> str:
    """The fisherman turns out to be Jory, and still answers to "the fisherman"."""
    if person.has("authored"):
        others = [name for name in person.called if name not in person.name]
        return f"This is {', '.join([person.name, *others[:1]])}. {person.text}".strip()
    if is_proper(person.name):
        return f"“{person.name}.”"
    name = people.new_name(context, turn)
    change(turn, changes.Set(person.id, name=name))
    return f"“{name},” says {name_of(person)}."


def _leave_to_the_player(context: Context, turn: AnyTurn, action: Action, person: Person) -> None:
    """The dice say whether they know and will tell. What they tell is the player's to write."""
    name, question = name_of(person), as_question(action.quote)
    warmth = ATTITUDES.index(person.attitude or "neutral")
    if not (person.talking or warmth):
        context.voice(turn, context.draw(turn, "gist_open_hostile", name=name))
    elif action.manner == "work" and turn.picks.roll(6) > warmth + 2:
        context.voice(turn, context.draw(turn, "no_work", name=name))
    elif action.manner == "work":
        lead = f"{capital(name)} does have something that needs doing."
        _hand_over(context, turn, action, person, lead)
    elif action.manner in ("request", "come"):
        is_bound = person.talking or person.is_(FOLLOWING) or _has_agreed(turn, action, person)
        is_yes = is_bound or turn.picks.roll(6) <= warmth + 2
        yes = "comes_along" if action.manner == "come" else "gist_yes"
        context.passage(turn, context.draw(turn, yes if is_yes else "gist_no", name=name))
        said = f"{capital(name)} said {'yes' if is_yes else 'no'} to this: {action.quote}"
        change(
            turn,
            _as_replied(turn, person, said, question),
            *(action.effects if is_yes else ()),
        )
        if is_yes and not action.effects:
            _after_a_yes(turn, action, person)
        elif not is_yes:
            turn.notices.append(f"You could offer something, or press {name}.")
    elif action.manner == "showing":
        shown = name_of(turn.world.story.entities[action.tool])
        _hand_over(context, turn, action, person, f"{capital(name)} looks at {shown}.")
    elif action.manner == "whether" and (is_so := _on_record(turn.world.story, action, person)):
        _hand_over(context, turn, action, person, f"The truth is {is_so}.")
    elif action.manner == "whether":
        lead = f"The dice say that the answer is {'yes' if turn.picks.roll(2) == 1 else 'no'}."
        _hand_over(context, turn, action, person, lead)
    else:
        knows = person.talking or action.manner == "own" or turn.picks.roll(100) <= _KNOWS_ON
        lead = "has an answer" if knows else "has less to tell than you hoped"
        _hand_over(context, turn, action, person, f"{capital(name)} {lead}.")


def _has_agreed(turn: AnyTurn, action: Action, person: Person) -> bool:
    """They are held to a word that they did give."""
    if describe.words_in(action.quote).isdisjoint(("agreed", "promised")):
        return False
    story: Story = turn.world.story
    has_terms = any(person.id in (p.debtor, p.creditor) for p in story.promises.values())
    facts = (fact for fact in story.latest_facts(_LATELY) if person.id in fact.about)
    return has_terms or any(_GAVE_WAY in fact.text for fact in facts)


def _on_record(story: Story, action: Action, person: Person) -> str:
    """Yes or no, to a question on whose side they are, or on a debt that is not on the books."""
    asked = describe.words_in(action.quote)
    dealings = (p for p in story.promises.values() if person.id in (p.debtor, p.creditor))
    if "owe" in asked and "you" in asked and not any(dealings):
        return "no"
    if "owe" in asked and "you" not in asked and describe.plain_words(action.quote) & {"i", "we"}:
        creditors = people_in(story, action.quote)
        if any(ledger.debt_between(story, PARTY, each.id, "") for each in creditors):
            return "yes"
    named = [f for f in factions.known(story) if describe.words_in(bare(f.name)) <= asked]
    is_of_their_side = "you" in asked and not asked.isdisjoint(("one", "with", "member", "work"))
    if named and is_of_their_side and person.serves:
        return "yes" if person.serves == named[0].id else "no"
    return ""


def _after_a_yes(turn: AnyTurn, action: Action, person: Person) -> None:
    """Nothing has changed hands yet, so say how it can."""
    name = name_of(person)
    if person.is_(FOLLOWING) and describe.words_in(action.quote) & _PARTING:
        change(turn, changes.Set(person.id, drop=(FOLLOWING,)))
    if action.sum:
        turn.emit(Offered(f"pay {name} {action.sum}", f"/pay {action.sum} to {name}"))
    elif describe.words_in(action.quote) & {"lend", "loan", "borrow", "spare"}:
        turn.notices.append(f"Say what you take from {name}, and how much.")


def _as_replied(turn: AnyTurn, person: Person, said: str, question: str) -> changes.Fact:
    """So that the same question gets the same reply."""
    key = ids.fresh(turn.world.story, f"{REPLY}-{len(turn.world.story.facts)}")
    return changes.Fact(said, key, (person.id,), (PARTY, person.id), question=question, quiet=True)


def _hand_over(context: Context, turn: AnyTurn, action: Action, person: Person, lead: str) -> None:
    about = tuple(key for key in (action.other, action.tool) if key in turn.world.story.entities)
    if action.manner != "whether":
        lead = f"{lead} {prompt(context, turn, action.manner, but=person.id)}"
    asks = f"What does {name_of(person)} say?"
    context.hand_over(turn, Pen(asks, about, person.id, lead, asked=as_question(action.quote)))


def press(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    """Persuading, lying and threatening take a roll."""
    story: Story = turn.world.story
    person = people.at_hand(story, action.target) if action.target else None
    clue = plot.clues_at(story, action.target).get(action.other)
    if person and clue and clue.roll and not person.talking:
        return _press_for_a_clue(context, turn, action, person)
    if clue:
        return talk(context, turn, action)
    is_a_lie, is_news = action.manner == "lie", any(f.id == action.other for f in story.secrets)
    success = _on_giving_way(story, action, person) if person else Outcome()
    worked = context.roll(
        turn, Risk(action.who, action.quote, success, to=action.target, uncertain=True)
    )
    if worked is False and person and is_a_lie:
        people.remember(turn, person.id, edges.CAUGHT_LYING)
    is_won_over = worked and not (is_a_lie or action.manner == "deal")
    if is_won_over and person and plot.is_cast(story, person):
        turn.notices.append(deeds.NOTHING_NEW)
    elif is_won_over and person:
        person = people.revise(turn, person.id, talking=True)
        if told := story.facts.get(action.other):
            turn.notices += (
                [] if is_news else [f"{capital(name_of(person))} knows this much: {told.text}"]
            )
        is_for_words = not describe.words_in(action.quote).isdisjoint(_TELLING)
        if not (told and is_news) and (
            is_for_words or action.manner not in (*_STATEMENTS, "request", "")
        ):
            _hand_over(context, turn, action, person, f"{capital(name_of(person))} talks.")
    return worked


def _on_giving_way(story: Story, action: Action, person: Person) -> Outcome:
    """They tell what was asked after, or else what they agreed to or believe goes on record."""
    name, is_a_lie = name_of(person), action.manner == "lie"
    gain = {"lie": f"{name} believes it", "deal": action.arguments}.get(action.manner)
    if action.other in story.facts:
        return Outcome(f"{name} talks", (*action.effects, changes.Reveal(action.other)))
    said = f"believes this: {action.arguments}" if is_a_lie else f"{_GAVE_WAY}: {action.quote}"
    said = f"{capital(name)} {said}" + ("" if said.endswith((*".!?", '"', "”")) else ".")
    knowers = (PARTY, person.id)
    fact = changes.Fact(said, "", (person.id,), knowers, is_a_lie, (), "deed", quiet=not is_a_lie)
    paid = next((f" for {c.sum}" for c in action.effects if isinstance(c, changes.Pay)), "")
    return Outcome(gain or f"{name} gives way{paid}", (*action.effects, fact))


def _press_for_a_clue(context: Context, turn: AnyTurn, action: Action, person: Person) -> bool:
    """Proof, a bribe, a favour or their devotion each make it a step easier."""
    story: Story = turn.world.story
    clue = story.plot.adventure.clue[action.other]
    eased = (action.manner == "with proof") + plot.has_mark(story, "obliged", person.id)
    eased += bool(action.spent)
    change(turn, *action.spent)
    eased += (person.attitude == "devoted") - (person.attitude == "hostile")
    roll = _ROLLS[max(0, min(_ROLLS.index(clue.roll) - eased, 2))]
    gains.mark(turn, "talked", person.id)
    risk = Risk(action.who, action.quote, to=person.id)
    worked = gains.authors_roll(context, turn, risk, roll, f"{name_of(person)} talks")
    if not worked:
        context.passage(turn, context.draw(turn, "late_talk", name=name_of(person)))
    context.tell_so_far(turn)
    gains.find_clue(context, turn, action.other)
    if not worked:
        gains.lose_time(context, turn)
    return True


def please(context: Context, turn: AnyTurn, action: Action) -> None:
    """Their want is met, and they no longer hold anything back."""
    person = people.meet(context, turn, action.target)
    role = turn.world.story.plot.adventure.person.get(person.id)
    gains.mark(turn, "pleased", person.id)
    thanks = said_by(person.name, role.thanks) if role and role.thanks else ""
    context.passage(turn, thanks or context.draw(turn, "thanks", name=name_of(person)))
    people.win_over(turn, person.id)


def recruit(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    person = people.meet(context, turn, action.target)
    joins = Outcome(f"{name_of(person)} joins the party", (changes.Join(person.id),))
    if person.talking or person.attitude == "devoted":
        context.enlist(turn, person)
        return True
    return context.roll(turn, Risk(action.who, action.quote, joins, to=person.id, uncertain=True))
