"""What each classifier sees of a line. Training and play must share this, to the letter."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from oracle.gm.house.reader import meanings
from oracle.interpret import thesaurus
from oracle.interpret.house.tokens import NPC, PC, QUOTE, Token

Features = list[tuple[str, float]]

# The words that come before the one that says what is done.
_LEAD_IN = frozenset(
    "and then but so while also just now first next finally i we ill well id wed im lets let us "
    "to try tries tried trying attempt attempts want wants wanna would like will going gonna can "
    f"could please all both shall should decide decides time have ok okay {PC} , . * ( - ;".split()
)
_EDGE = Token("|", 0, 0, False, False, "|", "")
_BIT = 0.045


def head_of(tokens: Sequence[Token]) -> int:
    """Where the main word is: outside any quotation, if there are words outside it."""
    outside = [at for at, t in enumerate(tokens) if not t.quoted and t.word != QUOTE]
    for at in outside:
        token = tokens[at]
        adverb = token.word.endswith("ly") and not token.part.startswith("v")
        if token.word not in _LEAD_IN and not adverb and token.word[0] not in "?!":
            return at
    return 0


def _meaning(name: str, word: str, weight: float) -> Iterator[tuple[str, float]]:
    if bits := meanings.of(word):
        yield from ((f"{name}{n}", weight if bits >> n & 1 else -weight) for n in range(128))


def of_clause(tokens: Sequence[Token], situation: str, first: bool, last: bool) -> Features:
    at = head_of(tokens)
    head, after = tokens[at], [*tokens[at + 1 : at + 4], _EDGE, _EDGE, _EDGE]
    words = ["^", *(token.word for token in tokens), "$"]
    spoken = [token.stem for token in tokens if token.quoted]
    stems = dict.fromkeys(token.stem for token in tokens if not token.quoted)
    marks = f"{bool(spoken)} {'?' in words}"
    strong = [
        situation, f"{situation} {marks}", f"first {first} {last}", f"length {min(len(tokens), 8)}",
        f"h {head.stem}", f"h {head.stem} {situation}", f"hw {head.word}", f"hp {head.part} {at}",
        f"h {head.stem} {after[0].word}", f"h {head.stem} {after[0].word} {after[1].word}",
        f"h {head.stem} {marks}", f"hp {head.part[:1]} {after[0].word}", f"o {words[1:4]}",
        f"o {words[1]} {situation} {marks}", f"o {words[1]} {first} {last}",
    ]  # fmt: skip
    weak = [f"w {stem}" for stem in stems] + [f"w {stem} {situation}" for stem in stems]
    weak += [f"q {stem}" for stem in spoken] + [f"a {token.word}" for token in tokens]
    weak += [f"b {one} {other}" for one, other in pairwise(words)]
    weak += [f"hx {head.stem} {stem}" for stem in stems]
    weak += ["name"] * any(t.capital and t.word not in (PC, NPC, "i") for t in tokens[1:])
    faint = [f"c {f'^{head.word}$'[n : n + 3]}" for n in range(len(head.word))]
    if entry := thesaurus.entry(head.word):
        faint += [f"h {word}" for word in (*entry.same[:6], *entry.broader[:4])]
    for stem in list(stems)[:20]:
        if stem != head.stem and (entry := thesaurus.entry(stem)):
            faint += [f"k {word}" for word in entry.broader[:2]]
    scale = min(1, (24 / len(weak)) ** 0.5)
    features = [(name, 0.6) for name in strong] + [(name, 0.2) for name in faint]
    features += [(name, 0.45 * scale) for name in dict.fromkeys(weak)]
    return [*features, *_meaning("hm", head.word, _BIT), *_gist(tokens)]


def _gist(tokens: Sequence[Token]) -> Iterator[tuple[str, float]]:
    """The mean of the words' meanings."""
    known = [bits for t in tokens[:30] if t.part and (bits := meanings.of(t.word))]
    columns = zip(*(f"{bits:0128b}" for bits in known), strict=True)
    for n, column in enumerate(columns):
        yield f"m{n}", _BIT * (2 * column.count("1") - len(known)) / len(known) ** 0.6


