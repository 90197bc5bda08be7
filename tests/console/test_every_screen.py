"""Every screen loads for each role that is offered it, passes axe, and fits a phone."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.conftest import KEY, SAMPLES, refusal
from tests.console.steps import MARKUP, PHONE, create, enter, items, knock, new_key, press
from tests.pictures import collins, hopper

DESKTOP = {"width": 1280, "height": 800}
FAULTS = """async (options) => (await axe.run(options)).violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`
)"""
DIALOGS = {
    "people": ["Enrol a person"],
    "doors": ["Add a door", "Connect relay Gate", "Pair tablet Gate"],
    "schedules": ["Add a schedule"],
    "keys": ["Create a key"],
    "webhooks": ["Add a webhook"],
}


def furnish(server):
    """Returns the addresses of single things."""
    create(
        server,
        "schedules",
        name="Days",
        hours=[{"days": ["mon"], "from": "08:00", "until": "18:00"}],
    )
    create(server, "groups", name=MARKUP)
    create(server, "invitations", name="W" * 200)
    create(server, "webhooks", url="http://127.0.0.1:9/" + "w" * 100, types=["crops.erased"])
    server.post("enrol", collins, name=MARKUP, groups=[MARKUP])
    server.post("imports", sheet=b"ID,Name\n1,Someone", dry_run=True)
    scan = next(SAMPLES.glob("library/**/1_front_white.jpg")).read_bytes()
    server.post("templates", country="Tomehaland", code="card", front=scan)
    door = new_key(server, "door", liveness="off", direction="entrance")
    for image in collins, hopper:
        knock(server, door, image)
    paths = {"people": "persons?order=newest", "log": "events?type=access.unknown"}
    paths |= {"imports": "imports", "templates": "templates"}
    return [f"{screen}/{items(server, path)[0]['id']}" for screen, path in paths.items()]


def menu(page):
    expect(page.get_by_role("navigation")).to_be_visible()
    return page.locator("nav a[href^='#']").evaluate_all("(all) => all.map((a) => a.hash.slice(1))")


def visit(page, address):
    """Waits until the screen has loaded, and has been drawn twice more without loading again."""
    page.evaluate(
        """async (hash) => {
            if (location.hash !== `#${hash}`) {
                location.hash = hash;
                await new Promise((done) => addEventListener("hashchange", done, { once: true }));
            }
            for (let calm = 0; calm < 3; calm = document.querySelector(".loading") ? 0 : calm + 1)
                await new Promise(requestAnimationFrame);
        }""",
        address,
    )
    expect(page.locator("h1")).not_to_have_text("Not found")
    expect(page.get_by_role("alert")).to_have_count(0)


def inspect(page):
    faults = page.evaluate(FAULTS, {"resultTypes": ["violations"]})
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    faults += page.evaluate(FAULTS, {"runOnly": ["color-contrast"], "resultTypes": ["violations"]})
    wide = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.tagName)"
    faults += page.locator("html, dialog").evaluate_all(wide)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(DESKTOP)
    return faults


def test_every_screen(server, browse, liveness_models):
    singles, page = furnish(server), browse(server.client.base_url.join("/"), viewport=DESKTOP)
    refused, faults = [], {}
    page.on("response", lambda answer: answer.status >= 400 and refused.append(answer.url))
    page.evaluate(AXE_SCRIPT)
    expect(page.get_by_label("Key")).to_be_focused()
    faults["sign in"] = inspect(page)
    enter(page, KEY)
    for address in menu(page) + singles:
        visit(page, address)
        faults[address] = inspect(page)
        for name in DIALOGS.get(address, []):
            press(page, name)
            expect(page.locator("dialog")).to_be_visible()
            faults[name] = inspect(page)
            page.keyboard.press("Escape")
            expect(page.get_by_role("button", name=name)).to_be_focused()
    assert {name: found for name, found in faults.items() if found} == {}

    for role in "hr", "auditor", "desk":
        visit(page, "people")
        press(page, "Sign out")
        enter(page, new_key(server, role)["secret"])
        for address in menu(page):
            visit(page, address)
    assert refused == []


def test_only_the_consoles_own_files_are_served(reader):
    assert "default-src 'self'" in reader.get("/").headers["Content-Security-Policy"]
    for name in "%2e%2e/main.py", "pages", "absent.js":
        assert refusal(reader.get(f"/console/{name}")) == (404, "not_found")
