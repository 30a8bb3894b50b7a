import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf.engine import Deal, InvalidDeal
from tests.engine.reference import DEAL
from tests.engine.strategies import deals

COLUMNS, STOCK = [list(column) for column in DEAL.columns], list(DEAL.stock)
JSON = {"columns": COLUMNS, "waste": "2S", "stock": STOCK}

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(st.sampled_from(list(JSON)), inner),
    max_leaves=12,
)


@given(deals)
def test_a_deal_comes_back_from_its_code(deal):
    assert Deal.from_code(deal.code) == deal


def test_the_code_is_columns_then_waste_then_stock():
    assert (DEAL.code[:12], DEAL.code[70:76], len(DEAL.code)) == ("QD5C2D4S6SQC", "2S3STS", 104)


@pytest.mark.parametrize(
    ("code", "cause"), [(DEAL.code[2:], "not 102"), ("5C" + DEAL.code[2:], "duplicate card 5C")]
)
def test_a_damaged_code_is_refused(code, cause):
    with pytest.raises(InvalidDeal, match=cause):
        Deal.from_code(code)


def test_the_json_form_is_read():
    assert Deal.from_json(JSON) == DEAL


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([], "must be an object"),
        ({"columns": COLUMNS, "waste": "2S"}, "no stock"),
        (JSON | {"columns": COLUMNS[:6]}, "list of 7"),
        (JSON | {"columns": [*COLUMNS[:6], "KD6D8"]}, "column 7: must be a list"),
        (JSON | {"stock": [None] * 16}, "stock: a card is null"),
        (JSON | {"waste": ["2S"]}, "waste: a card must be a string"),
        (JSON | {"waste": "1S"}, r"waste: unknown card '1S' \(missing: 2S\)"),
        (JSON | {"waste": "QD"}, r"waste: duplicate card QD, first in column 1 \(missing: 2S\)"),
        (JSON | {"stock": STOCK[1:]}, r"stock: expected 16 cards, found 15 \(missing: 3S\)"),
    ],
)
def test_bad_json_is_refused_with_its_cause(value, cause):
    with pytest.raises(InvalidDeal, match=cause):
        Deal.from_json(value)


@given(json_values, st.sampled_from(list(JSON)))
def test_any_other_json_value_is_an_invalid_deal(value, key):
    for bad in [value] if value == JSON[key] else [value, JSON | {key: value}]:
        with pytest.raises(InvalidDeal):
            Deal.from_json(bad)


def test_a_seeded_shuffle_repeats():
    assert Deal.shuffled(random.Random(1)) == Deal.shuffled(random.Random(1))


def test_the_default_shuffle_does_not_follow_the_global_seed():
    state = random.getstate()
    first = Deal.shuffled()
    random.setstate(state)
    assert Deal.shuffled() != first
