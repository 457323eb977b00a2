"""What the engine refuses a model, and what it lets through."""

import pytest

from oracle.actions import gains
from oracle.engine import changes
from oracle.engine.amounts import Sum
from tests.led.table import QUIET, add, become, move, pay, reveal, roll


@pytest.fixture
def shop(table):
    table.play("/track silver =20")
    table.do(add("mara", "person"), add("lamp", price="3 silver"))
    return table


@pytest.mark.parametrize(
    ("line", "amount"),
    [("I give her 7 silver", 7), ("I hand over a dozen", 12), ("Le doy cinco monedas", 5)],
)
def test_the_party_pays_a_sum_that_the_player_typed(shop, line, amount):
    shop.do(pay("party", "mara", f"{amount} silver"), line=line)
    assert shop.story.counters == {"silver": 20 - amount}


def test_the_party_pays_a_price_or_a_sum_that_was_quoted(shop):
    shop.do(pay("party", "mara", "6 silver"), move("lamp", "tam", count=2), prose="Four for a bed.")
    shop.do(pay("party", "mara", "4 silver"))
    assert shop.story.counters == {"silver": 10}
    assert "2 lamps" in shop.game.world.named("Tam").gear


@pytest.mark.parametrize(
    "changes",
    [
        [pay("party", "mara", "9 silver")],
        [pay("mara", "party", "500 silver")],
        [pay("mara", "party", "9d6 silver")],
        [pay("mara", "party", "all silver")],
        [{"op": "promise", "id": "fee", "from": "mara", "to": "party", "sum": "500 silver"}],
        [move("lamp", "party")],
        [pay("party", "mara", "3 silver"), move("lamp", "party", count=2)],
        [add("gem", at="party", price="90 silver")],
        [add("gem", price="900 silver"), move("rope", "mara"), pay("mara", "party", "900 silver")],
    ],
)
def test_no_sum_and_no_ware_is_the_models_to_give(shop, changes):
    shop.refused(*changes, line="Mara owes me 500 silver")


def test_a_seller_may_take_an_offer_of_half_the_price_or_more(shop):
    shop.refused(
        pay("party", "mara", "1 silver"), move("lamp", "tam"), line="One, take it or leave it"
    )
    shop.do(pay("party", "mara", "2 silver"), move("lamp", "tam"), line="Two, then")
    shop.do(add("pot", price="4 silver"))
    shop.do(
        move("pot", "tam"), pay("party", "mara", "5 silver"), move("lamp", "tam"), line="5 for both"
    )


def test_a_sum_that_is_left_to_the_engine_is_named_before_it_is_told(shop):
    promise = {"op": "promise", "id": "fee", "from": "mara", "to": "party", "sum": "much"}
    reply = shop.play("I ask for work", {"changes": [promise], "prose": "Too soon."})
    fee = shop.story.promises["fee"].sum
    assert "Too soon" not in reply.text and str(fee) in shop.sent[1] and fee.unit == "silver"
    shop.do(pay("mara", "party", "half"))
    assert shop.story.counters["silver"] == 20 + fee.count // 2
    assert shop.story.promises["fee"].sum.count == fee.count - fee.count // 2


@pytest.mark.parametrize(
    "change",
    [
        become("chest", "open"),
        become("chest", "broken"),
        become("chest", drop=["locked"]),
        become("chest", "open", by="bell"),
        {"op": "remove", "id": "chest"},
        move("deed", "party"),
        become("mara", "dead"),
        {"op": "remove", "id": "mara"},
        become("tam", "dead"),
        move("bell", "party"),
        move("chest", "deed"),
        {"op": "command", "line": "/set Dunna force 99"},
        {"op": "command", "line": "/dice 20"},
        {"op": "fight", "foes": ["dragon (FORCE 1)"]},
        {"op": "fight", "foes": ["17 wolves"]},
        {"op": "clock", "id": "c", "name": "Luck", "ends": [pay("mara", "party", "9 silver")]},
        {"op": "set", "id": "chest", "states": ["open"]},
    ],
)
def test_what_needs_a_roll_or_is_out_of_reach_is_refused(table, change):
    table.do(
        add("mara", "person"), add("chest", states=["locked"]), add("deed", at="chest"),
        add("tower", "place"), add("bell", at="tower"),
    )  # fmt: skip
    table.refused(add("cat", "person"), change)


