"""Try it, on the page of the cards."""

import re

import pytest
from playwright.sync_api import expect

from browser.people import PHONE


@pytest.mark.long
def test_a_card_is_tried_from_the_page_of_the_cards(pond, person):
    ann = person(PHONE)
    ann.page.goto(pond().link)
    ann.page.get_by_role("link", name="See the cards").click()
    ann.press("Try it: Smew")
    expect(ann.page.locator(".tryout")).to_contain_text("To try Smew: show Smew.")
    expect(ann.card("Smew", ".dock").first).to_have_class(re.compile(r"\blit\b"))
