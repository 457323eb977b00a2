"""What a session comes to after many hours, and names that were typed on two machines."""

from oracle.gm.house.reader import sentence
from tests.support import new_game, play


def test_there_is_a_new_party_after_every_wipe():
    game, seen = new_game(party=None), []
    for _ in range(6):
        seen += [character["name"] for character in game.state["party"]]
        play(game, "/fight 40 fire fiends")
        while not all(character["down"] for character in game.state["party"]):
            play(game, "/auto")
        assert not any(character["down"] for character in play(game, "/accept").state["party"])
    assert len(set(seen)) == len(seen)


def test_what_is_carried_is_not_read_again_for_each_deed(tmp_path, monkeypatch):
    gear = ", ".join(f"trinket {number}" for number in range(600))
    (party := tmp_path / "party.toml").write_text(f"name = Wren\ngear = {gear}")
    game, spelled = new_game(party), []
    play(game, "I climb the wall")
    monkeypatch.setattr(sentence, "spelled", lambda word: spelled.append(word) or word)
    play(game, "I leap the pit")
    assert "trinket" not in spelled


def test_a_name_is_one_person_composed_or_not():
    game = new_game()
    play(game, "/npc Zo\u00eb: a smith", "/npc Zoe\u0308: tall")
    assert [person.card() for person in game.world.story.people.values()] == ["Zoë: a smith; tall"]
