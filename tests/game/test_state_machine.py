"""Random legal and illegal lines, under each rule set, against a session on disk."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from oracle.game import open_game
from oracle.interpret.cues import has_cue
from oracle.store import loading, pages
from oracle.store.log import Reader
from tests.support import SCENARIOS

STORY = [
    "/rest short", "/rest night", "/rest haven", "/flee", "/end truce", "/again {who}",
    "/advance {who}", "/dice {n} {n} {n}", "/take rope", "/drop rope", "/give rope to {who}",
    "/track coin +{n}", "/track coin -{n}", "/npc Mara: a smuggler", "Mara, who paid you?",
    "/thread Who took the bell?", "/reveal bell", "/close bell", "/clock Flood {n}",
    "/clock Flood +1", "/fact The well is dry", "/forget well", "/forget Mara", "/next", "/delve",
    "/delve leave", "/accept", "/travel Ford", "Is it dark?", "What is here?", "> It rains.",
    "{who}: I search the room", "{who}: I stab the {foe}", "{who}: I climb out of reach",
    "I threaten Mara", "/spare Mara", "/retell", "/roll {n}d6", "/leave {who}", "/join Newt",
    "/set {who} gear +lamp", "/rename Mara to Marta", "/nonsense", "/act", "/fight 0 {foe}s",
]  # fmt: skip


class Play(RuleBasedStateMachine):
    ruleset = party = ""
    now, most = "", ""
    slots: dict
    lines: list
    houses = ((),)

    @initialize(seed=st.integers(0, 10_000), data=st.data())
    def start(self, seed, data):
        self.folder = Path(tempfile.mkdtemp())
        house = data.draw(st.sampled_from(self.houses))
        options = {"rules": self.ruleset, "party": SCENARIOS / self.party, "house": house}
        self.game = open_game("s", sessions=self.folder, seed=seed, **options)
        self.before = []

    def teardown(self):
        if hasattr(self, "game"):
            self.game.close()
            shutil.rmtree(self.folder)

    def play(self, line):
        history = self.game.session.history
        before = (self.game.world.fork(), history.counts)
        turns, log = len(history.turns), self.game.session.files.log.read_bytes()
        reply = self.game.play(line)
        if len(history.turns) > turns:
            assert reply.ok
            self.before.append(before)
        else:
            assert (self.game.world, history.counts) == before
        if not reply.ok:
            assert reply.error
            assert self.game.session.files.log.read_bytes() == log

    def play_one_of(self, random, lines):
        # Hypothesis's own choices cluster on a list's first entries, and a fight needs them all.
        for _ in range(4):
            words = {slot: random.choice(values) for slot, values in self.slots.items()}
            self.play(random.choice(lines).format(n=random.randint(0, 7), **words))

    @rule(random=st.randoms(use_true_random=True))
    def fight_lines(self, random):
        self.play_one_of(random, self.lines)

    @rule(random=st.randoms(use_true_random=True))
    def any_lines(self, random):
        self.play_one_of(random, STORY + self.lines)

    @rule(start=st.sampled_from(["", "/fight ", "/act ", "/set ", "/"]), text=st.text(max_size=30))
    def noise(self, start, text):
        if not ((start + text).strip().lower().startswith("/u") or has_cue(text, "undo")):
            self.play(start + text)

    @precondition(lambda self: self.before)
    @rule()
    def undo_restores_the_state_exactly(self):
        assert self.game.play("/undo").ok
        assert (self.game.world, self.game.session.history.counts) == self.before.pop()

    @invariant()
    def the_log_gives_the_same_state(self):
        session = self.game.session
        assert loading.load(Reader(session.files.log)).history.world == self.game.world
        clean = pages.clean(session.ruleset, session.header, session.history.turns)
        written = session.files.transcript.read_text(encoding="utf-8")
        # Prose that is no longer the file's end is retold in a note, not in its place.
        assert written == clean or "(retold:)" in written

    @invariant()
    def numbers_stay_in_bounds(self):
        state = self.game.state
        for character in state["party"]:
            assert 0 <= character[self.now] <= character[self.most]
            assert character["down"] == (character[self.now] == 0)
        assert all(foe["standing"] > 0 and foe.get("force", 1) > 0 for foe in state["foes"])
        assert bool(state["foes"]) == (state["fight"] is not None)


class PlayFray(Play):
    ruleset, party, now, most = "fray", "playtest-party.toml", "force", "max_force"
    houses = ((), ("zero_force=out",), ("advances=story", "short_rest=by_half"))
    slots = {  # noqa: RUF012
        "who": ["Ardvan", "Yulus", "Osk", "Koth"],
        "foe": ["goblin", "norker", "vile pile", "dark charmer", "troll", "fire fiend"],
        "effect": ["fray", "edge", "position", "withdraw", "engage", "duel", "recover", "rout"],
        "difficulty": ["easy", "normal", "hard", "hard", "automatic", "impossible"],
    }
    lines = [  # noqa: RUF012
        "/fight {n} {foe}s", "/ambush a {foe}", "/ambush 2 {foe}s on {who}", "/reserve 2 {foe}s",
        "/round", "/round", "/round cancel=advance", "/auto", "/auto again",
        "/act {who} {effect} {difficulty}", "/act {who} {effect} {difficulty} target={foe}",
        "/act Yulus damage {difficulty} skill=Archer target={foe}",
        "/act Osk spread {difficulty} skill=Magic", "/act Osk heal easy skill=Heal target={who}",
        "/edge {who} -1", "/split {who} 1 {foe}", "/set {who} force {n}", "/set {who} +charmed",
        "/set {foe} count {n}", "/fight Mara (level 1)",
    ]  # fmt: skip


class PlayFightingDice(Play):
    ruleset, party, now, most = "fighting-dice", "hero-party.toml", "hp", "max_hp"
    slots = {  # noqa: RUF012
        "who": ["Ysolde", "Pim", "Gorse"],
        "foe": ["rat", "ogre", "shade"],
        "prospect": ["works", "risky", "fails"],
        "ability": ["hold-the-line", "duel", "try-me", "takedown"],
    }
    lines = [  # noqa: RUF012
        "/fight {n} rats (HD 1)", "/fight an ogre (HD 4, damage d10)", "/fight Mara (HD 1)",
        "/fight a shade (HD 3, mind)", "/act {who} fight {prospect} target={foe}",
        "/act {who} other {prospect}", "/act {who} other {prospect} danger",
        "/act {who} other risky ends", "/soak {n}", "/soak 0", "/soak 1", "/soak 2 to={who}",
        "/use {who} {ability} {n}", "/use Ysolde {ability} 2", "/train Ysolde {who}",
        "/set {who} hp {n}", "/set {who} fd {n}", "/set {who} +bristling", "/set {foe} count {n}",
        "/fight Death", "/fight a fire elemental", "/fight fair", "/soak 4 target=none",
        "/use Ysolde takedown 1 target={foe}", "{who}: I hold the bridge",
        "{who}: I trip the {foe}",
    ]  # fmt: skip


TestFray = PlayFray.TestCase
TestFightingDice = PlayFightingDice.TestCase
# Shrinking cannot simplify a true Random's choices, and takes minutes to find that out.
TestFray.settings = TestFightingDice.settings = settings(
    max_examples=25, stateful_step_count=30, phases=[Phase.generate]
)
