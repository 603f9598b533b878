import pytest
from pydantic import Field

from advisor.base.errors import InputError
from advisor.gamekit.keys import MAX_ENTRIES, Faults, Keys, Names, Phrases


class Lists(Keys):
    few_names: Names = Field([], max_length=2)
    few_phrases: Phrases = Field([], max_length=2)
    names: Names = []


@pytest.mark.parametrize(("key", "limit"), [("few_names", 2), ("few_phrases", 2), ("names", MAX_ENTRIES)])
def test_a_list_is_held_to_its_own_limit(key, limit):
    faults = Faults()
    assert getattr(faults.check(Lists, {key: ["a"] * limit}), key) == ["a"] * limit
    faults.check(Lists, {key: ["a"] * (limit + 1)})
    with pytest.raises(InputError, match=f"^{key}: has more than the limit of {limit} entries$"):
        faults.raise_any()
