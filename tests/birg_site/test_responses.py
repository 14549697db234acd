import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.views.defaults import permission_denied
from pytest_django.asserts import assertContains

pytestmark = pytest.mark.django_db


def test_the_policy_allows_nothing_inline_and_names_our_sockets(client, settings):
    settings.PUBLIC_URL = "https://table.test"
    policy = client.get("/sign-in/", HTTP_HOST="birg.test:81")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'; ")
    assert "connect-src 'self' ws://birg.test:81 wss://birg.test:81 wss://table.test;" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(("host", "secure"), [("table.test", True), ("birg.test:8000", False)])
def test_cookies_are_secure_only_at_an_https_public_url(client, settings, host, secure):
    settings.PUBLIC_URL = "https://table.test"
    assert bool(client.get("/sign-in/", HTTP_HOST=host).cookies["csrftoken"]["secure"]) is secure


def test_a_malformed_host_gets_a_page_and_stays_out_of_the_policy(client):
    response = client.get("/sign-in/", HTTP_HOST="a; script-src *")
    assertContains(response, "malformed", status_code=400)
    assert "*" not in response["Content-Security-Policy"]


def test_error_pages_say_what_to_do(client, rf):
    assertContains(client.get("/nowhere/"), "mistyped", status_code=404)
    assertContains(Client(enforce_csrf_checks=True).post("/sign-in/"), "reload", status_code=403)
    refused = permission_denied(rf.get("/"), PermissionDenied("Only a GM makes tables."))
    assertContains(refused, "Only a GM makes tables.", status_code=403)
