import pytest
from lab_support import Scripted


@pytest.fixture
def scripted(tmp_path):
    """Makes `Scripted` villages, and stops their models afterward."""
    made = []

    def make(*overrides, **where):
        made.append(Scripted(tmp_path / f"village-{len(made)}", *overrides, **where))
        return made[-1]

    yield make
    for village in made:
        village.model.__exit__()
