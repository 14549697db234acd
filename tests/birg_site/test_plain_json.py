import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birg_site.lib import plain_json

texts = st.text('\\"[{,a', max_size=6)
values = st.recursive(
    texts | st.none(), lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=8
)


def counted(value):
    if isinstance(value, dict):
        return 8 + max(0, len(value) - 1) + len(value) + sum(map(counted, value.values()))
    if isinstance(value, list):
        return max(1, len(value)) + sum(map(counted, value))
    return int(isinstance(value, str))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(values)
def test_values_are_counted_alike_wherever_the_text_is_cut(value):
    for stretch in (1, 2, 3, 7, 1000):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(plain_json, "_STRETCH", stretch)
            assert plain_json.check_size(json.dumps(value)) == counted(value)
