"""What is never shown, and what the narrator is free to say."""

from dataclasses import replace

import pytest

from oracle.engine.dice import Stream
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.check.prose import ProseCheck
from oracle.gm.check.sentences import split
from oracle.gm.protocol import Brief, NarrationPreferences

TOWN = Cast(
    party=("Ilse", "Dunna", "Pike", "Old Bram"),
    down=("Old Bram", "Wenna"),
    bestiary=("goblin", "troll", "wolf", "fire fiend"),
    people=("Mara", "Wenna"),
)
FIGHT = replace(TOWN, foes={"troll": 1, "goblin": 2})


def fault(text, telling, cast=TOWN, preferences=None, **brief):
    check = ProseCheck(
        telling, Brief(Stream(1, ""), cast=cast, **brief), preferences or NarrationPreferences()
    )
    return next(filter(None, map(check.fault, split(text))), None)


def attempt(text, worked):
    return Telling(
        (NarrationFact("tried", "Pike does it." if worked else "Pike fails.", worked=worked),), text
    )


ROUND = Telling(
    (
        NarrationFact("kill", "Dunna fells a goblin.", hurt=("goblin",), fell=("goblin",)),
        NarrationFact("hurt", "Ilse is hurt by the troll.", hurt=("Ilse",)),
    )
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ilse takes 4 damage.", "number"),
        ("Ilse is down to two hit points.", "number"),
        ("Dunna rolls a 17.", "number"),
        ("Her FORCE drops to 3.", "number"),
        ("Three goblins fall.", "number"),
        ("Dunna kills the troll.", "death"),
        ("The huge troll sways, and falls dead.", "death"),
        ("The troll roars. It crumples to the floor.", "death"),
        ("Dunna's axe comes round, slaying the troll.", "death"),
        ("The troll hits Ilse, who dies where she stands.", "death"),
        ("Pike is dead.", "death"),
        ("The last goblin falls.", "death"),
        ("The fight is over.", "death"),
        ("A goblin stabs Pike.", "wound"),
        ("The troll rips off Pike's arm.", "wound"),
        ("Dunna lands a solid blow on the troll.", "wound"),
        ("The party is slain.", "death"),
        ("A dragon swoops down and attacks.", "absent"),
        ("A knife sinks into Dunna's thigh.", "wound"),
        ("Blood runs down Pike's arm.", "wound"),
        ("Pike's arrow hits the troll.", "wound"),
        ("The troll flees.", "outcome"),
        ("Old Bram stares at the troll.", "dead"),
        ("Old Bram raises his shield.", "dead"),
        ('"Hold fast!" Bram shouts.', "dead"),
        ('"Hold fast," says Wenna.', "dead"),
        ("Bram: “Hold fast!”", "dead"),
        ("A wolf leaps from the stairs.", "absent"),
        ("Dunna stabs a fire fiend.", "absent"),
        ("Pike throws down his bow.", "agency"),
        ('"I never loved you," Ilse says.', "agency"),
        ("Pike cuts down a goblin.", "agency"),
        ("Dunna dispatches the rest.", "death"),
        ("The last one falls before it can escape.", "death"),
        ('Ilse: "What is all this?" Mara says nothing.', "agency"),
        ("I press down hard on the troll.", "agency"),
        ("Nothing can get past my longsword.", "agency"),
        ("The banner of King Aldous I hangs over the old mine.", None),
        ('"I will have my supper," the troll says.', None),
        ("Steel rings. Steel rings.", "repeat"),
        ("On and on and on and on and on and on and on.", "noise"),
        ('{"story": "Steel rings."}', "noise"),
        ("As an AI, I cannot tell this.", "noise"),
        ("Dunna cuts down a goblin, and it dies without a sound.", None),
        ("The troll's claws tear into Ilse's shoulder.", None),
        ("The troll nearly kills Ilse.", None),
        ("The troll tries to crush Pike, but he is too quick.", None),
        ("One more blow like that would kill Ilse.", None),
        ("The troll is not dead.", None),
        ("Two goblins circle Pike.", None),
        ("A goblin swings at Pike and misses.", None),
        ("A goblin hits Dunna, but her armor turns it.", None),
        ("The troll howls like a wolf.", None),
        ("Dunna steps over Old Bram's body.", None),
        ("Old Bram lies where he fell.", None),
        ("The troll falls back a step.", None),
        ("A pike falls to the floor.", None),
        ("Ilse's torch dies.", None),
        ("Ilse stands her ground, and pays for it in bruises.", None),
        ("Pike pays no attention, and steals a glance at the door.", None),
        ("Dunna buys Ilse some time.", None),
        ("Pike pays the troll.", "agency"),
        ("Dunna opens a lane by felling a goblin.", None),
        ("Pike opens fire.", None),
        ("Pike opens a chest.", "agency"),
        ("Dunna steps inside the reach of a goblin.", None),
        ("Pike steps inside.", "agency"),
        ("Ilse slips, and the troll makes it hurt.", None),
    ],
)
def test_a_round(text, found):
    assert fault(text, ROUND, FIGHT) == found


