"""Making the next adventure in play: from the premise, and from what the last one left."""

from dataclasses import replace

from oracle.engine.dice import Stream
from oracle.engine.entities import Person
from oracle.engine.keywords import keywords
from oracle.engine.names import bare, listed
from oracle.engine.story_events import AdventureBegan
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.interpret.premise import figure_of, kind_of
from oracle.play import authoring, growing, sequels
from oracle.play.context import PlayContext
from oracle.shipped import read_folder
from oracle.story.adventure.making.casting import Casting, Figure
from oracle.story.campaign import whereabouts
from oracle.world import factions, purse

_SEEDS = 2**32
_BOOK_TOKENS, _TURNS, _TURN_CHARS = 5000, 8, 600
_SURVIVORS, _LOOSE_ENDS = 3, 2
_ANSWERS = ("yes", "leave some out", "use none of them")


def made(context: PlayContext, turn: AnyTurn, kind: str, confirm: bool = True) -> authoring.Made:
    """Unless the player can `confirm` it, nothing is cast, and the premise only sets the age."""
    seed = turn.picks.roll(_SEEDS)
    casting = _casting(turn, kind, Stream(seed, "kind"))
    casting = replace(casting, played=_played(context, casting.kind))
    story: Story = turn.world.story
    has_an_author = context.player.once(lambda: authoring.has_an_author(context.gm))
    if confirm:
        casting = growing.grown(story, casting)
        # A model casts it from the whole campaign, so this list would only mislead.
        casting = casting if has_an_author else _confirmed(context, turn, casting)
        casting = sequels.led_into(story, casting, Stream(seed, "sequel"))
    else:
        casting = replace(_uncast(casting), frame=casting.kind, money=purse.coin_of_the_land(story))

    def write() -> authoring.Made:
        with context.thinking():
            picks = Stream(seed, "adventure")
            return authoring.make(casting, picks, context.gm, context.preferences, campaign)

    campaign = authoring.Campaign()
    if has_an_author:
        context.show("notice", authoring.WRITING)
        campaign = _campaign(context, turn)
    return context.player.once(write)


def _played(context: PlayContext, kind: str) -> frozenset[str]:
    """The triggers of the latest of a kind, so that no plot comes again until all have."""
    events = (event for played in context.session.history.turns for event in played.events)
    begun = (event.adventure for event in events if isinstance(event, AdventureBegan))
    others = len(read_folder("making")[f"{kind}_plots"]) - 1
    latest = [adventure for adventure in begun if adventure.kind == kind][-others:]
    return frozenset(key for adventure in latest for key in adventure.trigger)


def _campaign(context: PlayContext, turn: AnyTurn) -> authoring.Campaign:
    from oracle.gm.model.full.book import Book, block, joined

    story: Story = turn.world.story
    book = Book(secrets=True).opening(context.ruleset, turn.world, _BOOK_TOKENS)
    lately = block("lately", (each[:_TURN_CHARS] for each in context.memory.recent(_TURNS)))
    dead = [each.name for each in story.entities.values() if each.is_("dead")]
    ids = frozenset((*story.entities, *story.promises, *story.clocks))
    return authoring.Campaign(joined(book, lately), dead, list(story.party), ids)


def _casting(turn: AnyTurn, kind: str, picks: Stream) -> Casting:
    story: Story = turn.world.story
    last = story.quest.adventure if story.quest else None
    premise = story.premise or (last.setting if last else "")
    # A premise's plot is played once. Its town and its places stay.
    is_sequel = not story.premise or story.cast_from.split() == premise.split()
    # A barrow on the map does not make every adventure a delve, while the town has its troubles.
    is_troubled = whereabouts.town_of(story) and any(sequels.wanted(story).values())
    if not kind and (is_sequel or last or (is_troubled and kind_of(premise) in (None, "delve"))):
        kind = sequels.kind_for(story, picks)
    casting = authoring.casting_for(premise, kind, picks, [c.name for c in turn.world.party])
    if is_sequel:
        places = [replace(spot, is_scene=False) for spot in casting.places]
        town = casting.town if story.premise else ""
        kept = places if story.premise and kind != "delve" else []
        casting = Casting(casting.kind, premise, town=town, places=tuple(kept), is_sequel=True)
    gone = {person.name for person in story.people.values() if not person.present}
    staying = [one for one in casting.people if one.part == "victim" or one.name not in gone]
    survivors = [_survivor(p) for p in _survivors(story) if all(p.name != f.name for f in staying)]
    return replace(
        casting,
        people=(*staying, *survivors),
        loose_ends=tuple(_loose_ends(story)[-_LOOSE_ENDS:]),
        last_played=last.model_dump_json() if last else "",
        taken=(*story.people, *story.party),
    )