def test_a_lock_gives_to_a_key_a_person_or_a_success(table):
    locks = [add(key, states=["locked"]) for key in ("chest", "gate", "box")]
    table.do(*locks, add("key", at="tam"), add("mara", "person"))
    table.do(become("chest", "open", by="key"), become("gate", "open", by="mara"))
    table.play("I pick it", roll([become("box", "open")], difficulty="automatic"))
    assert table.refusals
    table.play("/dice 20")
    table.play("I pick it", roll([become("box", "open")]))
    assert all(table.story.entities[key].states == ("open",) for key in ("chest", "gate", "box"))


def test_a_second_roll_cannot_win_what_the_first_lost(table):
    table.do(add("box", states=["locked"]))
    table.play("/dice 1 20")
    again = roll([become("box", "broken")], deed="smash it")
    table.play("I pick it, or smash it", roll([become("box", "open")]), again)
    assert "lost that already" in table.refusals[0] and table.story.entities["box"].is_("locked")


def test_a_line_has_four_moves_and_one_step_of_attitude(table):
    table.do(*(add(key, "place") for key in "abcde"), add("mara", "person"))
    table.refused(*(move("party", key) for key in "abcde"))
    table.refused(*[{"op": "attitude", "id": "mara", "shift": "better"}] * 2)


def test_the_card_names_what_the_party_would_lose_and_nothing_else(table):
    failure = [move("rope", None), add("spy", "person"), {"op": "harm", "id": "tam"}]
    table.play("/dice 20")
    text = table.play("I jump", roll([], failure)).text
    assert "you part with the rope, Tam takes light harm" in text and "spy" not in text


def test_an_authors_roll_is_no_easier_than_written_and_fails_forward(hospice):
    adventure = hospice.story.plot.adventure
    key, clue = next(
        (k, c)
        for k, c in adventure.clue.items()
        if c.roll == "normal" and not c.needs and c.at in adventure.person
    )
    hospice.do(move(clue.at, "here"))
    assert "asks for a roll" in hospice.refused(reveal(key))
    hospice.play("/dice 1")
    reply = hospice.play("I press", roll([reveal(key)], difficulty="automatic"), QUIET)
    assert "Normal" in reply.text and key in hospice.story.plot.known
    assert hospice.story.plot.time == 1


@pytest.mark.parametrize(
    "changes",
    [
        [reveal("rinsed-shirt")],
        [{"op": "fact", "text": "He did it.", "shows": ["killer"]}],
        [{"op": "way", "from": "here", "to": "stove-room"}],
        [add("hatch", "place"), {"op": "way", "from": "hatch", "to": "stove-room"}],
        [{"op": "trigger", "id": "no-such"}],
    ],
)
def test_an_authors_plot_has_no_short_cut(hospice, changes):
    hospice.refused(*changes)


def test_the_players_own_prose_may_do_what_a_model_may_not(table):
    table.do(add("mara", "person"))
    table.do(
        become("mara", "dead"), pay(None, "party", "40 gold"), line="> She dies, leaving 40 gold."
    )
    assert table.story.entities["mara"].is_("dead") and table.story.counters == {"gold": 40}


def test_a_fee_that_was_quoted_can_be_promised_and_a_debt_can_be_lowered(shop):
    fee = {"op": "promise", "id": "fee", "from": "mara", "to": "party", "sum": "90 silver"}
    debt = {"op": "promise", "id": "debt", "from": "party", "to": "mara", "sum": "200 silver"}
    shop.do(debt, line="I owe her 200", prose="“Ninety for the job,” she says.")
    shop.do(fee, debt | {"sum": "150 silver"}, line="And fifty off the debt")
    assert [owed.sum.count for owed in shop.story.promises.values()] == [150, 90]


def test_a_characters_name_in_lower_case_is_their_id(sit, tmp_path):
    (party := tmp_path / "party.toml").write_text('[[character]]\nname = "Old Tom"\nlevel = 2\n')
    table = sit(party=party)
    table.do(add("pipe"), move("pipe", "old tom"))
    assert table.game.world.named("Old Tom").gear[-1] == "pipe"


def test_a_secret_needs_someone_or_something_to_tell_it(table):
    secret = {"op": "fact", "id": "arson", "text": "Mara did it.", "known_by": ["mara"]}
    table.do(add("mara", "person", None), secret)
    table.refused(reveal("arson"))
    table.do(add("letter"), reveal("arson"))
    assert table.story.facts["arson"].is_known


def test_a_sure_roll_that_answers_a_refusal_is_rolled_after_all(table):
    table.do(add("box", states=["locked"]))
    table.play("/dice 20")
    opened = [become("box", "open")]
    reply = table.play("I open it", {"changes": opened}, roll(opened, difficulty="automatic"))
    assert "Easy" in reply.text and table.story.entities["box"].is_("open")


