import json

import pytest

from tests.files.conftest import oracle  # noqa: F401 (a fixture)


@pytest.fixture
def imported(oracle, tmp_path):  # noqa: F811
    """Import `data`, and give the new file and the report."""

    def imported(data, out, *options, name="theirs.json"):
        raw = data if isinstance(data, str | bytes) else json.dumps(data)
        (tmp_path / name).write_bytes(raw.encode() if isinstance(raw, str) else raw)
        status, report, errors = oracle("import", name, "--out", out, *options)
        assert status == 0, errors
        assert oracle("check", out)[0] == 0
        return tmp_path / out, report

    return imported
