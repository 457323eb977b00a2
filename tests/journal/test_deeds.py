"""The player's lines, as sentences of a story."""

import pytest

from oracle.journal.deeds import as_deed, is_told


@pytest.mark.parametrize(
    ("typed", "failed", "spoken", "told"),
    [
        ("I lift my lantern", False, False, "Ilse lifts her lantern."),
        ("I dive under the slab", True, False, "Ilse tries to dive under the slab."),
        ("we catch our breath", False, False, "The party catches its breath."),
        ('"Stand aside."', False, True, "“Stand aside,” Ilse says."),
        ("Mara, who paid you?", False, True, "“Mara, who paid you?” Ilse asks."),
        ("I ask Mara about the bell", False, True, "Ilse asks Mara about the bell."),
        ("öffne die Tür", False, False, "Ilse: öffne die Tür."),
    ],
)
def test_a_line_becomes_a_sentence(typed, failed, spoken, told):
    assert as_deed(typed, "Ilse", "she", failed=failed, spoken=spoken) == told


def test_a_deed_may_be_told_in_other_words_but_speech_may_not():
    assert is_told("I climb the old wall", "Up the old wall she climbs.")
    assert not is_told("I climb the old wall", "Her foot slips.")
    assert not is_told('"Who paid you?" I ask', "Mara will not say who paid.")
