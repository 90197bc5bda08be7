"""`doorsight persons import`, beside a running application."""

import csv

import pytest

from app.roster.sheet import Reading, read_sheet
from app.services import import_persons
from tests.pictures import collins, collins_again, hopper, hopper_again, wall

PHOTOS = {"c": collins, "c2": collins_again, "h": hopper, "h2": hopper_again, "wall": wall}


@pytest.fixture
def load(api, tmp_path):
    """Imports a sheet. Gives each row's result, with the codes of its complaints."""
    for name, image in PHOTOS.items():
        (tmp_path / f"{name}.jpg").write_bytes(image)

    def run(*rows, header="ID,Name,Photo", groups=(), dry_run=False):
        (tmp_path / "staff.csv").write_text("\n".join([header, *rows]))
        entries = read_sheet(tmp_path / "staff.csv", Reading(tmp_path)).entries
        outcomes = import_persons.Import(api.site, groups, False, dry_run).run(entries)
        return [" ".join([each.result, *(c.code for c in each.complaints)]) for each in outcomes]

    return run


def test_a_folder_is_imported_reported_and_safe_to_repeat(api, command, tmp_path):
    files = {
        "Eileen_Collins/a.jpg": collins,
        "Eileen_Collins/b.jpg": b"%PDF",
        "Grace Hopper.jpg": hopper,
        "Twin.jpg": hopper_again,
        "=Nobody.jpg": wall,
    }
    for name, image in files.items():
        (tmp_path / "staff" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "staff" / name).write_bytes(image)

    def run(*options):
        source = tmp_path / "staff"
        return command(api.site.settings, "persons", "import", source, "--group", "All", *options)

    dry = run("--dry-run").stdout
    assert (api.names(), api.get("/v1/groups").json()["items"], len(api.events())) == ([], [], 1)
    real = run("--report", tmp_path / "report.csv")
    assert real.stdout == dry.replace("Dry run, so nothing changed. ", "")
    assert "2 added, 0 updated, 0 unchanged, 2 refused" in real.stdout
    assert "100%" in real.stderr
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        assert [(row["name"], row["code"]) for row in csv.DictReader(file)] == [
            ("'=Nobody", "no_face"),
            ("'=Nobody", "not_enrolled"),
            ("Eileen Collins", "unsupported_image"),
            ("Twin", "duplicate_face"),
        ]
    person = api.identify(collins_again)["person"]
    assert (person["name"], person["groups"]) == ("Eileen Collins", ["All"])

    log = api.events()
    assert "0 added, 0 updated, 2 unchanged, 2 refused" in run().stdout
    assert api.events() == log


@pytest.mark.parametrize("batch", [1, 32])
@pytest.mark.parametrize("dry_run", [False, True])
def test_one_face_gets_one_person_within_a_batch_and_across(load, monkeypatch, batch, dry_run):
    monkeypatch.setattr(import_persons, "BATCH", batch)
    rows = "1,A,c", "2,B,c2", "3,C,c", "4,D,h", "5,A,c2"
    twin = "refused duplicate_face"
    assert load(*rows, dry_run=dry_run) == ["added", twin, twin, "added", twin]


def test_a_later_sheet_updates_people_but_never_lifts_a_suspension(api, load):
    header = "ID,Name,Photo,Groups,Status"
    assert load("1,Eileen,c,Lab,active", "2,Grace,h,Lab,active", header=header) == ["added"] * 2
    results = load("1,Eileen M,c;c2,Office,active", "2,Grace,wall,Lab,terminated", header=header)
    assert results == ["updated", "updated no_face"]
    eileen, grace = api.get("/v1/persons").json()["items"]
    assert (eileen["name"], eileen["groups"], grace["suspended"]) == ("Eileen M", ["Office"], True)
    assert len(api.get(f"/v1/persons/{eileen['id']}/faces").json()["items"]) == 2

    assert load("2,Grace,h,Lab,active", header=header) == ["unchanged stays_suspended"]
    assert load("1,Eileen M,") == ["unchanged"]
    assert api.get("/v1/persons").json()["items"] == [eileen, grace]


def test_someone_enrolled_by_hand_is_recognised_by_name_and_face(api, load):
    person = api.enrol(collins, name="EILEEN")
    assert load("1,Eileen,c2", "2,Eileen,h") == ["updated", "added"]
    assert api.identify(collins)["person"] == person | {"name": "Eileen", "external_id": "1"}


def test_an_id_never_carries_access_to_another_face(api, load):
    load("1,Eileen,c")
    for photo in "h", "", "absent":
        assert load(f"1,Grace,{photo}", groups=["Vault"]) == ["refused external_id_taken"]
    assert load("1,Eileen,h") == ["unchanged different_people"]
    api.key("desk").enrol(hopper, name="Grace", external_id="2")
    assert load("2,Grace,h", groups=["Vault"]) == ["refused duplicate_face"]
    people = api.get("/v1/persons").json()["items"]
    assert [(each["name"], each["groups"]) for each in people] == [("Eileen", []), ("Grace", [])]


def test_photos_of_two_people_make_nobody(api, load):
    assert load("1,Both,c;h") == ["refused different_people different_people"]
    assert api.names() == []


def test_an_end_date_is_never_lost_in_silence(api, load):
    header = "ID,Name,Photo,End date"
    load("1,Eileen,c,2020-01-31", header=header)
    assert load("1,Eileen,c", header=header) == ["unchanged"]
    assert load("1,Eileen,c,#N/A", header=header) == []
    assert api.identify(collins)["reasons"] == ["expired"]
    assert load("1,Eileen,c,", header=header) == ["updated end_date_cleared"]