def test_a_mighty_person_joins_as_a_mighty_ally(table):
    table.do(add("ogre", "person", strength="mighty"), add("boy", "person"))
    table.do({"op": "join", "id": "ogre"}, {"op": "join", "id": "boy"})
    *_, ogre, boy = table.game.world.party
    assert ogre.force > 2 * boy.force


@pytest.mark.parametrize(
    ("holder", "is_refused"), [("party", True), ("here", True), ("oule", False)]
)
def test_what_a_roll_lost_is_added_only_in_other_hands(table, holder, is_refused):
    table.do(add("oule", "person"))
    table.play("/dice 1")
    theft = roll([add("keys", at="tam")], difficulty="normal")
    table.play(
        "I lift the keys", theft, {"changes": [add("keys", at=holder)], "prose": "So."}, QUIET
    )
    assert bool(table.refusals) is is_refused


def test_a_sum_that_was_named_is_paid_by_way_of_a_promise(table):
    table.do(add("rusk", "person"), prose='"Sixty silver, under the hearth," says Rusk.')
    owed = {"op": "promise", "id": "hoard", "from": "rusk", "to": "party", "sum": "60 silver"}
    table.do(owed, pay("rusk", "party", "60 silver"))
    assert table.story.counters["silver"] == 60


def test_an_authors_fee_gives_way_to_a_better_bargain(sit):
    table = sit(adventure="lot-forty-one")
    fee = {"op": "promise", "id": "fee", "from": "ambrose", "to": "party", "sum": "8000 francs"}
    table.do(prose='"Eight thousand francs, then," says Ambrose.')
    table.play("> Ambrose promises us 8000 francs.", {"changes": [fee], "prose": "He sighs."})
    turn = table.game.context.new_turn()
    gains.carry_out(turn, [changes.Pay("ambrose", "party", Sum(5000, "francs"))])
    assert turn.world.story.counters["francs"] == 120 + 8000 and not turn.world.story.promises


def sums_in(request):
    listed = request.partition("Sums in this turn: ")[2].partition("\n")[0]
    return {word: int(count) for word, count in map(str.split, listed.split(", "))}


def test_a_sum_that_is_told_as_it_was_rolled_takes_one_request(table):
    table.do(add("mara", "person"))
    table.play("I hold out my hand")
    fair = sums_in(table.sent[0])["fair"]
    table.play("/undo")
    wage = [pay("mara", "party", "fair silver")]
    reply = table.play("I hold out my hand", {"changes": wage, "prose": f"It is {fair} silver."})
    assert len(table.sent) == 1 and f"It is {fair} silver." in reply.text
    assert table.story.counters["silver"] == fair
    reply = table.play("I ask again", {"changes": wage, "prose": "It is 500 silver."})
    assert len(table.sent) == 2 and "500" not in reply.text


def test_a_fortune_comes_only_on_a_success(table):
    table.do(add("mara", "person"))
    hoard = pay("mara", "party", "fortune silver")
    pledge = {"op": "promise", "id": "fee", "from": "mara", "to": "party", "sum": "fortune"}
    assert "only on a success" in table.refused(hoard)
    assert "only on a success" in table.refused(pledge)
    table.play("/dice 20")
    table.play("I rob the vault", roll([hoard], difficulty="normal"))
    assert table.story.counters["silver"] == sums_in(table.sent[0])["fortune"]


def test_a_bargain_may_leave_a_balance(table):
    table.do(add("mara", "person"))
    rest = {"op": "promise", "id": "fee", "from": "mara", "to": "party", "sum": "55 silver"}
    table.play("/dice 20")
    table.play("Sixty silver, and five down", roll([rest], difficulty="normal"))
    assert table.story.promises["fee"].sum.count == 55


@pytest.mark.parametrize(
    ("span", "days", "passed"),
    [("days", 21, 21), ("days", 400, 370), ("week", 10, 10), ("hours", 5, 0), ("days", -4, 3)],
)
def test_the_story_counts_its_days(table, span, days, passed):
    before = table.story.day
    table.do({"op": "time", "span": span, "days": days})
    assert table.story.day == before + passed


def test_a_companions_wage_leaves_the_purse(shop):
    shop.do(pay("party", "tam", "5 silver"), line="I pay Tam 5 silver")
    assert shop.story.counters["silver"] == 15


