"""These tests need the built app, so `make test-app` runs them and `make test` does not."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.phone import Phone, StaticHost

expect.set_options(timeout=30_000)


@pytest.fixture
def host():
    yield (host := StaticHost())
    host.stop()


@pytest.fixture
def new_phone(playwright, host, tmp_path):
    """It has not seen the app yet. A script error or a blocked resource fails the test."""
    phone = Phone(playwright, host, tmp_path / "profile")
    yield phone
    phone.close()
    shutil.rmtree(tmp_path / "profile", ignore_errors=True)
    assert phone.errors == []


@pytest.fixture
def phone(new_phone):
    """The app is installed on it, and the host is gone."""
    new_phone.install().page.goto("about:blank")
    new_phone.host.stop()
    return new_phone
