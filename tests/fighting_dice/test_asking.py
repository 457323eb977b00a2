"""What a player at a terminal is asked."""

from oracle.play.screen import Screen


class Sitter(Screen):
    attended = True

    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    def choose(self, prompt, options, default=0):
        self.asked.append((prompt, options[default]))
        return self.answers.pop(0) if self.answers else default


def seated(play, *answers):
    play.game.context.screen = Sitter(*answers)
    return play.game.context.screen.asked


def test_use_with_a_number_asks_nothing(sit):
    play = sit("Ysolde Pim Gorse")
    asked = seated(play)
    play('/use Ysolde try-me 1 witnesses="2 guards"', 6)
    assert asked == [] and play["Pim"].fd == 2


def test_without_one_it_asks_how_many_and_then_who_gets_the_spent_dice(sit):
    play = sit("Ysolde Pim Gorse", "5 wolves")
    asked = seated(play, 1, 1)
    play("/use Ysolde hold-the-line target=none", "2 5")
    assert asked == [
        (
            "Hold the Line. Roll how many FD?",
            "1 FD: for 1 action, all held 33%, Mishap 0%, about 0.5 FD lost",
        ),
        ("Ysolde loses 1 FD. To whom?", "Pim (1 FD)"),
    ]
    assert play["Gorse"].fd == 3


def test_the_gm_proposes_a_new_foes_hd_and_nature(sit):
    play = sit("Pim")
    seated(play)
    assert play("/fight a drowned ghost").state["foes"] == [
        {"name": "drowned ghost", "standing": 1, "hd": 3, "nature": "uncanny"}
    ]
