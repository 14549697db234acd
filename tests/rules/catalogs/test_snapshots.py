import pytest

from rules.catalogs import catalog_of
from rules.models import Setting, birg
from tests.rules.catalogs.support import fresh


def miller():
    return birg.Descriptor.objects.get(name="miller")


def rename():
    row = miller()
    row.name = "millwright"
    row.save()


def change_budget():
    setting = Setting.objects.get(slug="mill")
    setting.budget = 3
    setting.save(update_fields=["budget"])


EDITS = {
    "save": rename,
    "update": lambda: birg.Foe.objects.update(retired=True),
    "bulk create": lambda: birg.Arc.objects.bulk_create(
        [birg.Arc(setting=miller().setting, name="Stayer")]
    ),
    "link": lambda: birg.Arc.objects.get(name="Drifter").ordinary.add(miller()),
    "unlink from the far side": lambda: miller().ordinary_for_backgrounds.clear(),
    "part": lambda: birg.ReadyMadeGear.objects.filter(gear__name="quern").delete(),
    "setting": change_budget,
    "settings in bulk": lambda: Setting.objects.update(text="Damp."),
}


@pytest.mark.parametrize("edit", EDITS)
def test_every_way_of_editing_is_seen(mill, edit):
    before = fresh(mill)
    EDITS[edit]()
    assert fresh(mill) != before


def test_an_unchanged_setting_costs_no_query(mill, django_assert_num_queries):
    first = catalog_of(mill)
    again = Setting.objects.get(pk=mill.pk)
    with django_assert_num_queries(0):
        assert catalog_of(again) is first


def test_a_rename_keeps_the_key_and_is_followed_by_links(mill):
    key = miller().key
    rename()
    assert fresh(mill).descriptor_named["millwright"].key == key
    assert fresh(mill).backgrounds[0].ordinary == ("millwright",)
