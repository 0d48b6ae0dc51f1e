"""Every shipped game can be read and played, on a laptop and on a phone."""

from pathlib import Path

import pytest

from browser.people import DESKTOP, PHONE, Person
from browser.positions import positions
from gamedef.definitions.files.headers import shipped_games

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("browser")]
CHROMIUM_FLAGS = ["--blink-settings=imagesEnabled=false"]
DEVICES = {"laptop": DESKTOP, "phone": PHONE | {"viewport": {"width": 390, "height": 720}}}
FULL_TABLES = [("villains", 6), ("who-am-i", 10), ("lanterns", 5), ("holdem", 6), ("evil-plans", 4)]
INSPECT = """async messages => {
    const {show, covered, faultsOfTurn} = await import('/inspector.js');
    show(messages);
    const faults = [...covered(), ...await faultsOfTurn()];
    return show(messages, true) ? [...faults, ...covered().map(fault => `in a moment, ${fault}`)] : faults;
}"""
RESTYLE = """style => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(style);
}"""


@pytest.fixture(scope="module")
def pages(browser, server):
    pages = {}
    for name, device in DEVICES.items():
        page = pages[name] = Person(browser, device).page
        page.route(
            "**/inspector.js", lambda route: route.fulfill(path=Path(__file__).with_name("inspector.js"))
        )
        page.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
        page.goto(f"http://127.0.0.1:{server.port}/")
    return pages


@pytest.mark.parametrize(
    ("game", "players"), [(game, None) for game in sorted(shipped_games())] + FULL_TABLES
)
def test_no_label_is_covered_no_move_is_out_of_reach_and_no_prompt_is_a_name(pages, game, players):
    found = positions(game, players)
    assert len(found) > 1
    faults = [
        f"{device}, after {moves} moves: {fault}"
        for moves, messages in found.items()
        for device, page in pages.items()
        for fault in page.evaluate(INSPECT, messages)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("style", "question", "fault"),
    [
        (".middle { translate: 0 -50% }", None, "covers"),
        (".held .card + .card { margin-left: -60px }", None, "covers"),
        (".hand { translate: 0 300px }", None, "out of reach"),
        ("", "Choose card", "the prompt is"),
    ],
)
def test_each_sort_of_fault_is_found(pages, style, question, fault):
    page, messages = pages["phone"], positions("villains")[0]
    messages["state"]["question"] = question or messages["state"]["question"]
    page.evaluate(RESTYLE, style)
    faults = page.evaluate(INSPECT, messages)
    page.evaluate(RESTYLE, "")
    assert any(fault in each for each in faults), faults
