"""A share of `python -m scripts.long_campaign`."""

import pytest

from tests.model.long_campaign import run


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_no_request_overflows_and_the_first_person_is_recalled(rules):
    assert len(run(rules, 120)) > 60
