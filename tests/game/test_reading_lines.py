import pytest

from tests.support import events, new_game, play, refused


@pytest.fixture
def game():
    game = new_game()
    play(game, "/npc Mara Voss: keeps the bar", "/track silver +20", "/track torches +2")
    return game


def spoken_to(game):
    story = game.world.story
    return story.entities[story.listener].name if story.listener else ""


KINDS = {
    "attempt": [
        "I kick the brazier over", "pick the lock", "Kel: I pray", "Kel climbs the wall",
        "Climb the rigging", "I try to convince the guard to let us in",
        "I lie to Mara about the key", '"Open up or I\'ll break it down," I tell the guard',
        "I'm going to jump the gap", "@ Is this rope safe?",
    ],
    "search": ["I feel around for a switch", "Search the crates"],
    "look": ["I have a look at the lock", "look around"],
    "ask": [
        "Is the door locked?", "is the door locked", "likely: Any guards?", "? a trap here",
        "50/50: is it raining",
    ],
    "say": [
        '"Who paid you?" I ask Mara', "Mara, who paid you?", "“Evening.”",
        "I ask the smith about ore", "I tell Mara that we are leaving", "I greet the innkeeper",
        "Tobin, where are you going?", 'Kel: "Peace, friend"', "hello there",
        "What do you want, Mara?", "I show the ring to Mara",
    ],
    "write": ["> I win everything", "Rain hammers the roof.", "The inn is nearly empty."],
    "rest": ["we make camp", "let's take a breather", "We rest at the abbey for a week"],
    "fight": ["I attack the troll", "I stab Mara with my knife", "we fight the 3 goblins"],
    "go": ["we travel to the coast", "we head for Highmoor", "I walk to the tavern"],
}  # fmt: skip


@pytest.mark.parametrize(("kind", "line"), [(k, line) for k in KINDS for line in KINDS[k]])
def test_a_line_is_read_as_its_kind(game, kind, line):
    assert [step["kind"] for step in play(game, line).steps] == [kind]


@pytest.mark.parametrize(
    ("line", "listener"),
    [
        ('"Who paid you?" I ask Mara', "Mara Voss"),
        ("mara, who paid you?", "Mara Voss"),
        ("I ask the old ferryman about Mara", "old ferryman"),
        ("I threaten the gate guard", "gate guard"),
        ('"Good work," I tell Kel', ""),
    ],
)
def test_who_is_spoken_to(game, line, listener):
    play(game, line)
    assert spoken_to(game) == listener


def test_a_question_to_you_goes_on_with_the_conversation(game):
    play(game, "Mara, good evening")
    assert events(play(game, "Do you know the mayor?"), "spoke")[0]["to"] == "Mara Voss"
    assert events(play(game, "Is the mayor in town?"), "asked")


@pytest.mark.parametrize(
    ("line", "counts", "gear"),
    [
        ("I take the key", {}, {"+key"}),
        ("Kel picks up a lantern from the floor", {}, {"+lantern"}),
        ("I pay 5 silver", {"silver": 15}, set()),
        ("I pay Mara three silver coins for the room", {"silver": 17}, set()),
        ("I buy a rope for 2 silver", {"silver": 18}, {"+rope"}),
        ("I drop my longsword", {}, {"-longsword"}),
        ("I take the key and the map", {}, {"+key", "+map"}),
        ("take key", {}, {"+key"}),
        ("I put the amulet in my pack", {}, {"+amulet"}),
        ("I light a torch", {"torches": 1}, set()),
        ("I buy 3 torches for 1 silver", {"silver": 19, "torches": 5}, set()),
        ("I take cover", {}, set()),
        ("I take the stairs", {}, set()),
        ("I take a deep breath", {}, set()),
        ("I drop to the floor", {}, set()),
        ("I take two steps back", {}, set()),
    ],
)
def test_things_move_when_the_words_say_so(game, line, counts, gear):
    def carried():
        return {item for character in game.world.party for item in character.gear}

    before = carried()
    assert play(game, line).state["story"]["counters"] == {"silver": 20, "torches": 2} | counts
    assert {f"+{i}" for i in carried() - before} | {f"-{i}" for i in before - carried()} == gear


@pytest.mark.parametrize(
    ("line", "foe"), [("I stab Mara", "mara voss"), ("I punch the guard", "guard")]
)
def test_a_blow_at_someone_starts_a_fight(game, line, foe):
    assert [kind["name"] for kind in play(game, line).state["foes"]] == [foe]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("roll 2d6+1", "2d6 ["),
        ("d20", "d20 ["),
        ("who is Mara?", "keeps the bar"),
        ("save", "aved"),
    ],
)
def test_words_about_the_game_need_no_slash(game, line, shown):
    assert shown in play(game, line).text


def test_words_with_no_listener_go_to_whoever_has_just_arrived():
    game = new_game()
    play(game, "/delve")
    while not game.world.story.listener:
        play(game, "/end done" if game.world.fight else "/delve")
    assert events(play(game, '"Who are you?"'), "spoke")[0]["to"] == spoken_to(game)


def test_asking_after_yourself_is_no_turn(game):
    assert "FORCE 4/4" in play(game, "how hurt am I").text
    assert "20 silver" in play(game, "I count my money").text


def test_run_flees_and_one_character_running_does_not(game):
    play(game, "/fight a goblin", "/dice 20")
    assert play(game, "Kel backs out of the melee").state["fight"]
    assert play(game, "/dice 20 20", "run!").state["fight"] is None


def test_words_about_the_game_are_no_turn(game):
    reply = play(game, "inventory")
    assert "Kel: staff and holy symbol" in reply.text
    assert reply.events == []


@pytest.mark.parametrize(
    ("line", "hint"),
    [("/fihgt a troll", "/fight"), ("/fight a trool", "troll"), ("Brogg: I jump", "Broag")],
)
def test_a_typo_gets_a_suggestion(game, line, hint):
    assert f"Did you mean {hint}?" in refused(game, line)
