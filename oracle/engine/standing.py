"""What a description of someone settles about them, so that it is not rolled for."""

import re
from dataclasses import replace

from oracle.engine.entities import ATTITUDES, Person
from oracle.engine.patterns import lazy_regex
from oracle.engine.pronouns import pronoun_in

KIN = (
    "brother|sister|mother|father|son|daughter|wife|husband|cousin|uncle|aunt|nephew|niece|lover"
    "|partner|mentor|friend|apprentice|grandmother|grandfather|twin|fiancée?"
)
_TIE = lazy_regex(rf"\b(?:my|our) (?:\w+ )?({KIN})\b", re.IGNORECASE)
_STANDING = {
    "hostile": r"enemy|rival|nemesis|hates (?:us|me)",
    "friendly": r"client|friend|ally|patron|employer|partner|hire[ds]|ask(?:s|ed) (?:us|me)",
}


def as_described(person: Person) -> Person:
    said = person.text.lower()
    standing = (mood for mood, cue in _STANDING.items() if re.search(rf"\b(?:{cue})\b", said))
    stated = next((mood for mood in ATTITUDES if mood in said.split()), "") or next(standing, "")
    want = re.search(r"\b(?:wants|needs) ([^.;]{3,80})", person.text)
    # Only a tie that stands beside their own name, or opens what is said of them, is theirs.
    near = (
        f"{person.text.partition(person.name)[0][-40:]}"
        if person.name in person.text
        else said[:30]
    )
    then = re.sub(r"^(?:(?:,[^,]*,)? is|,) ", "", person.text.partition(person.name)[2])
    kin = _TIE.search(near) or _TIE.match(then)
    # In "His deputy, Clara", the "his" is not hers.
    after = person.text.partition(person.name)[2] or person.text
    return replace(
        person,
        attitude=person.attitude or stated or ("friendly" if kin else ""),
        want=person.want or (want[1] if want else ""),
        ties=person.ties or ((f"your {kin[1].lower()}",) if kin else ()),
        pronoun=person.pronoun or pronoun_in(f"{person.name} {kin[1] if kin else after}"),
    )