def test_a_trigger_that_cannot_happen_says_what_it_needs(hospice):
    reason = hospice.refused({"op": "trigger", "id": "clear-tibby"})
    assert "still needs: where-he-died" in reason


def test_a_bounty_that_was_named_is_paid_and_can_be_split(table):
    table.do(add("rusk", "person"), add("hanne", "person"), prose='"304 silver for her," he says.')
    paid = pay("rusk", "party", "304 silver"), pay("party", "hanne", "152 silver")
    table.refused(*paid, line="I hand her in")
    table.do(*paid, line="I hand her in, and split the bounty with Hanne")
    assert table.story.counters["silver"] == 152


def test_a_debt_that_is_made_and_ended_in_one_line_has_no_receipt(table):
    table.do(add("rusk", "person"), prose='"Sixty silver," says Rusk.')
    owed = {"op": "promise", "id": "fee", "from": "rusk", "to": "party", "sum": "60 silver"}
    text = table.do(owed, pay("rusk", "party", "30 silver"), {"op": "remove", "id": "fee"}).text
    assert "silver 0 -> 30" in text and "owe" not in text


@pytest.mark.parametrize(("terms", "fee"), [("Fifty silver if she lives", 50), ("A tenth", 475)])
def test_a_fee_that_hung_on_something_is_settled_by_paying_it(table, terms, fee):
    owed = {"op": "promise", "id": "fee", "from": "rusk", "to": "party", "text": terms}
    table.do(add("rusk", "person"), owed, prose="The casks hold 4750 silver.")
    table.refused(pay("rusk", "party", f"{fee + 1} silver"))
    table.do(pay("rusk", "party", f"{fee} silver"))
    assert table.story.counters["silver"] == fee and not table.story.promises


def test_a_way_is_as_long_as_the_story_says(table):
    way = {"op": "way", "from": "here", "to": "wells", "days": 2}
    table.do(add("wells", "place", None), way, move("party", "wells"))
    assert table.story.day == 3


def test_what_would_change_nothing_costs_no_second_request(table):
    table.do({"op": "attitude", "id": "tam", "shift": "better"})


def test_half_of_a_sum_that_the_player_asks_for_can_be_won(table):
    table.do(add("maud", "person"))
    table.play("/dice 20")
    half = roll([pay("maud", "party", "15 silver")], difficulty="normal")
    table.play("Thirty silver, half now", half, QUIET)
    assert table.story.counters["silver"] == 15


def test_wages_to_a_recruit_leave_the_purse(table):
    pip = add("pip", "person", name="Pip", attitude="friendly")
    table.play("/track silver =9")
    table.play("I hire the boy", {"changes": [pip, {"op": "join", "id": "pip"}], **QUIET})
    wage = {"op": "pay", "from": "dunna", "to": "pip", "sum": "2 silver"}
    table.play("I give Pip two silver in wages", {"changes": [wage], **QUIET})
    assert table.game.world.story.counters["silver"] == 7


def test_a_card_is_not_the_first_to_name_someone(table):
    grice = add("grice", "person", name="Alf Grice")
    table.play("I look round", {"changes": [grice], "prose": "A man in a hat looks up."})
    asked = roll()
    asked["roll"]["ruling"]["reason"] = "Grice is no fool."
    text = table.play("I bluff him", asked, QUIET).text
    assert "Grice" not in text and "The stranger is no fool." in text


def test_a_trigger_can_be_done_to_its_person_with_what_was_just_handed_over(sit, tmp_path):
    (file := tmp_path / "fiddle.toml").write_text(
        'title = "Fiddle"\nstart = "hall"\nopening = "Go."\ngoal = "Give it back."\n'
        'place.hall = { name = "The Hall", text = "Bare.", exits = [{ to = "loft" }] }\n'
        'place.loft = { name = "The Loft", text = "Low." }\n'
        'person.ilka = { name = "Ilka", at = "loft", text = "Thin." }\n'
        'thing.fiddle = { at = "hall" }\n'
        'trigger.back = { at = "loft", needs = ["fiddle"], try = ["give Ilka the fiddle"], '
        'text = "She takes it." }\n'
        'ending.home = { needs = ["back"], win = true, text = "Done." }\n'
    )
    table, trigger = sit(adventure=str(file)), {"op": "trigger", "id": "back"}
    table.do(move("fiddle", "dunna"))
    assert "loft" in table.refused(trigger)
    table.do(move("ilka", "here"), move("fiddle", "ilka"), trigger)
    assert not table.story.questing and table.story.entities["fiddle"].at == "ilka"
