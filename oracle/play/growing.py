"""A made adventure grows from the campaign: its town, its people as they are, and what presses."""

from dataclasses import replace
from typing import Any

from oracle.actions import trails
from oracle.actions.going import FOLLOWING
from oracle.engine.entities import ESTABLISHED, PARTY, SCHEMER, Faction, Person, Place
from oracle.engine.names import bare, capital
from oracle.engine.story_state import Clock, Story
from oracle.interpret import prose
from oracle.interpret.premise import MOST_OF_EACH, figure_of
from oracle.play import sequels
from oracle.story.adventure.curtain import is_the_case
from oracle.story.adventure.making.casting import Casting, Figure, Part, Spot
from oracle.story.adventure.staging import KEEPER, STAGED
from oracle.story.campaign import dues, signs, whereabouts
from oracle.world import factions, purse
from oracle.world.describe import name_of

_KIN = (
    "mother", "father", "sister", "brother", "daughter", "son", "aunt", "uncle", "niece", "nephew",
    "cousin", "wife", "husband",
)  # fmt: skip


def grown(story: Story, casting: Casting) -> Casting:
    """`casting` is what the premise's own words ask for. What play has settled overrules it."""
    # The missing are a case of their own, and no loose end to be given a stranger's name.
    lost = [person.name for person in story.living if person.is_("missing")]
    ends = tuple(end for end in casting.loose_ends if not any(name in end for name in lost))
    ends = tuple(end for end in ends if not (casting.kind == "mystery" and is_the_case(end)))
    casting = replace(casting, money=purse.coin_of_the_land(story), loose_ends=ends)
    casting = _in_its_places(story, _with_its_people(story, casting))
    if casting.kind == "delve":
        return _after_the_takings(story, casting)
    casting = _about_the_dead(story, _about_the_missing(story, casting))
    return _about_debts_and_plans(story, casting) if casting.kind == "job" else casting


def _as_they_are(
    story: Story, person: Person, figure: Figure | None = None, part: Part = ""
) -> Figure:
    if not figure:
        role = next((bare(n) for n in person.called if bare(n).islower()), "")
        is_plain = role or person.has("authored")  # An author's words were for that story.
        figure = Figure(person.name, role) if is_plain else figure_of(person.name, person.text)
        figure = replace(figure, last_seen=person.text)
    side, haunt = factions.side_of(story, person), story.get(person.home or person.at, Place)
    unmet = side.attitude if side else "wary" if person.has(SCHEMER) else "neutral"
    # Whoever "keeps the temple" is no villain for that.
    is_wronged = figure.part == "villain" and (haunt or person.attitude in ("friendly", "devoted"))
    return replace(
        figure,
        name=person.name,
        about=figure.about or _as_kin(person, figure.role),
        haunt=haunt.name if haunt else "",
        part=part or ("" if is_wronged else figure.part),
        pronoun=person.pronoun or figure.pronoun,
        attitude=figure.attitude or person.attitude or unmet,
        is_known=True,
    )


def _as_kin(person: Person, role: str) -> str:
    """ "A daughter" says nothing, without whose she is."""
    return next(iter(person.ties), person.text) if role in _KIN else ""


def _cast(story: Story, casting: Casting, person: Person, part: Part) -> Casting:
    old = next((one for one in casting.people if one.name == person.name), None)
    others = (one for one in casting.people if one is not old)
    return replace(casting, people=(_as_they_are(story, person, old, part), *others))


def _with_its_people(story: Story, casting: Casting) -> Casting:
    """Nobody who is dead, held or missing walks on, and a victim who has been found is none."""
    known, figures, has_a_town = story.people, list[Figure](), bool(whereabouts.town_of(story))
    for figure in casting.people:
        if not (person := known.get(figure.name)):
            # "Thinks it was a burglar" puts no burglar in the street.
            figures += [figure] * bool(figure.name or figure.part or not has_a_town)
        elif factions.is_free(person):
            was_found = trails.thread_for(person) in story.threads
            figures.append(
                _as_they_are(story, person, replace(figure, part="") if was_found else figure)
            )
        elif figure.part == "victim" and (person.present or casting.kind == "mystery"):
            figures.append(_as_they_are(story, person, figure))
    # Whoever travels with the party stays with it, and is no suspect across town.
    named = {figure.name for figure in figures}
    named |= (ours := {p.name for p in story.living if p.is_(FOLLOWING)})
    figures = [one for one in figures if one.name not in ours]
    own = (p for p in story.living if p.has(ESTABLISHED) and factions.is_free(p))
    figures += [_as_they_are(story, person) for person in own if person.name not in named]
    if casting.kind == "delve":
        townsfolk = {p.name for p in story.living if has_a_town or p.has(ESTABLISHED)}
        parts = ("patron", "villain")
        figures = [one for one in figures if one.part in parts or one.name not in townsfolk]
    keepers = [
        _as_they_are(story, p) for p in story.living if p.has(KEEPER) and factions.is_free(p)
    ]
    figures = [one for one in figures if one.part or all(one.name != k.name for k in keepers)]
    keepers = [k for k in keepers if all(one.name != k.name for one in figures)]
    return replace(casting, people=tuple(figures[:MOST_OF_EACH]), keepers=tuple(keepers))


def _spot(place: Place, is_scene: bool = False) -> Spot:
    # An earlier adventure has added what was to be seen there then.
    text = " ".join(prose.sentences(place.text)[: 1 if place.has(STAGED) else None])
    sort = "town" if "town" in place.called else next(iter(place.called), "")
    return Spot(place.name, sort, is_scene, text, is_known=True)


