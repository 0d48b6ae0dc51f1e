import json
import shutil

import pytest

NAME = "<img src=x onerror=alert(1)> $\\frac$ 龍"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


def opened(browser, path):
    page, requests, complaints = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(path.as_uri())
    assert (requests, complaints) == ([path.as_uri()], [])
    return page


def test_the_page_stands_alone_and_draws_what_was_measured(browser, playtest_cli, pack, tmp_path):
    path, extra = tmp_path / "report.html", pack(f"heroes: [{{name: '{NAME}', bonus: 10}}]")
    result = playtest_cli(
        "--pack", extra, "--games", 150, "--html", path, "--format", "json", "--max-win-gap", 5
    )
    report, page = json.loads(result.stdout), opened(browser, path)

    assert page.locator("h2").first.inner_text() == "Findings"
    assert page.locator("#findings li").first.inner_text().startswith(f"{NAME} wins 100.0%")
    assert page.locator("#gate").inner_text().startswith("Gate failed")
    assert page.locator("img, script").count() == 0
    assert page.locator(".groups svg text", has_text="$\\frac$ 龍").count() == 1
    for section in ("groups", "seats", "impact", "match-ups", "course", "skill", "cards"):
        box = page.locator(f".{section} svg").first.bounding_box()
        assert box["width"] > 250 and box["height"] > 60

    bars = page.locator('.groups svg path[style*="fill: #c4432b"], .groups svg path[style*="fill: #3b6ea5"]')
    widths = bars.evaluate_all("bars => bars.map(bar => bar.getBBox().width)")
    shares = [group["win_share"]["value"] for group in report["settings"][0]["groups"]]
    assert [width / widths[0] for width in widths] == pytest.approx(shares, abs=0.001)

    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert len(ids) == len(set(ids))
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_sweep_opens_setting_by_setting(browser, playtest_cli, tmp_path):
    path = tmp_path / "report.html"
    playtest_cli("--players", "1,2", "--games", 8, "--seats", "random", "--html", path)
    page = opened(browser, path)
    assert page.locator(".settings thead th").all_inner_texts() == ["", "1 player", "2 players"]
    assert not page.locator(".match-ups").is_visible()
    page.get_by_text("2 players, in full").click()
    assert page.locator(".match-ups svg").is_visible()
