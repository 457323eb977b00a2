"""The check on labelled sentences. docs/measurements.md gives the rates."""

from scripts.check_rates import verdicts


def test_a_small_models_sound_sentences_pass_and_most_of_its_faults_do_not():
    judged = list(verdicts("tuning"))
    assert [v.sentence for v in judged if v.found and not v.label] == []
    caught = [bool(v.found) for v in judged if v.label]
    assert sum(caught) > len(caught) / 2
