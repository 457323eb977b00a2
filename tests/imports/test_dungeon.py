import pytest

from oracle.store.adventures import check_adventure
from oracle.store.imports.dungeon_notes import read_note
from oracle.store.imports.dungeon_story import dwellers_in, master_in


def dungeon(key="A cracked urn holds a bone key and some gold."):
    """A hall, with a corridor east to a locked sanctum, a secret cell and a barred one."""
    rects = [(1, -1, 3, 3), (5, 0, 3, 1), (9, -2, 5, 5), (15, -1, 3, 3), (1, 3, 3, 3), (9, 4, 3, 3)]
    doors = [(0, 0, 1, 0, 3), (4, 0, 1, 0, 0), (8, 0, 1, 0, 1), (14, 0, 1, 0, 5)]
    doors += [(2, 2, 0, 1, 6), (10, 3, 0, 1, 4)]
    rects += [(x, y, 1, 1) for x, y, *_ in doors]
    notes = [
        ("A green door with a keyhole to the east.", 11.5, 0.5),
        (key, 2.5, 4.5),
        ("A tinker, sleeping in a corner.", 10.5, 5.5),
        ("A stray thought.", 99, 99),
    ]
    return {
        "title": "Vault of the Eel Queen",
        "story": "The vault is long shut. Lately a huge blind newt has made its lair here.",
        "rects": [dict(zip("xywh", r, strict=True)) | {"ending": r[0] == 15} for r in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": a, "y": b}, "type": t} for x, y, a, b, t in doors],
        "notes": [
            {"text": text, "ref": str(n), "pos": {"x": x, "y": y}}
            for n, (text, x, y) in enumerate(notes, 1)
        ],
    }


def test_a_dungeon_keeps_its_map_notes_and_doors(imported):
    path, report = imported(dungeon(), "vault.toml")
    checked = check_adventure(str(path))
    made = checked.adventure
    ways = {(key, way.to): way for key, place in made.place.items() for way in place.exits}
    assert (made.start, len(made.place), len(ways)) == ("entrance", 5, 8)
    assert ways["entrance", "door-hall"].needs == ()
    assert ways["door-hall", "inner-sanctum"].needs == ("bone-key",)
    assert ways["entrance", made.thing["bone-key"].at].secret
    assert "portcullis" in ways["door-hall", made.person["tinker"].at].text
    assert "mighty huge blind newt" in [trigger.fight for trigger in made.trigger.values()]
    assert not any("key." in place.text or "tinker" in place.text for place in made.place.values())
    assert "/search" in " ".join(checked.walkthrough) and "A stray thought" in report


def test_a_lock_with_no_key_can_be_forced(imported):
    path, _ = imported(dungeon(key="A damp smell."), "vault.toml")
    assert any("force the locked door" in line for line in check_adventure(str(path)).walkthrough)


@pytest.mark.parametrize(
    ("note", "part", "expected"),
    [
        ("A weird, humming comb and a net in a barrel.", "things", ["weird, humming comb", "net"]),
        ("A dead mule, a tin key nearby.", "things", ["tin key"]),
        ("A fork tucked under some straw.", "hidden", True),
        ("A sign on the wall: KEYS IN A BOX", "things", []),
        ("A brass horn, summons rain when blown.", "scenery", "A brass horn."),
        ("A pedlar. Wants to sell you a map.", "person", "pedlar"),
        ("An oak chest with a weird, ticking egg.", "things", ["weird, ticking egg"]),
        (
            "A sack holds an uncanny, faintly singing cup.",
            "things",
            ["uncanny, faintly singing cup"],
        ),
        ("A strange, glowing fork hovering over a drain.", "things", ["strange, glowing fork"]),
        ("A torch, climbing irons and a net in a barrel.", "person", ""),
        ("A coffer holds a ring. It is trapped.", "things", ["ring"]),
        ("A rusty cage. It swings a little.", "person", ""),
        ("A thin monk, thoroughly baffled.", "person", "thin monk"),
        ("A cook, rummaging in a sack.", "person", "cook"),
        ("A scarred bandit, lying in ambush.", "ambusher", "bandit"),
        ("A low gate with three keyholes on the western wall.", "keyholes", 3),
    ],
)
def test_what_a_note_puts_in_its_room(note, part, expected):
    assert getattr(read_note(note)[0], part) == expected


@pytest.mark.parametrize(
    ("story", "dwellers", "master"),
    [
        ("Lately a band of smugglers rediscovered its cellars.", "smugglers", ""),
        ("Now it is controlled by a party of lizardmen.", "lizardmen", ""),
        ("It is squatted by a gang of dwarves turning it into a mint.", "dwarves", ""),
        ("It is badly infested by giant rats eating its stores.", "giant rats", ""),
        ("A pack of man-eating wolves has made its lair here.", "man-eating wolves", ""),
        ("It is overrun with undead these days.", "undead", ""),
        ("It is overrun with ivy and its roof is gone.", "", ""),
        ("After a long war a huge, blind newt has made its home here.", "", "a huge blind newt"),
    ],
)
def test_foes_have_whole_names_or_none(story, dwellers, master):
    assert (dwellers_in(story), master_in(story)) == (dwellers, master)


def test_rooms_and_notes_are_counted(imported):
    theirs = dungeon()
    theirs["rects"].append({"x": 50, "y": 50, "w": 3, "h": 3})
    _, report = imported(theirs, "vault.toml")
    assert "Kept: 5 of 6 rooms and 3 of 4 notes" in report and "(50, 50)" in report