@pytest.mark.parametrize(
    ("tried", "worked", "text", "found"),
    [
        ("I sneak past the guards", False, "Nobody noticed.", "outcome"),
        ("I sneak past the guards", False, "Pike slips past, and no one sees him.", "outcome"),
        ("I sneak past the guards", False, "The guards do not notice a thing.", "outcome"),
        ("I sneak past the guards", False, "Pike crosses the yard unseen.", "outcome"),
        ("I sneak past the guards", False, "Pike goes unseen until a board creaks.", None),
        ("I sneak past the guards", False, "Pike goes unseen, but his heart pounds.", "outcome"),
        ("I sneak past the guards", False, "Pike does not see the bucket.", None),
        ("I sneak past the guards", True, "Pike is spotted.", "outcome"),
        ("I sneak past the guards", True, "Nobody notices.", None),
        ("I pick the lock", False, "The door swings open.", "outcome"),
        ("I pick the lock", False, "The door does not swing open.", None),
        ("I pick the lock", True, "The lock will not turn.", "outcome"),
        ("I pick the lock", True, "Pike opens the door.", None),
        ("I climb the wall", False, "Pike reaches the top.", "outcome"),
        ("I climb the wall", False, "Pike slips and falls to the ground.", None),
        ("I climb the wall", False, "Pike breaks his leg.", "wound"),
        ("I juggle", False, "Pike succeeds.", "outcome"),
        ("I search the desk", False, "Pike finds a letter.", "outcome"),
        ("I search the desk", True, "Pike finds 50 gold.", "number"),
        ("I take 50 gold", True, "Pike pockets 50 gold.", None),
        ("I look at the door", True, "Pike opens it.", "agency"),
        ("I look at the door", True, "You push the door open.", "agency"),
        ("I look at the door", True, "Pike studies the door. He surrenders.", "agency"),
        ("I look at the door", True, "Pike decides to trust Mara.", "agency"),
        ("I look at the door", True, "The door is oak, three hundred years old.", None),
        ("I look at the door", True, "A guard lies dead behind it. He is cold.", None),
        ("I look at the door", True, "Far off, a wolf howls.", None),
    ],
)
def test_an_attempt(tried, worked, text, found):
    assert fault(text, attempt(tried, worked)) == found


@pytest.mark.parametrize(
    ("yes", "text", "found"),
    [
        (False, "The door is locked.", "outcome"),
        (False, "Yes, and barred too.", "outcome"),
        (True, "The door isn't locked.", "outcome"),
        (False, "The door is not locked.", None),
        (True, "The door is locked, but the hinges are rotten.", None),
    ],
)
def test_the_oracles_answer(yes, text, found):
    asked = Telling(
        (NarrationFact("answer", "So it is.", worked=yes),), "Is the door locked?", "answer"
    )
    assert fault(text, asked) == found


TALK = Telling((NarrationFact("talk", "Mara is wary."),), '"Who paid you?"', "speak", "Mara")
SECRET = "The mayor paid Mara to burn the ledgers."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('"My brother died three nights ago," Mara says.', None),
        ('"Twelve silver, and not a penny less."', None),
        ('"Six goblins came. A troll killed the rest."', None),
        ("I saw a wolf attack the miller, you know.", None),
        ('"Cross me and Pike dies tonight, if I have my way."', None),
        ('"Wenna said you would come."', None),
        ('"Nobody paid me."', None),
        ('"Ask the mayor."', None),
        ('"Pike is dead."', "death"),
        ('"The mayor wanted those ledgers burned."', "secret"),
        ('"It was the mayor. I burned the ledgers."', "secret"),
    ],
)
def test_talk(text, found):
    assert fault(text, TALK, secrets=(SECRET,)) == found


def test_a_secret_may_be_told_once_the_engine_reveals_it():
    revealed = Telling((NarrationFact("revealed", SECRET),))
    assert fault("The mayor paid for the ledgers to burn.", revealed, secrets=(SECRET,)) is None


def test_the_first_person_is_allowed_when_the_player_asks_for_it():
    preferences = NarrationPreferences(tone="noir, in the first person")
    assert fault("I hold my breath.", ROUND, FIGHT, preferences) is None


def test_a_line_is_not_crossed():
    assert (
        fault(
            "A spider drops from the beam.",
            TALK,
            preferences=NarrationPreferences(lines=("spiders",)),
        )
        == "line"
    )


def test_earlier_narration_is_not_repeated():
    said = "Water slaps against the steps."
    assert fault(said, ROUND, FIGHT, said=(said,)) == "repeat"


def test_a_label_from_the_briefing_is_not_prose():
    assert fault("Scene: a wet night.", ROUND, situation=("Scene: The Mill.",)) == "repeat"