def _survivors(story: Story) -> list[Person]:
    """Those with most cause to remember the party, and then the latest met."""
    named = (p for p in story.living if p.name[:1].isupper() and factions.is_free(p))
    # Those whom only the premise has spoken of are cast by it, or not at all.
    # Someone who was passed on the road has no place among a town's own people.
    has_a_town = bool(whereabouts.town_of(story))
    known = [p for p in named if _is_met(p) or not (has_a_town or p.name in story.premise)]
    known.sort(key=lambda p: (p.fate == "spared", bool(p.memory), p.talking))
    return known[-_SURVIVORS:]


def _is_met(person: Person) -> bool:
    is_known_well = person.attitude and not person.has("established")
    return bool(person.has("authored") or is_known_well or person.memory)


def _survivor(person: Person) -> Figure:
    calling = next((bare(name) for name in person.called if name.startswith("the ")), "")
    # What an author wrote of someone tells where they stood then, which no longer holds.
    figure = (
        Figure(person.name, calling)
        if person.has("authored")
        else figure_of(person.name, person.text)
    )
    return replace(
        figure,
        pronoun=person.pronoun,
        attitude="hostile" if person.fate == "spared" else person.attitude,
        returning=_is_met(person),
        last_seen=person.text,
    )


def _loose_ends(story: Story) -> list[str]:
    """The questions that the last adventure left open, and then the player's own threads."""
    quest = story.quest
    revelations = quest.adventure.revelation.items() if quest else ()
    unsolved = [
        r.question for key, r in revelations if quest and r.culprit and key not in quest.known
    ]
    return [*filter(None, unsolved), *story.open_threads]


def _uncast(casting: Casting) -> Casting:
    bare_ = replace(casting, question="", town="", prize="", people=(), places=(), loose_ends=())
    return _without_stakes(bare_)


def _without_stakes(casting: Casting) -> Casting:
    return replace(casting, case="", is_cold=False, hook="", won=())


def _confirmed(context: PlayContext, turn: AnyTurn, casting: Casting) -> Casting:
    while lines := list(casting.lines()):
        context.show_all("notice", [f"Cast in a new {casting.kind}:", *(f"  {x}" for x in lines)])
        answer = turn.player.choose("Is that right?", _ANSWERS)
        if answer != 1:
            return _uncast(casting) if answer else casting
        typed = turn.player.write("Which? Give their names, with commas between:")
        names = [name for name in typed.replace(" and ", ",").split(",") if keywords(name)]
        if unknown := [name.strip() for name in names if without(casting, name) == casting]:
            context.show("notice", f"Not in the cast: {listed(unknown)[:200]}.")
        for name in names:
            casting = without(casting, name)
    return casting


def without(casting: Casting, name: str) -> Casting:
    def stays(words: object) -> bool:
        return not keywords(name) <= keywords(str(words))

    if not all(stays(one) for one in casting.people if one.part):
        casting = _without_stakes(casting)
    return replace(
        casting,
        question=casting.question if stays(casting.question) else "",
        town=casting.town if stays(casting.town) else "",
        prize=casting.prize if stays(casting.prize) else "",
        people=tuple(filter(stays, casting.people)),
        places=tuple(spot for spot in casting.places if stays(spot.name)),
        loose_ends=tuple(filter(stays, casting.loose_ends)),
    )
