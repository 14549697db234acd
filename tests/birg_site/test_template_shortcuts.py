"""The short ways through Django's template language give what its own way gives."""

from collections import defaultdict, namedtuple
from datetime import date
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Template
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from birg_site.web import shortcuts


class Row:
    def __str__(self):
        return "<row>"

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        raise ZeroDivisionError

    def name(self):
        return "<Ann>"

    def delete(self):
        raise AssertionError

    delete.alters_data = True


TEXT = "<b>&'\""
VALUES = [
    *(TEXT, SafeString(TEXT), gettext_lazy(TEXT), "", 0, -7, 12345, 1.5, True, None),
    *(date(2020, 1, 2), [TEXT], {"name": TEXT, "items": 1}, {"0": TEXT}, defaultdict(str)),
    *(namedtuple("Pair", "name items")(TEXT, 2), SimpleNamespace(name=TEXT), Row(), Row),
    lambda: {"name": TEXT},
]
STEPS = ["", ".name", ".name.upper", ".0", ".items", ".gone", ".delete", ".no.such"]


@pytest.mark.parametrize(
    "source",
    [
        "{{ X }}",
        "{{ X|default:'<none>' }}",
        "{% autoescape off %}{{ X }}{% endautoescape %}",
        "{% if X is None %}none{% elif X %}yes{% endif %}",
        "{% with y=X v='inner' %}{{ y }}{{ v }}{% endwith %}",
    ],
)
def test_every_kind_of_value_is_drawn_as_django_draws_it(settings, source):
    settings.USE_THOUSAND_SEPARATOR = True
    for path in (name + step for name in ("v", "o.v", "absent", "True") for step in STEPS):
        ours, theirs = (kind(source.replace("X", path)) for kind in (shortcuts.Template, Template))
        for value in VALUES:
            given = {"v": value, "o": SimpleNamespace(v=value)}
            assert ours.render(Context(given)) == theirs.render(Context(given)), (path, value)


def test_a_fault_in_a_property_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        shortcuts.Template("{{ v.broken }}").render(Context({"v": Row()}))
