import pickle
from copy import deepcopy
from dataclasses import KW_ONLY, FrozenInstanceError, field, replace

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


@record
class Badge(Login):
    _: KW_ONLY
    doors: list[str] = field(default_factory=list)

    def __post_init__(self):
        if not self.name:
            raise ValueError("no name")


def test_defaults_keywords_and_checks_work_as_in_a_dataclass():
    one, other = Badge("a"), Badge("b", doors=["gate"])
    assert (one.key, one.doors, other.doors) == ("", [], ["gate"])
    assert one.doors is not Badge("a").doors
    assert pickle.loads(pickle.dumps(other)) == deepcopy(other) == other
    with pytest.raises(TypeError):
        Badge("a", "key", ["gate"])
    with pytest.raises(ValueError, match="no name"):
        Badge("")
