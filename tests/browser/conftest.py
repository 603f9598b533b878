"""These tests need Chromium and Playwright: ``make test-browser`` runs them, and ``make test`` does not."""

import pytest

from tests.browser.serving import Server, chromium, open_page


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def device(browser):
    """Opens a link on another device. No page's script may have failed by the end of the test."""
    pages = []

    def opened(link, size="tablet-wide", **options):
        pages.append(open_page(browser, link, size, **options))
        return pages[-1]

    yield opened
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