def of_gap(tokens: Sequence[Token], at: int, start: int) -> Features:
    """For whether a step begins at `at`, when the last one began at `start`."""
    before, after = [_EDGE, _EDGE, *tokens[start:at]], [*tokens[at : at + 12], *[_EDGE] * 4]
    (p2, p1), (n0, n1, n2, n3) = before[-2:], after[:4]
    this = tokens[start + head_of(tokens[start:at])]
    where = head_of(after)
    coming, then = after[where], after[min(where + 1, len(after) - 1)]
    quoted = any(token.quoted for token in before)
    mark = p1.word if not p1.word.isalpha() else ""
    joint = f"{mark} {n0.word}"
    names = [
        "", f"p {p1.word}", f"n {n0.word}", f"pp {p2.word} {p1.word}", f"pn {p1.word} {n0.word}",
        f"nn {n0.word} {n1.word}", f"nnn {n0.word} {n1.word} {n2.word}", f"j {joint} {n1.word}",
        f"jp {joint} {n1.part}", f"jpw {joint} {n1.part[1:]} {n2.word}", f"mp {mark} {n0.part}",
        f"mpw {mark} {n0.part[1:]} {n1.word}", f"pj {p1.part} {n0.word}", f"3 {n0.word} {n3.word}",
        f"t {this.stem} {n0.word}", f"tm {this.stem} {mark}", f"c {joint} {coming.stem}",
        f"cm {mark} {coming.stem}", f"tc {this.stem} {coming.stem}", f"cp {joint} {coming.part}",
        f"ct {coming.stem} {then.word} {where > 0}", f"tp {this.part[1:]} {joint}",
        f"o {tokens[start].word} {mark}", f"oj {tokens[start].word} {joint}",
        f"l {min(at - start, 6)} {mark}", f"lj {min(at - start, 4)} {n0.word}",
        f"r {min(len(tokens) - at, 4)} {joint}", f"q {quoted} {joint}", f"C {mark} {n0.capital}",
        f"qc {quoted} {mark} {coming.stem}", f"tq {this.stem} {quoted} {n0.word == QUOTE}",
        f"ing {mark} {n0.word.endswith('ing')} {quoted}", f"s {joint} {n1.word != n1.stem}",
    ]  # fmt: skip
    return [(name, 0.4) for name in names]


def of_word(tokens: Sequence[Token], at: int, kind: str, tags: Sequence[str]) -> Features:
    """For whether a word is part of a thing, a person or neither. `tags` are those before it."""
    padded = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
    p2, p1, word, n1, n2 = padded[at : at + 5]
    head, last = head_of(tokens), tags[-1] if tags else ""
    past, seen = max(-1, min(at - head, 4)), "".join(sorted(set(tags)))
    plain = [
        last, f"w {word.word}", f"w {word.word} {last}", f"p {p1.word} {last}", f"n {n1.word}",
        f"pw {p1.word} {word.word}", f"wn {word.word} {n1.word}", f"t {word.part} {last}",
        f"d {past} {seen} {last}", f"pp {p2.word} {p1.word}", f"q {word.quoted} {last}",
        f"s {seen} {p1.word}", f"sw {seen} {word.word} {last}", f"C {word.capital} {last} {at > 0}",
        f"tn {word.word} {n1.part[:1]} {n2.word}", f"ing {word.word[-3:]} {last}",
    ]  # fmt: skip
    entry = thesaurus.entry(n1.word if word.word in ("the", "a", "an") else word.word)
    names = [*plain, *(f"{kind} {name}" for name in plain), f"h {tokens[head].stem} {past}"]
    names += [f"v {p1.stem} {word.word}", *(f"k {w}" for w in (entry.broader[:2] if entry else ()))]
    return [(name, 0.4) for name in names]
