"""These tests need the built app too: ``make test-app`` runs them."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import hosting
from tests.browser.serving import PATIENCE


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as started:
        yield started


@pytest.fixture
def phone(playwright, tmp_path):
    """It has been to the site once, and the site is gone. It asks for nothing elsewhere, and no script of it fails."""
    host = hosting.Host()
    with hosting.phone(playwright, tmp_path / "profile", host.link) as opened:
        opened.page = opened.tab()
        opened.page.locator(".games").wait_for()
        host.cut_off()
        yield opened
    assert opened.errors == []
    assert [url for url in opened.requests if not url.removeprefix("blob:").startswith(host.origin)] == []
