"""Swagger UI's "Try it out", in Chromium against a real server."""

import re

from playwright.sync_api import expect

from app.api.openapi import FORM
from tests.conftest import KEY, SAMPLES
from tests.pictures import collins, collins_again
from tests.routes import APP


def authorize(page):
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".auth-container input").fill(KEY)
    page.locator(".auth-container button.authorize").click()
    page.locator(".close-modal").click()


def try_out(page, operation, **fields):
    """Fill in only these fields. Gives the answer, and the parts that the curl command shows."""
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    for name, value in fields.items():
        row = block.locator(f"tr[data-property-name='{name}']")
        for index, item in enumerate(value if isinstance(value, list) else [value]):
            if index:
                row.get_by_role("button", name="Add").click()
            box = row.locator("input").nth(index)
            if isinstance(item, bytes):
                box.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": item})
            else:
                box.fill(item)
                box.blur()  # Swagger UI takes the text late, or when the focus leaves.
    with page.expect_response("**/v1/**") as answer:
        block.get_by_role("button", name="Execute").click()
    expect(curl := block.locator(".curl")).to_contain_text("-F")
    return answer.value.json(), sorted(re.findall(r"-F '([^;']*)", curl.inner_text()))


def test_a_form_sends_only_what_is_filled_in_and_its_defaults(server, browse, liveness_models):
    for name in "Day, late", "Night":
        server.client.post("/v1/groups", json={"name": name}).raise_for_status()
    authorize(page := browse(server.client.base_url.join("/docs")))

    answer, parts = try_out(page, "enrol", image=collins, name="Eileen")
    assert parts == ["force=false", "image=@a.jpg", "liveness=off", "name=Eileen"]
    person = answer["person"]
    assert person["name"] == "Eileen"
    expect(page.get_by_text("1 to 10 photos of one person.")).to_be_visible()

    answer, parts = try_out(page, "identify", image=collins_again)
    assert parts == ["image=@a.jpg"]
    assert answer["liveness"]["level"] == "passive"

    card = (SAMPLES / "photos" / "card.jpg").read_bytes()
    answer, parts = try_out(page, "match_document", image=card)
    assert parts == ["image=@a.jpg", "rectify=false"]
    assert answer["decision"] == "unknown"  # The library is empty.

    server.client.delete(f"/v1/persons/{person['id']}").raise_for_status()
    page.goto(str(server.client.base_url.join("/docs")))
    authorize(page)
    fields = {"name": "Eileen", "groups": ["Day, late", "Night"], "metadata": '{"floor": 3}'}
    answer, parts = try_out(page, "enrol", image=[collins, collins_again], **fields)
    assert parts.count("image=@a.jpg") == 2
    assert {"groups=Day, late", "groups=Night"} <= set(parts)
    assert answer["person"]["metadata"] == {"floor": 3}


def test_every_form_field_is_one_that_the_page_can_leave_blank_or_repeat():
    document = APP.openapi()
    operations = [each for path in document["paths"].values() for each in path.values()]
    bodies = [each.get("requestBody", {}).get("content", {}) for each in operations]
    forms = [body[FORM] for body in bodies if FORM in body]
    assert forms
    for form in forms:
        schema = document["components"]["schemas"][form["schema"]["$ref"].rpartition("/")[2]]
        for name, field in schema["properties"].items():
            kind = field.get("anyOf", [field])[0]["type"]  # Swagger UI shows the first.
            assert kind in ("string", "boolean", "integer", "number", "array"), name
            if kind == "array":
                assert form["encoding"][name] == {"explode": True}, name
                assert "default" not in field, name
