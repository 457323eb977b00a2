import pytest


def test_by_default_the_down_are_dead_and_a_new_party_is_offered(sit):
    play = sit("Pip", "a cave horror")
    assert "new party" in play("/round", 3).text
    assert play["Pip"].down


def test_the_out_wake_at_1_when_the_fight_ends(sit):
    play = sit("Pip Hulda", "2 cave horrors", zero_force="out")
    play("/round", "3 5")
    assert play["Pip"].down
    play("/flee", 20)
    assert play["Pip"].force == 1 and not play.last("price_paid", "price")


@pytest.mark.parametrize(
    ("face", "price", "gear"),
    [(1, "captured", ["rope"]), (3, "robbed", []), (6, "left for dead", ["rope"])],
)
def test_those_who_wake_after_a_defeat_pay_a_price(sit, face, price, gear):
    play = sit("Pip", "a cave horror", zero_force="out")
    play("/round", f"3 {face}")
    assert play.last("price_paid", "price") == [price]
    assert (play["Pip"].force, play["Pip"].gear) == (1, gear)


def test_the_dead_stay_out_of_the_next_fight(sit):
    play = sit("Pip Hulda")
    play("/set Pip force 0")
    play("/fight a troll")
    assert play.frays == {"Hulda": {"troll": 1}}


def test_a_hurt_outside_a_fight_is_shown_and_told_and_never_fells(sit):
    context = sit("Pip").game.context
    rules, turn = context.ruleset, context.new_turn()
    for _ in range(3):
        rules.harm(turn, turn.world.named("Pip"), "grave")
    lines = [line.text for line in rules.account(turn.events)]
    assert lines == ["Pip takes 2 (5 -> 3)", "Pip takes 2 (3 -> 1)"]
    assert [fact.hurt for fact in rules.narration(turn.world, turn.events)] == [("Pip",)]
