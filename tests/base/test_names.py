import pytest

from advisor.base.names import fold
from advisor.cards.values import key_form


@pytest.mark.parametrize("dash", "-_ \u2010\u2011\u2013\u2014\u2212\xa0\u202f")
@pytest.mark.parametrize("apostrophe", "'`\xb4\u02bc\u2018\u2019")
def test_a_name_is_the_same_with_any_dash_space_or_apostrophe(dash, apostrophe):
    assert fold(f"Queen{apostrophe}s Cave{dash}in\u200b") == "queen's cave in"
    assert key_form(f"First{dash}Officer{apostrophe}s ability") == key_form("first-officer.ability")
