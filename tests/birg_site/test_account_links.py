import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from birg_site.accounts.models import User

PASSWORD = "lantern-moss-42"


def link(owner, **fields):
    page = owner.post("/accounts/", fields, follow=True)
    return re.search(r"/accounts/\d+/[\w-]+", page.text)[0]


def test_an_invitation_makes_one_gm(admin_client, client):
    path = link(admin_client, name="Dov")
    assertContains(client.post(path, {"username": "admin", "password": PASSWORD}), "is taken")
    client.post(path, {"username": "dov", "password": PASSWORD})
    dov = get_user(client)
    assert (dov.username, dov.is_gm, dov.is_staff) == ("dov", True, False)
    assert Client().post(path, {"username": "mal", "password": PASSWORD}).status_code == 404


def test_an_invitation_lapses_or_is_withdrawn_but_an_account_is_not(
    admin_client, admin_user, client, monkeypatch
):
    withdrawn, old = link(admin_client, name="Dov"), link(admin_client, name="Eli")
    for user in (User.objects.get(first_name="Dov"), admin_user):
        admin_client.post("/accounts/", {"withdraw": user.pk})
    assert [client.get(path).status_code for path in (withdrawn, old)] == [404, 200]
    assert User.objects.filter(pk=admin_user.pk).exists()
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(8))
    assert client.get(old).status_code == 404


def test_each_action_on_the_accounts_page_ends_on_a_page_that_is_safe_to_reload(admin_client):
    shown = admin_client.post("/accounts/", {"name": "Dov"}).url
    dov = User.objects.get(first_name="Dov")
    assert admin_client.post("/accounts/", {"link": dov.pk}).url == shown
    assertContains(admin_client.get(shown), "Invitation link")
    for said in ("is withdrawn", "no longer on the list"):
        page = admin_client.post("/accounts/", {"withdraw": dov.pk}, follow=True)
        assert page.redirect_chain == [("/accounts/", 302)]
        assertContains(page, said)
    assertNotContains(admin_client.get(shown), "Send this to")


def test_a_used_invitation_never_turns_into_a_password_link(admin_client, client):
    path = link(admin_client, name="Dov")
    client.post(path, {"username": "dov", "password": PASSWORD})
    dov = get_user(client).pk
    assertNotContains(admin_client.get(f"/accounts/?invitation={dov}"), "Send this to")
    late = admin_client.post("/accounts/", {"withdraw": dov}, follow=True)
    assertContains(late, "has been used, by dov")
    assertNotContains(late, "Send this to")


def test_a_reset_link_works_once_and_signs_other_devices_out(admin_client, client):
    gwen, old_phone = User.objects.create_user("gwen", password="forgotten"), Client()
    old_phone.force_login(gwen)
    path = link(admin_client, link=gwen.pk)
    assertContains(client.post(path, {"password": "password"}), "too common")
    client.post(path, {"password": PASSWORD})
    assert get_user(client).check_password(PASSWORD)
    assert not get_user(old_phone).is_authenticated
    assert Client().get(path).status_code == 404


@pytest.mark.django_db
def test_only_the_owner_makes_links(client):
    assert client.post("/accounts/", {"name": "Mal"}).status_code == 302
    client.force_login(User.objects.create_user("gwen", is_gm=True, is_staff=True))
    assert client.post("/accounts/", {"name": "Mal"}).status_code == 403
    assert client.get(f"/accounts/?password={get_user(client).pk}").status_code == 403
    assert User.objects.count() == 1
