"""The check on a real model's output. docs/trust.md gives the rates."""

import pytest

from scripts.check_rates import verdicts


@pytest.mark.parametrize("part", ["tuning", "held-out"])
def test_sound_sentences_pass_and_most_faults_do_not(part):
    judged = list(verdicts(part))
    assert [v.sentence for v in judged if v.found and not v.label] == []
    caught = [bool(v.found) for v in judged if v.label]
    assert sum(caught) > len(caught) / 2
