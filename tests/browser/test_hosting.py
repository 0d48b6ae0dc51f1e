"""The lobby, the host's pages, and a table that is reached through a proxy or over a bad line."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from browser.networks import Line, free_port, nginx
from browser.people import DESKTOP, PHONE

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("browser")]


def paste_list(person, text):
    if not person.page.locator("textarea").count():
        person.press("Bring your own list")
    person.page.locator("textarea").fill(text)
    person.press("Use this list")


def begin(server, ann, bo, link=None):
    ann.sit("Ann", server.link)
    bo.sit("Bo", link or ann.page.url)
    paste_list(bo, "2 Teal")
    expect(ann.page.locator(".seating")).to_contain_text("Bo’s list")
    ann.press("Start the game")


def move(*people):
    for each in people:
        each.wait()
        each.tap_at_random()


def test_a_guest_scans_the_code_and_plays_their_own_list_behind_a_proxy(pond, person, tmp_path):
    port = free_port()
    server = pond("--url", url := f"https://würfel.localhost:{port}")
    ann, bo = person(), person(PHONE | {"ignore_https_errors": True})
    ann.sit("Ann", server.link)
    code = ann.page.get_by_alt_text("QR code")
    code.evaluate("picture => picture.decode()")
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    table = ann.page.url.rpartition("/")[2]
    assert scanned.text == f"{url.replace('würfel', 'xn--wrfel-kva')}/t/{table}"
    expect(ann.page.get_by_label("The link", exact=True)).to_have_value(scanned.text)
    with nginx(tmp_path, port, server.port):
        bo.sit("Bo", scanned.text)
        paste_list(bo, "1 Teal\n1 Smev")
        expect(bo.page.locator(".diagnostic")).to_contain_text(re.compile("Smev.*Smew.*line 2", re.S))
        file = {"name": "divers.txt", "mimeType": "text/plain", "buffer": b"2 Smew\r\n"}
        bo.page.get_by_label("Or send a file").set_input_files(file)
        expect(ann.page.locator(".seating small")).to_have_text(["you · Coots", "Divers"])
        assert "Smev" not in ann.page.content()
        ann.press("Start the game")
        expect(bo.card("Smew", ".held")).to_have_count(2)
        move(ann, bo)
        expect(ann.page.locator(".margin")).to_contain_text("show Smew")
        bo.page.close()


def test_a_page_notices_a_dead_line_and_catches_up_after_sleep(pond, person):
    server, ann, bo = pond(), person(), person()
    line = Line(server.port)
    try:
        begin(server, ann, bo, server.link.partition("#")[0].replace(f":{server.port}/", f":{line.port}/"))
        expect(bo.card("Teal", ".held")).to_have_count(2)
        tab = bo.context.new_cdp_session(bo.page)
        tab.send("Page.setWebLifecycleState", {"state": "frozen"})
        line.cut()
        move(ann)
        line.is_up = True
        tab.send("Page.setWebLifecycleState", {"state": "active"})
        move(bo)
        ann.wait()

        line.cut()
        move(ann)
        expect(bo.page.locator("#offline")).to_be_visible()
        line.is_up = True
        expect(bo.page.locator("#offline")).to_be_hidden()
        move(bo)
        expect(ann.page.locator(".result")).to_be_visible()
        bo.page.close()
    finally:
        line.close()


def test_seats_undos_and_rematches_are_agreed_and_announced(pond, person):
    ann, bo = person(), person(PHONE)
    begin(pond(), ann, bo)
    move(ann, bo)
    ann.wait()
    ann.press("Undo")
    expect(bo.page.locator(".banner")).to_contain_text("take back “show Coot”, and the 1 move since.")
    bo.page.get_by_role("button", name="Allow").dblclick()
    expect(ann.page.locator(".announcements")).to_have_text("Your move was taken back.")
    expect(bo.page.locator("dialog")).to_have_count(0)
    move(ann, bo)

    ann.press("Seats")
    menu = ann.page.get_by_label("Who plays seat 2")
    menu.press("ArrowDown")
    ann.press("Cancel")
    expect(menu).to_have_value("Bo")
    menu.select_option("Random bot")
    ann.press("Seat the bot")
    ann.page.get_by_role("dialog", name="Seats").get_by_label("Close").click()
    expect(ann.page.locator(".margin")).to_contain_text("Bo: show Teal")
    bo.press("Ask for it back")
    ann.press("Give the seat back")
    expect(bo.page.locator(".announcements")).to_contain_text("You have your seat back.")

    move(ann, bo)
    ann.page.get_by_role("button", name="Play again").dblclick()
    expect(ann.page.locator(".result")).to_contain_text("Waiting for Bo.")
    expect(bo.page.get_by_role("button", name="Bring another list")).to_be_visible()
    ann.press("Deal without waiting")
    ann.press("Deal now")
    expect(bo.page.get_by_role("dialog", name="A new game has begun")).to_contain_text("Ann")
    ann.page.close()
    expect(bo.page.locator(".banner")).to_contain_text("Ann is away. Only the host can seat a bot.")


def test_the_form_offers_remedies_and_loses_no_click(server, person):
    ann = person()
    ann.page.goto(server.link)
    ann.page.locator(".game[value=villain-clans]").click()
    ann.page.get_by_label("Players").select_option("8")
    expect(ann.page.locator(".verdict")).to_contain_text("8 players need at least 9 clans")
    expect(ann.page.get_by_role("button", name="Use the Party deck")).to_be_in_viewport()

    ann.page.locator(".game[value=hearts]").click()
    number = ann.page.locator(".setup input[type=number]").first
    number.fill("2.5")
    expect(ann.page.locator(".verdict")).to_contain_text("whole number")
    number.fill("50")
    expect(ann.page.locator(".verdict")).to_be_hidden()
    number.fill("60")
    ann.page.get_by_role("button", name="Open the table").click(delay=400)
    ann.page.get_by_role("link", name="All tables").click()
    rows = ann.page.locator(".rows li")
    expect(rows.first).to_contain_text(re.compile(r"Hearts.*\d:\d\d.*4 seats"))
    count = rows.count()
    rows.first.get_by_role("button").click()
    ann.press("Close the table")
    expect(rows).to_have_count(count - 1)


def test_an_enlarged_card_and_a_mistake_stay_in_sight_as_the_file_changes(pond, person, tmp_path):
    ann, file = person(DESKTOP | {"viewport": {"width": 390, "height": 400}}), tmp_path / "pond.yaml"
    ann.page.goto(pond().link)
    ann.page.get_by_role("link", name="See the cards").click()
    expect(ann.page.get_by_role("button", name="Smew, Dives.")).to_be_visible()
    ann.press("Teal, A small duck.")
    file.write_text(file.read_text().replace("small", "tiny"))
    expect(ann.page.get_by_role("dialog")).to_contain_text("A tiny duck.")
    ann.press("Close")
    file.write_text(file.read_text() + "[")
    expect(ann.page.locator(".mistakes")).to_be_visible()
    ann.page.reload()
    ann.page.locator(".proof").last.scroll_into_view_if_needed()
    assert ann.page.evaluate("scrollY") > 100
    expect(ann.page.locator(".mistakes")).to_be_in_viewport()


def test_a_host_alone_keeps_a_move_as_a_test(server, person):
    ann = person(PHONE)
    ann.host(server, server.open_table("hearts", options={"passing": "never"}))
    ann.press("Start the game")
    ann.wait()
    ann.take_hint()
    ann.press("Test")
    ann.page.get_by_label("The test’s name").fill("<b>A trick</b>")
    ann.press("Write it")
    text = ann.page.get_by_label("The test", exact=True).input_value()
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download").click()
    assert "<b>A trick</b>" in text and download.value.path().read_text() == text
