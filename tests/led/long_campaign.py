"""A long campaign against a server that refuses whatever overflows its context."""

import json
from random import Random

from tests.led.table import Table, add, is_the_judges, move, roll
from tests.model.long_campaign import count
from tests.model.server import Error, Server

CONTEXT = 32_768
VOW = "to bring Wenna word of her brother"
_WORDS = "mist smoke reeds towpath weir lantern heron barge salt bell mud rope eel ferry".split()  # noqa: SIM905


def run(folder, lines):
    """The size of each request. Raises AssertionError if one overflows, or the promise is lost."""
    rng, sizes = Random(0), []

    def words(most):
        return " ".join(rng.choices(_WORDS, k=most)).capitalize() + "."

    def strict(request):
        sizes.append(count(request))
        server.requests[:] = server.requests[-1:]
        if sizes[-1] > CONTEXT:
            return Error(400, f"This model's maximum context length is {CONTEXT} tokens.")
        if "start afresh" in request.body["messages"][-1]["content"] and not is_the_judges(request):
            return json.dumps({"prose": words(300)})
        return answer(request)

    with Server() as server:
        table = Table(server, folder, context=CONTEXT, judge=None)
        answer, server.default = server.default, strict
        with table.game:
            vow = {"op": "promise", "id": "vow", "from": "party", "to": "wenna", "text": VOW}
            table.do(add("wenna", "person"), vow)
            for number in range(lines):
                new = [add(f"thing-{number}", text=words(12)), {"op": "fact", "text": words(15)}]
                if number % 5 == 0:
                    place = add(f"place-{number}", "place", text=words(25))
                    new = [place, move("party", place["id"]), add(f"folk-{number}", "person")]
                told = {"changes": new, "prose": " ".join(words(14) for _ in range(7))}
                reply = table.play(words(10), *([roll()] * (number % 3 == 0)), told)
                assert reply.ok and "house GM" not in reply.text, reply.text
            table.play("What did we swear to?", {"prose": "You remember."})
    assert VOW in server.requests[-1].text and max(sizes) <= CONTEXT
    return sizes
