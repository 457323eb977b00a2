"""The terminal that reads whole lines."""

from oracle.cli.plain_terminal import PlainTerminal


def test_a_line_that_is_no_choice_is_not_dropped_in_silence(monkeypatch, capsys):
    typed = iter(["I look around", "2"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert PlainTerminal().choose("Which?", ["one", "two"]) == 1
    shown = capsys.readouterr()
    assert (shown.out + shown.err).count("not one of the choices") == 1
