import os
import shutil

import pytest

from tests.web.table import Web


@pytest.fixture(scope="session")
def web(tmp_path_factory):
    """One server for the tests that only add sessions of their own to it."""
    folder = tmp_path_factory.mktemp("web")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("ORACLE_", "OPENAI_")):
                patch.delenv(name)
        patch.setenv("ORACLE_CONFIG", str(folder / "config" / "config.toml"))
        patch.setenv("OPENROUTER_API_KEY", "sk-never-in-the-page")
        served = Web(folder / "sessions", "--seed", "3")
    yield served
    served.kill()


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Web(tmp_path / "sessions", "--seed", "3", *arguments, **options))
        return started[-1]

    yield start
    for each in started:
        if each.process.returncode is None:
            each.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("The page's tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Any script error, or anything that the content policy blocks, fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    context, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
    yield context.new_page()
    context.close()
    assert not faults
