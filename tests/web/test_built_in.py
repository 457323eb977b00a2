"""Setting up the built-in model from the start page."""

from playwright.sync_api import expect

from oracle.game import open_game
from tests.local.hub import mock_hub
from tests.local.tiny import write_model
from tests.web.table import Session


def test_the_page_shows_the_size_and_the_download_and_then_plays(
    serve, page, tmp_path, monkeypatch
):
    monkeypatch.setenv("ORACLE_THREADS", "1")
    with mock_hub(write_model(tmp_path / "tiny.gguf").read_bytes(), monkeypatch) as hub:
        web = serve()
        page.goto(web.address)
        page.get_by_role("button", name="Change the GM").click()
        page.get_by_text("A built-in model").click()
        expect(page.get_by_role("dialog").get_by_role("combobox")).to_contain_text("1.9 GB")
        assert not hub.heard

        hub.halfway.clear()
        page.get_by_role("button", name="Use this GM").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        hub.halfway.set()
        expect(page.get_by_text("Now playing: smollm3-3b.")).to_be_visible()
    open_game("tale", sessions=web.folder).close()
    assert Session(web, "tale").view["table"]["has_model"]
    assert web.post("choose_gm", provider="local", model="tiny.gguf").status_code == 400
