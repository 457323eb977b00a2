"""The people of a new adventure: a name, a look and a voice for each."""

from oracle.engine.names import capital, counted
from oracle.engine.standing import KIN
from oracle.story.adventure.making.casting import Figure
from oracle.story.adventure.making.draft import Draft, Row, named
from oracle.story.adventure.making.slots import Verbatim

_POSSESSIVE = {"she": "her", "he": "his", "they": "their"}
_OBJECT = {"she": "her", "he": "him", "they": "them"}
_FRIENDLY = ("friendly", "devoted")
_VOICE = ("wants", "pleased_by", "greeting", "shrugs", "thanks", "denies")


def is_friend(figure: Figure) -> bool:
    return figure.attitude in _FRIENDLY


def new_name(draft: Draft, pronoun: str) -> str:
    """No two people share a first or last name, so either will do to address them."""
    era = draft.cast["era"]
    names = (*draft.casting.taken, *(figure.name for figure in draft.casting.people))
    taken = {word for name in names for word in name.split()}
    first = draft.draw("first names", [n for n in era[pronoun] if n not in taken] or era[pronoun])
    surnames = [name for name in era["surnames"] if name not in taken] or era["surnames"]
    return f"{first} {draft.draw('surnames', surnames)}"


def absent(draft: Draft, figure: Figure | None, role: str, manners: str = "manners") -> Row:
    """Someone who can be spoken of. Only `present` puts them on the stage."""
    figure = figure or Figure()
    pronoun = figure.pronoun or ("they" if figure.name else draft.picks.pick(("she", "he")))
    role = figure.role or ("" if figure.name else role)
    if not figure.role and any(one.is_known and one.role == role for one in draft.casting.people):
        # The story has its reeve already.
        role = role and f"{'second' if role.startswith('deputy') else 'deputy'} {role}"
    own = [row for row in draft.tables["manners"] if row["look"] in figure.last_seen]
    manner = dict(draft.draw(manners, own or None))
    if not figure.name:
        manner["name"] = new_name(draft, "she" if pronoun == "they" else pronoun)
    name = figure.name or manner["name"]
    short = named(figure.name or _short(draft, name))["name"]
    is_a_calling = role and role not in name.lower() and role not in KIN.split("|")
    return named(name) | {
        # The house's people go by their first names. The player's go by what the player wrote.
        "name": short,
        "full": Verbatim(f"{name} the {role}" if is_a_calling else name),
        "known": Verbatim(f"{short} the {role}" if role and not figure.name else short),
        "role": Verbatim(role),
        "pronoun": pronoun,
        "his": _POSSESSIVE[pronoun],
        "him": _OBJECT[pronoun],
        "manner": manner,
    }


def _short(draft: Draft, name: str) -> str:
    """A model's names may begin with a title, so only the house's are cut short."""
    first, era = name.split()[0], draft.cast["era"]
    return first if first in era["she"] or first in era["he"] else name


def present(
    draft: Draft, figure: Figure | None, place: Row, role: str = "", manners: str = "manners"
) -> Row:
    """With no `role`, they are whoever works at the place."""
    figure, post = figure or Figure(), place["row"]
    person = absent(draft, figure, role or post.get("role", "neighbour"), manners)
    manner = person["manner"]
    key = draft.new_id(person["name"], "person")
    person |= {"id": key, "place": place}
    slots = draft.slots(p=person)
    manner["holds_back"] = Verbatim(slots.text(manner["holds_back"], is_prose=True))
    manner["self"] = Verbatim(slots.text(manner["self"]))
    entry = slots.filled({name: manner[name] for name in _VOICE})
    if figure.returning:
        entry["greeting"] = draft.picks.pick(
            draft.tables["again"]["friend" if is_friend(figure) else "other"]
        )
    draft.data["person"][key] = entry | {
        "name": person["title"],
        "called": _other_names(person, figure),
        "text": _description(person, figure, slots.text(manner["look"]).rstrip(".")),
        "at": place["id"],
        "pronoun": person["pronoun"],
        "attitude": _attitude(figure) or manner["attitude"],
    }
    draft.add("small_talk", p=person)
    if "talk" in post and person["role"] == post["role"]:
        draft.add("shop_talk", p=person)
    return person


def _other_names(person: Row, figure: Figure) -> list[str]:
    role = [f"the {person['role']}"] if person["role"] else []
    return role if figure.name else [*person["title"].split(), *role]


def _attitude(figure: Figure) -> str:
    """An old enemy has to be on speaking terms, to be of any use to a plot."""
    if figure.attitude == "hostile":
        return "wary"
    return figure.attitude if figure.attitude in ("wary", "neutral", *_FRIENDLY) else ""


def _description(person: Row, figure: Figure, look: str) -> str:
    who = figure.about or (counted(person["role"], 1) if person["role"] else "")
    lead = f"{capital(who.rstrip('.'))}. " if who else ""
    return f"{lead}{capital(person['name'])} {look}."


def bring_back_loose_ends(draft: Draft, teller: Row, cache: Row) -> None:
    table = draft.tables["loose_ends"]
    threads = zip(draft.casting.loose_ends, table["bundles"], strict=False)
    for number, (thread, bundle) in enumerate(threads, 1):
        draft.add(
            "loose_end",
            n=str(number),
            thread=Verbatim(thread.rstrip(".")),
            teller=teller,
            cache=cache,
            bundle=bundle,
            stranger=new_name(draft, draft.picks.pick(("she", "he"))),
            trail=draft.draw("trails", table["trails"]),
        )
