"""Telling when prose gives away a secret, by the words that they share."""

from oracle.gm.check.vocabulary import stems
from oracle.gm.protocol import Brief

_MOST = 0.6


class Secrets:
    def __init__(self, brief: Brief, facts: str, speaker: str) -> None:
        known = (brief.premise, *brief.party, *brief.situation, *brief.recent, *brief.recalled)
        self._public = stems(" ".join((*known, facts))) if brief.secrets else set()
        self._speaker = stems(speaker)
        told = stems(facts)
        # A secret that the facts themselves tell is being revealed.
        self._kept = [s for s in map(stems, brief.secrets) if len(s & told) < _MOST * len(s)]
        self._before: set[str] = set()

    def given_away(self, sentence: str) -> bool:
        """A secret may come out over two sentences, or as "I did it" from its holder."""
        now = stems(sentence)
        heard = now | self._before | self._speaker
        self._before = now
        return any(self._tells(secret, now, heard) for secret in self._kept)

    def _tells(self, secret: set[str], now: set[str], heard: set[str]) -> bool:
        private = secret - self._public
        if not private:
            return len(secret & (now | self._speaker)) >= max(0.8 * len(secret), 2)
        if not private & now:
            return False
        return len(secret & heard) >= _MOST * len(secret) or len(private & heard) >= max(
            _MOST * len(private), 2
        )
