import pytest
from support.models import named, shop_explanation


@pytest.fixture(scope="session")
def shop():
    """The table `SHOP` with K on Auto, which finds its two groups, and with every finding."""
    return named(shop_explanation(k=None, seed=3), "Small", "Large")