def _in_its_places(story: Story, casting: Casting) -> Casting:
    """Only what is a walk from the town is in it. A delve is somewhere wild, or somewhere new."""
    if not (town := whereabouts.town_of(story)):
        return casting
    scene = next((spot for spot in casting.places if spot.is_scene), None)
    known = story.known_places
    if casting.kind == "delve":
        wild = (_spot(place, True) for place in sequels.undelved(story))
        is_asked_for = scene and (scene.sort in sequels.WILD or scene is not casting.places[0])
        site = scene if is_asked_for else next(wild, None)
        return replace(casting, places=(site,) if site else ())
    near = whereabouts.around(story, town.id)
    own = [p for p in known if p.id in near and p.has(ESTABLISHED)]
    spots = [_spot(p, bool(scene and scene.name == p.name)) for p in own][:MOST_OF_EACH]
    if scene and casting.kind == "job" and not any(spot.is_scene for spot in spots):
        spots.append(scene)
    return replace(casting, town=town.name, places=tuple(spots))


def _with_stakes(casting: Casting, hook: str, *won: dict[str, Any]) -> Casting:
    return replace(casting, hook=f"{casting.hook} {hook}".strip(), won=(*casting.won, *won))


def _after_the_takings(story: Story, casting: Casting) -> Casting:
    """A map from the last adventure leads to its takings. Whoever lost it has got there first."""
    if not sequels.open_lead(story, "delve"):
        return casting
    boss = sequels.the_boss(story)
    casting = replace(casting, prize=casting.prize or "the hidden takings")
    return _cast(story, casting, boss, "villain") if boss and factions.is_free(boss) else casting


def _about_the_dead(story: Story, casting: Casting) -> Casting:
    """Someone who was dead before it began was not found this morning."""
    victims = (story.people.get(one.name) for one in casting.playing("victim"))
    is_cold = casting.kind == "mystery" and any(each and each.is_("dead") for each in victims)
    return replace(casting, case="murder", is_cold=True) if is_cold else casting


def _about_the_missing(story: Story, casting: Casting) -> Casting:
    """Unless the premise asks for another case, it is about whoever has yet to be found."""
    lost = next((person for person in story.living if person.is_("missing")), None)
    victims = [one.name for one in casting.playing("victim")]
    if not lost or casting.prize or (victims and lost.name not in victims):
        return casting
    others = [name for name in victims if name != lost.name]
    if (
        casting.question
        and lost.name.split()[0] not in casting.question
        and (others or not victims)
    ):
        return casting
    casting = replace(
        _cast(story, casting, lost, "victim"),
        case="vanishing" if casting.kind == "mystery" else "rescue",
        is_cold=True,
    )
    # In a rescue they are on stage, under the adventure's own id.
    key = lost.id if casting.kind == "mystery" else "{victim.id}"
    found = {"op": "set", "id": key, "add": [FOLLOWING], "drop": ["missing", "gone"]}
    return _with_stakes(casting, "", found, {"op": "move", "id": key, "to": "here"})


def _has_the_book(story: Story) -> bool:
    """The player may have followed the lead in open play."""
    return any(each.name.endswith(bare(sequels.ACCOUNT_BOOK)) for each in story.entities.values())


def _face_of(story: Story, clock: Clock) -> Person | None:
    owner = dues.able(story, clock.owner)
    theirs = factions.members(story, owner) if isinstance(owner, Faction) else [owner]
    return next((one for one in theirs if one and factions.is_free(one)), None)


def _about_debts_and_plans(story: Story, casting: Casting) -> Casting:
    """A creditor has work that would clear the debt, and it is against whoever is plotting."""
    for owed in story.promises.values() if not casting.playing("patron") else ():
        creditor = story.get(owed.creditor, Person)
        if owed.debtor == PARTY and owed.sum and creditor and factions.is_free(creditor):
            hook = f"Do it, and {name_of(creditor)} will forget the {owed.sum}."
            casting = _cast(story, casting, creditor, "patron")
            casting = _with_stakes(casting, hook, {"op": "remove", "id": owed.id})
            break
    if (lead := sequels.open_lead(story, "job")) and not casting.case:
        prize = sequels.WAR_CHEST if _has_the_book(story) else sequels.ACCOUNT_BOOK
        casting = replace(casting, case="steal", prize=prize)
        payer = story.get(lead.about[0], Person) if lead.about else None
        if payer and factions.is_free(payer) and not factions.plans_of(story, payer.id):
            casting = _cast(story, casting, payer, "villain")
        if not casting.playing("patron") and (ally := sequels.ally(story)):
            casting = _cast(story, casting, ally, "patron")
    if casting.playing("villain"):
        return casting
    busy = {one.name for one in casting.people if one.part}
    for clock in sequels.plots(story):
        owner, face = dues.able(story, clock.owner), _face_of(story, clock)
        if owner and not (face and face.name in busy):
            mark = Figure(role="agent", about=f"an agent of {name_of(owner)}", part="villain")
            casting = (
                _cast(story, casting, face, "villain")
                if face
                else replace(casting, people=(mark, *casting.people))
            )
            hook = f"It would also be the end of {signs.in_a_sentence(clock)}."
            if not (casting.case or casting.prize):
                casting = replace(casting, case="steal", prize=sequels.WAR_CHEST)
                hook = f"Losing the chest would be the end of {signs.in_a_sentence(clock)}."
            key = owner.id if isinstance(owner, Faction) else "{mark.id}"
            crossed = {"op": "attitude", "id": key, "shift": "worse"}
            return _with_stakes(casting, capital(hook), {"op": "remove", "id": clock.id}, crossed)
    foes = (p for p in story.living if p.has(SCHEMER) and factions.is_free(p))
    foe = next((person for person in foes if person.name not in busy), None)
    return _cast(story, casting, foe, "villain") if foe else casting
