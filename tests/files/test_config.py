import platformdirs
import pytest

from oracle.engine.errors import Refusal
from oracle.store.config import config_path, read_config


@pytest.mark.parametrize("path", [r"D:\rpg\notes", r"C:\Users\me"])
def test_a_windows_path_in_double_quotes_gets_the_cure(path):
    config_path().write_text(f'plain = yes\nsessions = "{path}"\n')
    with pytest.raises(Refusal, match=r"line 2: .*single quotes"):
        read_config()


@pytest.mark.parametrize("typed", [r"'D:\rpg\notes'", r"D:\rpg\notes", r'"D:\\rpg\\notes"'])
def test_a_windows_path_is_kept(typed):
    config_path().write_text(f"Sessions = {typed}\nDice = Ask\nveils = spiders, drowning")
    config = read_config()
    assert config.sessions.endswith(r"D:\rpg\notes")
    assert (config.dice, config.veils) == ("ask", ["spiders", "drowning"])


def test_on_windows_the_old_place_is_read_until_the_documented_one_is_used(tmp_path, monkeypatch):
    windows = pytest.importorskip("platformdirs.windows")
    monkeypatch.delenv("ORACLE_CONFIG")
    monkeypatch.setattr(platformdirs, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path))
    documented, old = tmp_path / "oracle/config.toml", tmp_path / "oracle/oracle/config.toml"
    assert config_path() == documented
    old.parent.mkdir(parents=True)
    old.touch()
    assert config_path() == old
    documented.touch()
    assert config_path() == documented
