"""An author makes a setting of their own without touching code."""

import csv

from playwright.sync_api import expect

PASTED = """Lamplighter 1 → C
Requires descriptors: climber. Raises: ﬁd-
dling.
You know every street at dusk.
"""


def test_an_author_copies_a_setting_and_makes_it_their_own(server, browser):
    page = browser.desktop()

    def click(name, role="link"):
        page.locator("#content").get_by_role(role, name=name, exact=True).first.click()

    def back_to_the_setting():
        page.goto(f"{server.url}/admin/rules/setting/")
        click("Fog town")

    page.goto(server.setup_url)
    page.get_by_label("Username").fill("author")
    page.get_by_label("Password").fill("a lamp on every corner")
    page.get_by_role("button", name="Create account").click()
    page.goto(f"{server.url}/admin/rules/setting/")
    click("Starter setting")
    click("Copy this setting")
    page.get_by_label("Name:", exact=True).fill("Fog town")
    click("Make the copy", "button")

    # A typing mistake is named, and the pasted text is still there to be put right.
    click("Import")
    page.get_by_label("Or paste").fill(PASTED.replace("climber", "climer"))
    click("Preview", "button")
    expect(page.get_by_role("alert")).to_contain_text("did you mean “climber”?")
    paste = page.get_by_label("Or paste")
    paste.fill(paste.input_value().replace("climer", "climber"))
    click("Preview", "button")
    expect(page.locator(".descriptor-block")).to_contain_text("Raises: fiddling.")
    click("Import", "button")
    expect(page.get_by_text("1 added, 0 changed")).to_be_visible()

    # The starter has a cook too, but only this setting's is offered.
    click("Add to descriptors")
    page.get_by_label("Name:").fill("pie seller")
    page.get_by_label("Measure:").select_option("sense")
    page.locator(".field-requires_descriptors").get_by_role("searchbox").press_sequentially("cook")
    expect(page.locator(".select2-results__option")).to_have_text(["cook"])
    page.keyboard.press("Enter")
    page.get_by_label("Raises:").fill("charisma")
    click("Save and continue editing", "button")
    expect(page.locator(".descriptor-block")).to_contain_text("Requires descriptors: cook.")

    back_to_the_setting()
    page.locator(".tiles").get_by_role("link", name="Descriptors").first.click()
    page.locator("#searchbar").fill("climber")
    click("Search", "button")
    page.get_by_label("Select this object for an action - climber").check()
    page.get_by_label("Action:").select_option("retire")
    click("Go", "button")
    back_to_the_setting()
    click("Health report")
    expect(page.get_by_text("“lamplighter” can’t be reached")).to_be_visible()

    back_to_the_setting()
    with page.expect_download() as download:
        click("Descriptors as CSV")
    with open(download.value.path(), encoding="utf-8-sig", newline="") as exported:
        rows = {row["name"]: row for row in csv.DictReader(exported)}
    assert rows["pie seller"]["requires descriptors"] == "cook"
    assert rows["climber"]["retired"] == "yes"
