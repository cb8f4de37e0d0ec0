import pytest

from tests.support.looks import Looks

# The detector takes the sealer for a Hook or a Clipper.
SLOTS = [
    ("Hook", "sealer", "dry"),
    ("Grasper", "Grasper", "bloody"),
    ("Hook", "Hook", "dry"),
    ("Grasper", "Grasper", "hazy"),
    ("Clipper", "sealer", "dry"),
    ("Needle-Holder", "holder", "bloody"),
]


@pytest.fixture(scope="module")
def module_site(new_site):
    with new_site() as opened:
        yield opened


@pytest.fixture
def site(module_site):
    """The tests of a module share one server, which takes longer to start than any of them to run."""
    yield module_site
    module_site.sql("""TRUNCATE store.operation, store.annotation, store.teaching, store.erased, store.weights,
                                store.instance, store.mask, store.flow, store.track_embedding, store.scene_embedding
                       RESTART IDENTITY CASCADE;
                       DELETE FROM store.instrument WHERE is_from_teaching;
                       INSERT INTO store.promotion DEFAULT VALUES""")


@pytest.fixture
def looks(site):
    """The videos 1 to 6. Each is an operation with the same slots."""
    looks = Looks(site)
    for day in range(1, 7):
        looks.video(SLOTS, day=day)
    return looks
