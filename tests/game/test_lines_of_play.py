"""What holds for any line: real dice, undo, seeds and limits."""

from oracle.engine import limits
from oracle.gm.house import grammar
from tests.support import events, new_game, play, refused


def faces(reply):
    return [face for event in events(reply, "rolled") for face in event["faces"]]


def test_faces_wait_for_a_line_that_rolls_and_spare_ones_are_dropped():
    game = new_game()
    reply = play(game, "/dice 1", "/dice 3 4 5", "/take rope", "/roll 2d6")
    assert faces(reply) == [3, 4]
    assert "Spare faces dropped: 5." in reply.text
    assert game.context.faces == []


def test_a_refused_line_keeps_the_faces_and_undo_clears_them():
    game = new_game()
    play(game, "/take rope", "/dice 9")
    assert "d6 has no 9" in refused(game, "/roll d6")
    assert faces(play(game, "/roll d10")) == [9]
    play(game, "/dice 999", "/undo")
    assert faces(play(game, "/roll d20")) <= [20]


def test_undo_rewinds_the_dice_and_stops_at_the_start():
    game = new_game()
    first = faces(play(game, "/roll 8d20"))
    assert faces(play(game, "/undo", "/roll 8d20")) == first
    play(game, "/undo")
    assert "nothing to undo" in refused(game, "/undo")


def test_prose_and_looking_move_no_dice():
    plain, busy = new_game(), new_game()
    play(plain, "/fight a goblin")
    play(busy, "/fight a goblin", "/retell", "/odds", "/status", "/recap")
    assert faces(play(busy, "/roll 8d20")) == faces(play(plain, "/roll 8d20"))


def test_an_overlong_line_is_refused_with_the_limit():
    assert f"{limits.LINE_CHARS:,}" in refused(new_game(), "> " + "a" * limits.LINE_CHARS)


def test_a_command_of_the_other_rules_says_so():
    assert "belongs to the fighting-dice rules" in refused(new_game(), "/soak 1")


def test_help_covers_every_command():
    game = new_game()
    text = play(game, "/help all").text
    assert all(command.usage in text for command in game.context.commands.values())


def test_the_house_gm_turns_a_question_round_only_where_it_fits():
    assert grammar.claim("Is the door locked?", False) == "the door is not locked"
    assert grammar.claim("Is there a guard?", False) == "there is no guard"
    assert grammar.claim("Is the old man in the hall?", True) == ""
