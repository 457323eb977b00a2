"""Hearing a combination or a password, however it is written."""

from oracle.engine.amounts import amount
from oracle.interpret import samples

_MONTHS = "january february march april may june july august september october november december"
_ORDINALS = ("st", "nd", "rd", "th")


def numbers_in(text: str) -> list[int]:
    """ "09-03-31", "nine, three, thirty-one" and "9th March '31" are all 9, 3 and 31."""
    numbers: list[int] = []
    is_tens = False
    for word in samples.plain(text[:300]).split():
        word = word[:-2] if word[:-2].isdigit() and word.endswith(_ORDINALS) else word
        found = None if word in ("a", "an", "another", "both") else amount(word)
        if word in _MONTHS.split() and numbers:
            numbers.append(_MONTHS.split().index(word) + 1)
        elif found and not found.dice and not found.unit:
            is_units = is_tens and word.isalpha() and found.count < 10
            numbers.append(numbers.pop() + found.count if is_units else found.count)
        is_tens = word.endswith("ty") and bool(found)
    return numbers


def figures(text: str) -> str:
    return "".join(map(str, numbers_in(text)))


def is_given(code: str, text: str) -> bool:
    if not any(sign.isalpha() for sign in code) and (own := numbers_in(code)):
        said = numbers_in(text)
        # A year may be given in full.
        short = [number % 100 for number in said] if len(said) == len(own) > 1 else said
        return "".join(map(str, own)) in ("".join(map(str, each)) for each in (said, short))
    return bool(code) and f" {samples.plain(code)} " in f" {samples.plain(text)} "


def is_a_wrong_guess(code: str, text: str) -> bool:
    """The words give about as many figures as the code has, and other ones."""
    own, said = figures(code), figures(text)
    return bool(own) and len(said) >= max(len(own) - 1, 2) and not is_given(code, text)
