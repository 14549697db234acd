"""The owner's account, and those of the GMs whom the owner invites."""

from playwright.sync_api import expect

from tests.journeys.steps import shoot
from tests.support.remote import PASSWORD


def test_the_owner_stays_signed_in_over_a_restart_and_the_admin_works(server, browser):
    page = browser.desktop()
    page.goto(server.setup_url)
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Username").fill("gwen")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url(f"{server.url}/")

    server.restart()
    assert server.setup_url is None
    page.goto(f"{server.url}/admin/birg_site/user/")
    page.get_by_role("link", name="gwen").click()
    expect(page.get_by_label("GM", exact=True)).to_be_checked()
    expect(page.get_by_text("Chosen groups", exact=True)).to_be_visible()  # drawn by its scripts


def test_the_owner_invites_a_gm_and_resets_their_password(server, browser):
    owner, dov = browser.phone(), browser.phone()

    def create_account(page, url, username):
        page.goto(url)
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create account").tap()
        expect(page.get_by_role("button", name="Create table")).to_be_visible()

    create_account(owner, server.setup_url, "gwen")
    owner.goto(f"{server.url}/accounts/")
    owner.get_by_label("Who is it for?").fill("Dov")
    owner.get_by_role("button", name="Make an invitation").tap()
    expect(owner.get_by_label("Invitation link")).to_be_visible()
    owner.reload()
    expect(owner.get_by_role("button", name="Show link for Dov")).to_have_count(1)
    owner.get_by_role("button", name="Copy").tap()
    expect(owner.get_by_role("button", name="Copied")).to_be_visible()
    shoot(owner, "accounts")
    create_account(dov, owner.get_by_label("Invitation link").input_value(), "dov")

    owner.goto(f"{server.url}/accounts/")
    owner.get_by_role("button", name="Reset password for dov").tap()
    dov.goto(owner.get_by_label("Password link").input_value())
    dov.get_by_label("New password").fill("another-lantern-7")
    dov.get_by_role("button", name="Set password").tap()
    expect(dov.get_by_role("heading", name="Welcome, dov")).to_be_visible()
