import pytest

from tests.browser.lab import find_chromium, start_lab


@pytest.fixture(scope="session")
def lab():
    if not find_chromium():
        pytest.skip("needs Chromium: put it on PATH, or set CHROMIUM to its executable")
    with start_lab() as running:
        yield running
