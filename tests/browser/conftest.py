import shutil
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api")

from browser.people import DESKTOP, Person, Server  # noqa: E402

playwright.expect.set_options(timeout=30_000)


# One driver at a time may run in a process, so these end with the module, before another test starts its own.
@pytest.fixture(scope="module")
def browser(request):
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--process-per-site", *getattr(request.module, "CHROMIUM_FLAGS", ())]
        yield driver.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("saves"), "--backend", "interpreter")
    yield running
    running.kill()


@pytest.fixture
def pond(tmp_path):
    """Starts a server of its own, on a copy of a game with deck lists. Seat 1 has one."""
    shutil.copy(Path(__file__).with_name("pond.yaml"), tmp_path)
    (tmp_path / "coots.txt").write_text("2 Coot")
    servers = []

    def start(*flags):
        usual = ["pond.yaml", "--decklist", "coots.txt", "--backend", "interpreter"]
        servers.append(Server(tmp_path, *usual, *flags))
        return servers[-1]

    yield start
    for each in servers:
        each.kill()


@pytest.fixture
def person(browser):
    """Opens another browser. No test passes if a page has thrown an error or logged one."""
    people = []

    def arrive(device=DESKTOP, **more):
        people.append(Person(browser, device, **more))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert [complaint for each in people for complaint in each.complaints] == []
