"""An administrator's work: keys, webhooks, templates and a backup."""

import zipfile

from playwright.sync_api import expect

from tests.conftest import SAMPLES
from tests.console.steps import (
    downloaded,
    error_beside,
    field,
    finish,
    follow,
    items,
    press,
    rows,
)
from tests.pictures import collins


def test_keys_webhooks_templates_and_a_backup(server, console, receiver):
    def own_key():
        return server.client.get("/v1/keys/me", headers={"Authorization": f"Bearer {secret}"})

    def add_template():
        follow(page, "Templates")
        press(page, "Add a template")
        field(page, "Country").fill("Tomehaland")
        field(page, "Code").fill("identity_card")
        field(page, "Front").set_input_files(folder / "1_front_white.jpg")
        field(page, "Front under UV").set_input_files(folder / "1_front_uv.jpg")
        press(page, "Add")

    page = console("keys")
    page.get_by_role("button", name="Create a key").press("Enter")
    expect(field(page, "Name")).to_be_focused()
    page.keyboard.type("Front desk\n")
    secret = page.locator("code").inner_text()
    page.keyboard.press("Escape")
    assert own_key().json()["role"] == "desk"
    press(page, "Revoke Front desk")
    finish(page, "Revoke", "Front desk is revoked.")
    assert own_key().status_code == 401

    follow(page, "Webhooks")
    press(page, "Add a webhook")
    field(page, "Address").fill(receiver.url)
    press(page, "Add")
    expect(page.locator("code")).to_contain_text("whsec_")
    finish(page, "Done")
    receiver.status = 500
    press(page, f"Test {receiver.url}")
    expect(page.get_by_text("may open a door")).to_be_visible()
    finish(page, "Test")
    expect(rows(page)).to_contain_text("Failing")

    folder = next(path for path in sorted(SAMPLES.glob("library/*/*/*")) if "card" in path.name)
    add_template()
    expect(page.locator(".picture")).to_have_count(2)
    add_template()
    error_beside(page, "Code").get_by_role("link", name="add a sample").click()
    press(page, "Add a sample")
    field(page, "Front").set_input_files(folder / "1_front_white.jpg")
    finish(page, "Add")
    press(page, "Edit")
    field(page, "Name").fill("Resident card")
    finish(page, "Save")
    [template] = items(server, "templates")
    assert (template["name"], len(template["samples"])) == ("Resident card", 2)

    path = f"/v1/templates/{template['id']}/samples/{template['samples'][0]['id']}/front/uv/regions"
    before = server.client.get(path).json()["regions"]
    press(page, "Edit the UV regions of the front")
    box = page.locator(".drawing").bounding_box()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.1 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.9 * box["height"])
    page.mouse.up()
    field(page, f"Region {len(before) + 1}").fill("Crest")
    press(page, "Remove region 1")
    finish(page, "Save")
    labels = [region["label"] for region in server.client.get(path).json()["regions"]]
    assert labels == [*(region["label"] for region in before[1:]), "Crest"]

    follow(page, "System")
    expect(rows(page).filter(has_text="sface").first).to_contain_text("Present")
    assert zipfile.ZipFile(downloaded(page, "Download a backup")).namelist() == ["doorsight.db"]


def test_a_recorder_s_key_and_making_its_subject_staff(server, console):
    page = console("keys")
    press(page, "Create a key")
    field(page, "Name").fill("Double Take")
    field(page, "Role").select_option("recorder")
    field(page, "May also name staff and visitors").check()
    press(page, "Create")
    secret = page.locator("dialog code").inner_text()
    key = items(server, "keys")[-1]
    assert (key["role"], key["recognize_everyone"], key["rate_limit"]) == ("recorder", True, 6000)
    for name in "eileen", "twin":
        server.client.post(
            f"/api/v1/recognition/faces?subject={name}",
            files={"file": collins},
            headers={"x-api-key": secret},
        ).raise_for_status()

    page.keyboard.press("Escape")
    follow(page, "People")
    expect(rows(page).first).to_contain_text("No access")
    field(page, "Select this page").check()
    press(page, "Make staff")
    press(page, "Make staff")
    expect(page.locator("dialog")).to_contain_text("is already enrolled, as")
    page.keyboard.press("Escape")
    field(page, "Select twin").uncheck()
    press(page, "Make staff")
    finish(page, "Make staff", "Changed 1 person.")
    assert [person["kind"] for person in items(server, "persons")] == ["staff", "subject"]
