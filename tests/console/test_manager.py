"""An office manager's work: people, imports, groups and schedules."""

import json

from playwright.sync_api import expect

from tests.conftest import eventually
from tests.console.steps import (
    MARKUP,
    PHONE,
    create,
    downloaded,
    error_beside,
    field,
    finish,
    follow,
    give,
    items,
    new_key,
    press,
    rows,
)
from tests.pictures import collins, collins_again, hopper, wall


def test_a_finished_import_is_read_once_and_stays_on_the_screen(server, console):
    job = server.post("imports", sheet=b"ID,Name\n1,Someone", dry_run=True).json()["id"]
    eventually(lambda: items(server, "imports")[0]["status"] == "done")
    page, asked = console("imports"), []
    page.on("request", lambda request: f"/imports/{job}" in request.url and asked.append(request))
    rows(page).get_by_role("link").click()
    expect(page.get_by_text("There would be 1 added.")).to_be_visible()
    page.wait_for_timeout(700)  # A running one is read twice a second.
    assert len(asked) == 1


def test_importing_finding_and_changing_many(server, console):
    def upload(lines):
        follow(page, "Import")
        give(page, "Spreadsheet", "\n".join(["ID;Name;Groups", *lines]).encode(), "staff.csv")

    staff = [f"E-{1000 + number};Given{number:02} Family;Sales" for number in range(60)]
    create(server, "groups", name="Lab")
    page = console(key=new_key(server, "hr")["secret"])
    expect(page.get_by_role("link", name="Doors")).to_have_count(0)
    upload(staff)
    press(page, "Preview the changes")
    expect(page.get_by_text("There would be 60 added.")).to_be_visible()
    assert items(server, "persons") == []
    press(page, "Apply these changes")
    finish(page, "Apply")
    expect(page.get_by_text("60 added", exact=True)).to_be_visible()

    follow(page, "People")
    expect(page.get_by_text("60 people")).to_be_visible()
    field(page, "Order").select_option("name_descending")
    expect(rows(page).first).to_contain_text("Given59")
    follow(page, "Next")
    page.reload()
    expect(rows(page)).to_have_count(10)
    field(page, "Select this page").check()
    press(page, "Add to group")
    field(page, "Group").select_option("Lab")
    finish(page, "Add to group", "Changed 10 people.")
    field(page, "Group").select_option("Lab")
    expect(page.get_by_text("10 people", exact=True)).to_be_visible()
    field(page, "Name or id").fill("family given07")
    expect(rows(page)).to_have_count(1)
    follow(page, "Given07 Family")
    expect(page.get_by_role("heading", name="Given07 Family")).to_be_focused()
    page.go_back()
    expect(field(page, "Name or id")).to_have_value("family given07")
    expect(field(page, "Group")).to_have_value("Lab")

    upload([staff[0].replace("Sales", "Stores")])
    field(page, "Suspend the staff who are not in the file").check()
    press(page, "Preview the changes")
    expect(rows(page).first).to_contain_text("→")
    press(page, "Apply these changes")
    expect(page.get_by_text("59 people will be suspended")).to_be_visible()
    create(server, "invitations", name="Newcomer", kind="staff")
    press(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("Preview the file again.")
    finish(page, "Cancel")

    follow(page, "Invitations")
    press(page, "Invite someone")
    press(page, "Make the link")
    expect(page.locator("code")).to_contain_text("/invite#")


def test_a_person_from_enrolment_to_erasure_on_a_phone(server, console):
    def stored():
        return items(server, "persons")[0]

    for name in "Lab", "Sales":
        create(server, "groups", name=name)
    page = console("people", viewport=PHONE)
    page.get_by_role("button", name="Enrol a person").press("Enter")
    expect(field(page, "Name")).to_be_focused()
    page.keyboard.type(MARKUP)
    field(page, "Lab").check()
    field(page, "Valid until").fill("2041-01-01T09:00")
    give(page, "Photo", wall)
    press(page, "Enrol")
    expect(error_beside(page, "Photo")).to_contain_text("Look at the camera.")
    expect(error_beside(page, "Photo")).to_be_in_viewport()
    give(page, "Photo", collins)
    finish(page, "Enrol")
    person = stored()
    assert (person["groups"], person["valid_until"]) == (["Lab"], "2041-01-01T00:00:00Z")

    press(page, "Enrol a person")
    field(page, "Name").fill("Twice")
    give(page, "Photo", collins_again)
    press(page, "Enrol")
    expect(error_beside(page, "Photo")).to_contain_text(f"already enrolled. See {MARKUP}.")
    error_beside(page, "Photo").get_by_role("link").click()
    press(page, "Add a photo")
    give(page, "Photo", hopper)
    press(page, "Add")
    expect(error_beside(page, "Photo")).to_contain_text("does not match")
    give(page, "Photo", collins_again)
    finish(page, "Add")
    page.get_by_role("button", name="Remove the face").first.click()
    finish(page, "Remove")
    assert len(items(server, f"persons/{person['id']}/faces")) == 1

    # Someone else takes the group away while the form is open.
    page.get_by_role("button", name="Edit").dblclick()
    expect(page.locator("dialog")).to_have_count(1)
    server.client.patch(f"/v1/persons/{person['id']}", json={"groups": []})
    field(page, "Your id for them").fill("E-1")
    field(page, "Sales").check()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Someone else has changed “Groups”")
    assert stored() == person | {"groups": []}
    field(page, "Sales").uncheck()
    finish(page, "Save")
    assert stored() == person | {"groups": [], "external_id": "E-1"}

    press(page, "Edit")
    field(page, "Kind").select_option("visitor")
    field(page, "Valid until").fill("2021-01-01T09:00")
    press(page, "Save")
    expect(error_beside(page, "Valid until")).to_contain_text("would be erased")
    field(page, "Valid until").fill("")
    finish(page, "Save")
    assert (stored()["kind"], stored()["valid_until"] < "2041") == ("visitor", True)

    held = []
    page.route(
        "**/v1/persons/*", lambda r: held.append(r) if r.request.method == "PATCH" else r.fallback()
    )
    press(page, "Edit")
    field(page, "Kind").select_option("staff")
    with page.expect_request(lambda request: request.method == "PATCH"):
        press(page, "Save")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    [only] = held
    only.continue_()
    expect(page.locator("dialog")).to_have_count(0)
    assert (stored()["kind"], stored()["valid_until"]) == ("staff", None)

    assert json.loads(downloaded(page, "Export").read_text())["person"]["name"] == MARKUP
    press(page, f"Erase {MARKUP}")
    finish(page, "Erase")
    expect(page.get_by_text("Nobody is enrolled yet.")).to_be_visible()

    press(page, "Menu")
    follow(page, "Schedules")
    press(page, "Add a schedule")
    field(page, "Name").fill("Nights")
    field(page, "From").fill("22:00")
    field(page, "Until").fill("00:00")
    press(page, "Add a holiday")
    field(page, "Holiday").fill("2041-12-25")
    finish(page, "Save")
    press(page, "Menu")
    follow(page, "Groups")
    press(page, "Edit Lab")
    field(page, "Hours").select_option(label="Nights")
    finish(page, "Save")
    [schedule] = items(server, "schedules")
    assert (schedule["hours"][0]["until"], schedule["holidays"]) == ("24:00", ["2041-12-25"])
    assert items(server, "groups")[0]["schedule"] == schedule["id"]
