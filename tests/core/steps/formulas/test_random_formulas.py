import pytest
from support.formulas import about, values
from support.random_formulas import Maker


@pytest.mark.parametrize("seed", range(5))
def test_random_formulas_give_what_python_does(seed):
    maker = Maker(seed)

    for formula in (maker.any() for _ in range(20)):
        assert values(formula.text, maker.columns) == list(map(about, formula.values)), formula.text
