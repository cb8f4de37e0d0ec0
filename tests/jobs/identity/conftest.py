import pytest

from indexer.context import open_database
from tests.support.ward import Ward


@pytest.fixture(scope="module")
def shared_site(new_site):
    with new_site() as site:
        yield site


@pytest.fixture(scope="module")
def new_ward(shared_site, decoder):
    """Returns a function that empties the archive and the index. A module's tests share one cluster."""
    with open_database(shared_site.home, None).reusing(2) as database:
        yield lambda: Ward(shared_site.folder, database, decoder)


@pytest.fixture
def ward(new_ward):
    return new_ward()
