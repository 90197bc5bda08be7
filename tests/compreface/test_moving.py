"""Import from a stand-in for CompreFace."""

from uuid import uuid4

import pytest

from bench.compreface import KEY, standing_in
from tests.pictures import collins, collins_again, hopper, hopper_again, wall

SUBJECTS = {"Eileen": [collins, collins_again, wall], "No images": [b""], "Grace": [hopper]}


@pytest.fixture
def source():
    with standing_in(SUBJECTS, largest_page=2) as running:
        yield running


@pytest.fixture
def run(api, command, source):
    def importing(*options, key=KEY):
        return command(
            api.site.settings, "persons", "import", source.url, "--api-key", key, *options
        )

    return importing


def test_an_import_resumes_and_fetches_no_enrolled_image_twice(api, client, source, run):
    assert "Dry run, so nothing changed. People: 2 added" in run("--dry-run").stdout
    assert client.subjects() == []

    source.failing = {"Grace"}
    broken = run()
    assert (broken.returncode, "answered 500 for this image" in broken.stdout) == (1, True)
    assert client.subjects() == ["Eileen"]

    source.failing, source.fetched = set(), []
    report = run().stdout
    assert all(
        each in report for each in ("no_face", "no_image", "1 added", "1 unchanged", "1 refused")
    )
    assert {source.examples[each][1] for each in source.fetched} == {wall, b"", hopper}
    ids = {each["image_id"] for each in client("GET", "faces").json()["faces"]}
    assert ids == {each for each, (_, image) in source.examples.items() if image not in (wall, b"")}
    assert client.named(hopper_again) == ["Grace"]
    assert api.identify(hopper_again)["decision"] == "denied"


def test_a_second_import_undoes_neither_a_promotion_nor_an_erasure(api, client, run):
    run()
    first = client("GET", "faces").json()["faces"][0]["image_id"]
    client("DELETE", f"faces/{first}")
    [eileen] = api.get("/v1/persons?q=Eileen").json()["items"]
    assert api.change(eileen, kind="staff").status_code == 200
    client("DELETE", "subjects/Grace")
    assert "erased" in run().stdout
    assert client.subjects() == []
    run("--reinstate")
    assert client.subjects() == ["Eileen", "Grace"]


def test_one_failing_image_holds_up_nobody_else(client, source, run):
    source.failing = {"Eileen"}
    run()
    assert client.subjects() == ["Grace"]


def test_new_examples_reach_a_subject_who_is_here_and_none_who_was_erased(client, source, run):
    run()
    client("DELETE", "subjects/Eileen")
    client("DELETE", f"faces/{client('GET', 'faces').json()['faces'][0]['image_id']}")
    source.examples = {i: each for i, each in source.examples.items() if each[0] == "Grace"}
    source.examples |= {str(uuid4()): ("Eileen", collins), str(uuid4()): ("Grace", hopper_again)}
    run()
    assert [each["subject"] for each in client("GET", "faces").json()["faces"]] == ["Grace"]


def test_mistakes_are_named(run, source):
    assert "that the key is that of a recognition service" in run(key="wrong").stderr
    assert "does not apply" in run("--sync").stderr
    source.url += "a"
    assert "is not a URL" in run().stderr
