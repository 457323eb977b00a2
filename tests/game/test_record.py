from dataclasses import FrozenInstanceError, field, replace

import pytest

from oracle.engine.record import record


@record
class Login:
    name: str
    key: str = field(default="", repr=False)


def test_it_behaves_as_a_frozen_dataclass():
    login = Login("a", "secret")
    assert {login, Login("a", "secret")} == {login}
    assert login != replace(login, key="other")
    assert login != ("a", "secret")
    assert repr(login) == "Login(name='a')"
    with pytest.raises(FrozenInstanceError):
        login.name = "b"
