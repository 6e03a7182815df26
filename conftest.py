import os
from pathlib import Path

import pytest
from hypothesis import settings

from lecture_lib.data.catalogue import FILES
from tests.course import needs_corpora

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

NO_CORPORA = "needs the corpora: set LECTURE_LIB_DATA to the folder that holds them"


def corpus_folder():
    folder = os.environ.get("LECTURE_LIB_DATA")
    if folder and all(Path(folder, name).expanduser().is_file() for name in FILES):
        return Path(folder).expanduser()
    return None


@pytest.fixture(scope="session")
def corpora():
    return corpus_folder() or pytest.skip(NO_CORPORA)


def pytest_collection_modifyitems(items):
    notebooks = {item.path for item in items if item.path.suffix == ".ipynb"}
    skipped = set() if corpus_folder() else set(filter(needs_corpora, notebooks))
    for item in items:
        if item.path in skipped:
            item.add_marker(pytest.mark.skip(reason=NO_CORPORA))
