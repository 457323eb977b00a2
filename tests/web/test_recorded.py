"""An evening that a large model ran, played again in the browser from its recorded replies."""

import json
from collections import deque

from playwright.sync_api import expect

from tests.led.replay import RECORDED
from tests.led.table import is_the_judges
from tests.model.server import Say, Server
from tests.web.test_adventures import SUPPER
from tests.web.test_page import moving, say


def test_a_mystery_is_played_to_its_ending(page, serve):
    game = json.loads((RECORDED / "cold-supper.json").read_text(encoding="utf-8"))
    replies, seed = deque(game["opening"]), str(game["options"]["seed"])

    def answer(request):
        return Say(
            '{"verdict": "sound"}' if is_the_judges(request) else replies.popleft(), piece=400
        )

    with Server(answer) as model:
        model.pages["/props"] = {"default_generation_settings": {"n_ctx": 65536}}
        web = serve("--model", "m", "--base-url", model.url, "--seed", seed)
        page.goto(web.begin(**SUPPER | {"party": game["options"]["party"]}).address)
        for turn in game["turns"]:
            replies.extend(turn["replies"])
            view = say(page, turn["line"])
            while view["prompt"]:
                view = moving(page, page.locator(".prompt .primary").click)
            assert not replies and turn["ends"] in view["entries"][-1]["prose"]
            if view["entries"][-1]["ends"]:
                break
    expect(page.locator(".told .prose + .revealed").first).to_be_attached()
    assert all(
        [mark for mark, _ in entry["lines"]].count("#") <= 1
        for entry in view["entries"]
        if entry["led"]
    )
    assert view["table"]["state"]["story"]["adventure"]["won"]
    expect(page.get_by_role("region", name="The ending")).to_be_visible()
