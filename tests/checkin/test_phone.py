"""An invitation's page, in Chromium at a phone's width."""

from contextlib import closing

from playwright.sync_api import expect

from app.db.database import Database
from tests.api.test_kiosk import CAMERA, follow_prompts, says
from tests.checkin.conftest import expire
from tests.conftest import KEY, eventually
from tests.console.steps import MARKUP, enter, finish, new_key, press

PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}


def test_from_the_link_to_an_open_door(server, place, browse, receiver, guest):
    def invite(**fields):
        return server.client.post("/v1/invitations", json=fields).raise_for_status().json()

    def attach(image):
        file = {"name": "passport.jpg", "mimeType": "image/jpeg", "buffer": image}
        page.get_by_label("The side with your photo").set_input_files(file)
        press(page, "Continue")

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= 390

    server.client.post("/v1/webhooks", json={"url": receiver.url})
    brief, invitation = invite(), invite(name=MARKUP, needs_document=True)
    with closing(Database(place["database_url"])) as db:
        expire(db, brief["secret"])
    page = browse(invitation["url"], **PHONE)
    page.add_init_script(CAMERA)
    page.reload()
    says(page, f"Hello, {MARKUP}")
    press(page, "Continue")
    assert fits()
    page.get_by_label("I agree").check()
    press(page, "Continue")
    attach(guest.passport_with(expiry="210101"))
    expect(page.get_by_role("alert")).to_contain_text("has expired")
    assert fits()
    attach(guest.passport)
    press(page, "Start the camera")
    said = follow_prompts(page, guest.actor, "Thank you")
    assert said[-1] == f"Thank you, {MARKUP}"
    expect(page.get_by_role("status")).to_contain_text("once your host has approved")

    door = {"Authorization": f"Bearer {new_key(server, 'door', liveness='passive')['secret']}"}
    knock = {"url": "/v1/identify", "files": {"image": guest.still}, "headers": door}
    assert server.client.post(**knock).json()["decision"] == "denied"
    desk = page.context.browser.new_page()
    desk.goto(str(server.client.base_url.join("/#reception")))
    enter(desk, KEY)
    press(desk, f"Approve {MARKUP}")
    finish(desk, "Approve", "is approved")
    assert server.client.post(**knock).json()["decision"] == "match"
    assert len(eventually(lambda: receiver.posts)) == 1

    for url, text in (
        (brief["url"], "has expired"),
        (invitation["url"], "has been used"),
        (invitation["url"][:-2], "not valid"),
    ):
        page.evaluate("url => location.assign(url)", url)
        expect(page.get_by_role("alert")).to_contain_text(text)
        assert page.get_by_role("button").count() == 0
