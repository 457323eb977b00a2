from oracle.engine.dice import Stream
from oracle.game import open_game
from oracle.gm.check.sentences import split
from oracle.gm.protocol import Brief
from oracle.play import briefing
from tests.support import new_game, play, refused, run_json


def told(game, about):
    """All that a model would be told when asked about something."""
    light = Brief(Stream(0, ""))
    brief = briefing.full_brief(light, game.ruleset, game.world, game.context.memory, about, 0)
    return " ".join((*brief.situation, *brief.recent, *brief.recalled))


def pass_time(game):
    play(game, *(f"> Another quiet hour, number {n}." for n in range(30)))


def test_an_old_person_and_old_words_come_back_when_named():
    game = new_game()
    play(game, "/npc Odo: the lighthouse keeper", "> The lens was cracked by a gull.")
    pass_time(game)
    assert "lighthouse" not in told(game, "I walk on")
    assert "Odo: the lighthouse keeper" in told(game, "I look for Odo")
    assert "cracked by a gull" in told(game, "I polish the lens")


def test_the_dead_are_known_to_be_dead():
    game = new_game()
    play(game, "/npc Odo: the keeper", "/kill Odo")
    pass_time(game)
    assert "Odo is dead" in told(game, "Where is Odo?")


def test_what_was_undone_is_not_remembered():
    game = new_game()
    assert "amber" in play(game, "> An amber door stands here.", "/recall door").text
    assert "amber" not in play(game, "/undo", "> A green door.", "/recall door").text
    assert "amber" not in told(game, "the amber door")


def test_what_was_retold_is_not_remembered():
    game = new_game()
    play(game, "/fight a troll")
    first = next(s for s in split(game.session.history.turns[-1].prose) if "troll" in s)
    assert first in play(game, "/recall troll").text
    before = game.world.fork()
    assert play(game, "/retell").text != first
    assert game.world == before
    assert first not in play(game, "/recall troll").text + told(game, "troll")


def test_what_was_retracted_is_not_remembered_until_that_is_undone():
    game = new_game()
    play(game, "/fact The king is a frog", "> They say the king is a frog. It is raining.")
    play(game, "/npc Odo: a keeper; swears the king is a frog", "/forget king frog")
    remembered = told(game, "Odo, king, frog") + play(game, "/recall frog").text
    assert "frog" not in remembered + play(game, "/recap").text
    assert "It is raining." in remembered and "Odo: a keeper" in remembered
    assert "frog" in play(game, "/undo", "/recall king").text
    assert "Nothing" in refused(game, "/forget unicorns")


def test_a_note_is_never_sent():
    game = new_game()
    play(game, "/note buy milk")
    assert "milk" not in told(game, "milk")


def test_resuming_opens_with_a_recap(tmp_path):
    with open_game("s", sessions=tmp_path) as game:
        play(game, "/thread Find the bell", "/npc Odo: a keeper")
    opening = run_json("play", "s", "--sessions", tmp_path, lines=["/status"])[0]["opening"]
    assert "Thread: Find the bell" in opening and "Odo: a keeper" in opening
