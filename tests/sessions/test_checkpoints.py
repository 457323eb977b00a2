"""A session that opens from a checkpoint is the session that its whole log gives."""

import shutil

import pytest

from oracle.engine.errors import Refusal
from oracle.play import memory
from oracle.store import cache, checkpoints, history, loading
from oracle.store.config import cache_folder
from oracle.store.log import Reader
from oracle.web import story
from scripts import campaign
from tests.support import play


@pytest.fixture(autouse=True)
def _small_sessions_have_one(monkeypatch):
    monkeypatch.setattr(checkpoints, "WORTH_SAVING", 30)
    monkeypatch.setattr(memory, "_WORTH_SAVING", 10)
    monkeypatch.setattr(history, "_STRIDE", 3)
    monkeypatch.setattr(history, "_KEPT", 3)


@pytest.fixture
def long(new):
    with new.open() as game:
        play(game, "> It has grown dark.")
        campaign.play(game, 40)
    return new


def files():
    return list((cache_folder() / "sessions").glob("*-resumption.jsonl"))


def contents(loaded):
    def turns(played):
        return [(p.number, p.text, p.events, p.counts, p.prose, p.tellings) for p in played]

    parts = ("header", "rules", "content", "records", "last_number", "transcript_size", "rulebooks")
    simple = [getattr(loaded, part) for part in parts]
    return simple, turns(loaded.history.turns), turns(loaded.undone), loaded.history.world


def turns_read(log, monkeypatch):
    """How many turns opening the log reads, once it is known to give what the whole log does."""
    read, read_turn = [], loading.read_turn
    with monkeypatch.context() as patch:
        patch.setattr(loading, "read_turn", lambda *given: read.append(1) or read_turn(*given))
        loaded = checkpoints.load(Reader(log))
    assert contents(loaded) == contents(loading.load(Reader(log)))
    return len(read)


@pytest.mark.parametrize(("rules", "adventure"), [("fray", "new"), ("fighting-dice", "")])
def test_each_sitting_leaves_the_next_only_the_last_turns_to_read(
    new, monkeypatch, rules, adventure
):
    for sitting in range(3):
        options = {} if sitting else {"rules": rules, "party": None, "adventure": adventure}
        with new.open(**options) as game:
            campaign.play(game, 30, sitting)
            play(game, "/note one", "/note two", "/undo")
        assert turns_read(new.log, monkeypatch) <= 9


def test_opening_writes_nothing_in_the_sessions_folder(long):
    before = long.files()
    long.play()
    files()[0].unlink()
    long.play()
    assert long.files() == before
    assert len(files()) == 1


def test_the_oldest_turns_are_recalled_and_shown(long):
    with long.open() as game:
        assert "It has grown dark." in game.play("/recall grown dark").text
        assert story.page(game, before=2)[1]["typed"] == "> It has grown dark."
        assert story.journal(game, "grown dark", 0)["total"] == 1
    assert long.is_clean(game)


@pytest.mark.parametrize("undos", [1, 12, 25])
def test_undo_and_redo_reach_back_past_it(long, monkeypatch, undos):
    monkeypatch.setattr(checkpoints, "WORTH_SAVING", 1000)
    world = long.play().world
    long.play(*["/undo"] * undos)
    turns_read(long.log, monkeypatch)
    game = long.play(*["/redo"] * undos)
    assert game.world == world
    assert long.is_clean(game)
    long.play(*["/undo"] * undos, *["/take lamp"] * undos)
    turns_read(long.log, monkeypatch)


@pytest.mark.parametrize(
    "since", [(), ("> The gate is gone.",), ("/undo",) * 3, ("/forget grown dark",), ("/retell",)]
)
def test_a_saved_index_finds_what_a_new_one_does(long, monkeypatch, since):
    long.play("/forget road", "I listen at the gate")
    long.play("/recall gate", *since)
    read, passages = [], memory.passages
    with long.open() as game:
        monkeypatch.setattr(memory, "passages", lambda played: read.append(1) or passages(played))
        saved, new = game.context.memory, memory.Memory(game.session.history)
        assert saved.search("the old gate at dusk", 50)
        assert len(read) <= 3
        for words in ("grown dark", "gate", "the road to the well", "rain drums"):
            assert saved.search(words, 50) == new.search(words, 50)


def test_damage_to_what_it_covers_is_still_found(long):
    long.log.write_bytes(long.log.read_bytes().replace(b"grown dark", b"grown cold"))
    with pytest.raises(Refusal, match="is damaged"):
        long.open()


def test_damage_after_it_is_found_at_its_line(long):
    held = long.log.read_bytes().splitlines(keepends=True)
    long.log.write_bytes(b"".join([*held, held[-1]]))
    with pytest.raises(Refusal, match=f"line {len(held) + 1}, is damaged"):
        long.open()


@pytest.mark.parametrize(
    "change",
    [
        lambda log: b"".join(log.splitlines(keepends=True)[:30]),
        lambda log: b"\xef\xbb\xbf" + log.replace(b"\n", b"\r\n"),
        lambda log: log + b'{"record":"turn","tu',
    ],
)
def test_the_log_is_believed_over_it(long, monkeypatch, change):
    long.log.write_bytes(change(long.log.read_bytes()))
    turns_read(long.log, monkeypatch)
    turns_read(long.log, monkeypatch)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda saved: b"",
        lambda saved: b"1\n2\n3",
        lambda saved: saved[:-40],
        lambda saved: saved.replace(b'"day":', b'"day":7'),
    ],
)
def test_a_spoilt_one_is_made_again(long, monkeypatch, spoil):
    [path] = files()
    path.write_bytes(spoil(path.read_bytes()))
    assert turns_read(long.log, monkeypatch) > 30
    assert turns_read(long.log, monkeypatch) <= 9


def test_one_made_by_other_code_is_not_used(long, monkeypatch):
    monkeypatch.setattr(cache, "_code", lambda *_: b"another release")
    assert turns_read(long.log, monkeypatch) > 30


def test_play_needs_no_cache_folder(long):
    shutil.rmtree(cache_folder())
    cache_folder().write_text("a file in the way")
    assert long.is_clean(long.play(*["/note on we go"] * 20))
