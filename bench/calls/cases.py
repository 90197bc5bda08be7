"""What each route is asked. A case makes whatever its call uses up, before the clock starts."""

import itertools
import json
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from bench.actor import Actor
from bench.calls.clients import Call, over_http
from bench.calls.material import Place
from bench.data import photos, read
from bench.footage import Recording
from bench.heads import DIRECTIONS
from bench.papers import photographed
from bench.passports import licence_back, page, passport_zone, portrait_in
from bench.server import Server

MATCH, LIVE, FACE = '"decision":"match"', '"verdict":"live"', '"landmarks"'
SWING = 1, 2, 3, 4, 5, 4, 3, 1, 0  # strides, for each step of a challenge


@dataclass(frozen=True)
class Case:
    call: Call | Callable[[], Call]
    title: str = ""
    proof: str = ""  # The answer holds this if the call did the whole job.


class Cases:
    def __init__(self, place: Place, server: Server, relay: str) -> None:
        self._place, self._server, self._relay = place, server, relay
        self._webcam = place.webcam

    def __iter__(self) -> Iterator[Case]:
        if self._place.size.name == "small":  # These do not depend on what the site holds.
            yield from self._photos()
        for cases in self._door, self._documents, self._people, self._log, self._administration:
            yield from cases()
        yield from self._guests()
        yield from self._office()

    def _make(self, operation: str, path: dict[str, str] | None = None, **body: object) -> Any:
        answer = over_http(self._server, Call(operation, path or {}, body=body))
        assert answer.status < 300, answer.text
        return json.loads(answer.text)

    def _photos(self) -> Iterator[Case]:
        portraits = self._place.portraits
        for operation in "detect", "assess_quality", "embed", "label_expression":
            for title, image in (portraits | {"50 faces": self._place.crowd}).items():
                yield Case(Call(operation, body={"image": image}), title, FACE)
        crop = {"image": portraits["thumbnail"], "cropped": True}
        yield Case(Call("label_expression", body=crop), "cropped", FACE)
        for title, image in portraits.items():
            pair = {"image": image, "reference": self._webcam}
            yield Case(Call("verify", body=pair), title, '"match":true')
            yield Case(Call("check_liveness", body={"image": [image]}), title, '"network":')
            unchecked = {"image": [image], "liveness": "off"}
            yield Case(Call("identify", body=unchecked), f"{title}, liveness off", MATCH)

    def _door(self) -> Iterator[Case]:
        actor = Actor(self._server.client, self._webcam)

        @cache
        def posed(left: int, up: int) -> Path:
            (file := self._place.folder / f"pose {left} {up}.jpg").write_bytes(
                actor.posed(left, up)
            )
            return file

        def answer(operation: str) -> Call:
            challenge = self._make("create_challenge")
            turns = [DIRECTIONS[step] for step in challenge["steps"]]
            frames = [posed(0, 0)] * 3
            frames += [posed(left * far, up * far) for left, up in turns for far in SWING]
            return Call(operation, body={"image": frames, "challenge_id": challenge["id"]})

        def video() -> Call:
            challenge = self._make("create_challenge")
            prompts = [p for step in challenge["steps"] for p in [step] * 15 + [None] * 15]
            recording = Recording.at(15, list(map(actor.frame, [None] * 5 + prompts)))
            (file := self._place.folder / "challenge.mp4").write_bytes(recording.video())
            return Call("identify", body={"image": [file], "challenge_id": challenge["id"]})

        yield Case(Call("identify", body={"image": [self._webcam]}), "640×480", MATCH)
        yield Case(Call("identify", body={"image": [self._webcam] * 3}), "3 frames", MATCH)
        yield Case(Call("identify", body={"image": [self._place.crowd]}), "50 faces", "multiple")
        for title, image in ("640×480", self._webcam), ("50 faces", self._place.crowd):
            yield Case(Call("recognize", body={"image": image}), title, FACE)
        yield Case(Call("create_challenge"))
        yield Case(lambda: answer("identify"), "30-frame challenge", MATCH)
        yield Case(lambda: answer("check_liveness"), "30-frame challenge", LIVE)
        yield Case(video, "6-second video of a challenge", MATCH)

    def _documents(self) -> Iterator[Case]:
        card, back, uv, unknown = (
            self._place.folder / "photos" / f"{name}.jpg"
            for name in ("card", "card_back", "card_uv", "unknown_card")
        )
        Image.open(card).resize((4000, 3000)).save(phone := card.with_stem("phone"), quality=90)
        for title, body, proof in (
            ("1280×960", {"image": card}, MATCH),
            ("12 MP", {"image": phone}, MATCH),
            ("both sides, UV", {"image": card, "back": back, "uv": uv}, '"consistent"'),
            ("unknown", {"image": unknown}, '"unknown"'),
        ):
            yield Case(Call("match_document", body=body), title, proof)

        scan = next((self._place.folder / "library").rglob("1_front_white.jpg"))
        first = self._make("list_templates")["items"][0]
        named = {"template_id": first["id"]}
        image = named | {"sample_id": first["samples"][0]["id"], "side": "front", "light": "white"}
        yield Case(Call("list_templates", query={"limit": 1000}))
        yield Case(Call("list_countries", query={"limit": 1000}))
        yield Case(Call("get_library_statistics"))
        yield Case(Call("get_template", named))
        yield Case(Call("get_specimen_image", image))
        side = {name: value for name, value in image.items() if name != "light"}
        yield Case(Call("get_uv_regions", side))
        yield Case(Call("set_uv_regions", side, body={"regions": []}))
        yield Case(Call("update_template", named, body={"name": "Renamed"}))

        def template() -> dict[str, Any]:
            return {"country": "Bench", "code": secrets.token_hex(4), "front": scan}

        def new() -> dict[str, str]:
            made = self._make("create_template", **template())
            return {"template_id": made["id"], "sample_id": made["samples"][0]["id"]}

        yield Case(lambda: Call("create_template", body=template()))
        yield Case(Call("add_sample", named, body={"front": scan}))
        yield Case(lambda: Call("delete_sample", new()))
        yield Case(lambda: Call("delete_template", {"template_id": new()["template_id"]}))

    def _guests(self) -> Iterator[Case]:
        first, *_, webcam = photos(self._place.data / "nuaa" / "live" / "0007")[:3]
        box = self._server.post("detect", first.read_bytes()).json()["faces"][0]["box"]
        drawn = page(passport_zone(), portrait_in(read(first), box))
        passport, licence, scan, phone = (
            self._place.folder / name for name in ("pass.jpg", "dl.jpg", "pass.pdf", "big.jpg")
        )
        passport.write_bytes(photographed(drawn, 2))
        licence.write_bytes(photographed(licence_back(), 2))
        Image.fromarray(drawn).save(scan, resolution=250)
        Image.open(passport).resize((4000, 3000)).save(phone, quality=90)
        files = {"1280×960": passport, "12 MP": phone, "barcode": licence, "PDF": scan}
        for title, file in files.items():
            yield Case(Call("read_document", body={"image": file}), title, '"valid":true')
        yield Case(Call("read_document", body={"image": webcam}), "no document", "nothing_read")

        def erase_visitors() -> None:
            for person in self._server.client.get("/v1/persons?kind=visitor").json()["items"]:
                self._server.client.delete(f"/v1/persons/{person['id']}")

        def check_in() -> Call:
            erase_visitors()
            body = {"image": passport, "selfie": [webcam], "liveness": "passive"}
            return Call("check_in", body=body)

        def invited(operation: str, **body: object) -> Call:
            key = self._make("create_invitation", needs_document=True)["secret"]
            return Call(operation, body=body, key=key)

        def acceptance() -> Call:
            erase_visitors()
            call = invited("accept_invitation", consent=True, image=passport)
            challenge = json.loads(
                over_http(self._server, Call("create_challenge", key=call.key)).text
            )
            turns = [p for step in challenge["steps"] for p in [step] * 5 + [None] * 5]
            film = Recording.at(10, list(map(actor.frame, [None] * 3 + turns)))
            (video := self._place.folder / "guest.mp4").write_bytes(film.video())
            call.body.update(selfie=[video], challenge_id=challenge["id"])
            return call

        def about_latest(operation: str, first: Callable[[], Call]) -> Call:
            while '"retry"' in over_http(self._server, first()).text:
                pass  # A simulated head fails a challenge now and then.
            latest = self._make("list_invitations")["items"][0]
            return Call(operation, {"invitation_id": latest["id"]})

        actor, create = (
            Actor(self._server.client, webcam),
            Call("create_invitation", body={"name": "A"}),
        )
        yield Case(check_in, "one frame", '"verdict":"pass"')
        yield Case(create)
        yield Case(Call("list_invitations"))
        yield Case(lambda: about_latest("get_invitation", lambda: create))
        yield Case(lambda: about_latest("cancel_invitation", lambda: create))
        yield Case(lambda: invited("get_own_invitation"))
        yield Case(lambda: invited("try_document", image=passport), proof='"usable":true')
        yield Case(acceptance, "3-second video", "awaiting_approval")
        yield Case(lambda: about_latest("approve_invitation", acceptance))

    def _office(self) -> Iterator[Case]:
        key = self._make(
            "create_key", name="Door", role="door", liveness="off", direction="entrance"
        )
        door, relay = {"door_id": key["id"]}, {"kind": "http", "url": self._relay}
        yield Case(Call("set_relay", door, body=relay))
        spare = {"door_id": self._make("create_key", name="Spare", role="door")["id"]}
        yield Case(Call("create_pairing", spare))
        yield Case(lambda: Call("pair_door", key=self._make("create_pairing", spare)["secret"]))
        self._make("set_relay", door, **relay)
        for operation in (
            "get_door",
            "unlock_door",
            "lock_down_door",
            "end_door_lockdown",
            "delete_relay",
        ):
            yield Case(Call(operation, door))
        for operation in (
            *("list_doors", "get_lockdown", "lock_down_site", "end_site_lockdown", "list_imports"),
            *("get_attendance", "export_attendance", "list_inside", "export_inside"),
            *("get_site", "get_traffic", "create_backup"),
        ):
            yield Case(Call(operation))

        stranger = photos(self._place.data / "nuaa" / "live" / "0004")[0]
        over_http(self._server, Call("identify", body={"image": [stranger]}, key=key["secret"]))
        refused = {"event_id": self._make("list_events")["items"][0]["id"]}
        owner = self._make("create_invitation", name="Owner", kind="staff")["person"]["id"]
        yield Case(Call("get_snapshot", refused))
        yield Case(Call("enrol_snapshot", refused, body={"person_id": owner}))

        rows = "".join(f"{number},Newcomer {number}\n" for number in range(300))
        (sheet := self._place.folder / "staff.csv").write_text(f"ID,Name\n{rows}")

        def start_import() -> Call:
            while '"running"' in self._server.client.get("/v1/imports").text:
                time.sleep(0.1)
            return Call("start_import", body={"sheet": sheet, "dry_run": True})

        job = {"import_id": self._make("start_import", **start_import().body)["id"]}
        yield Case(start_import, "300 rows")
        start_import()
        yield Case(Call("get_import", job), "300 rows")

    def _people(self) -> Iterator[Case]:
        portrait = next(self._place.data.glob("cfp/frontal/**/*.jpg"))
        newcomer: dict[str, Any] = {"image": [portrait], "name": "New", "force": True}

        def new() -> dict[str, str]:
            made = self._make("enrol", **newcomer)
            return {"person_id": made["person"]["id"], "face_id": made["photos"][0]["face_id"]}

        def someone() -> dict[str, str]:
            return {"person_id": new()["person_id"]}

        known = {"person_id": f"{1:024}"}
        yield Case(Call("enrol", body=newcomer), "forced")
        yield Case(lambda: Call("add_faces", someone(), body={"image": [portrait], "force": True}))
        for title, query in (
            ("a page of 100", {}),
            ("a page of 1,000", {"limit": 1000}),
            ("search", {"q": "webcam"}),
            ("visitors", {"kind": "visitor"}),
            ("by name", {"order": "name"}),
        ):
            yield Case(Call("list_persons", query=query), title)
        yield Case(Call("count_persons", query={"q": "person 1"}), "search")
        page, turns = [f"{number:024}" for number in range(2, 52)], itertools.count()
        yield Case(
            lambda: Call(
                "update_persons", body={"person_ids": page, "suspended": next(turns) % 2 == 0}
            ),
            "50 people",
        )
        yield Case(Call("preview", body={"image": portrait}))
        for operation in "get_person", "list_faces", "export_person":
            yield Case(Call(operation, known))
        yield Case(Call("update_person", known, body={"name": "Renamed"}))
        yield Case(Call("list_lookalikes"))
        yield Case(lambda: Call("delete_face", new()))
        yield Case(lambda: Call("delete_person", someone()))

    def _log(self) -> Iterator[Case]:
        for title, query in (
            ("a page of 100", {}),
            ("a page of 1,000", {"limit": 1000}),
            ("a rare decision", {"decision": "spoof"}),
            ("one person's", {"person_id": f"{1:024}"}),
            ("one key's", {"key_id": "first"}),
        ):
            yield Case(Call("list_events", query=query), title)
        yield Case(Call("get_event", {"event_id": f"e{1:023}"}))
        yield Case(Call("export_events"), "all")

    def _administration(self) -> Iterator[Case]:
        bodies: dict[str, Callable[[], dict[str, Any]]] = {
            "group": lambda: {"name": secrets.token_hex(4)},
            "key": lambda: {"name": "Door", "role": "door"},
            "schedule": lambda: {"name": "Never", "hours": []},
            "webhook": lambda: {"url": self._relay},
        }
        for noun, body in bodies.items():
            yield from self._resource(noun, body)
        yield Case(Call("get_model", {"model_id": "sface"}))
        for operation in (
            *("get_own_key", "get_threshold", "calibrate", "list_calibrations"),
            *("list_models", "get_health", "get_readiness", "get_metrics"),
        ):
            yield Case(Call(operation))

    def _resource(self, noun: str, body: Callable[[], dict[str, Any]]) -> Iterator[Case]:
        def new() -> dict[str, str]:
            return {f"{noun}_id": self._make(f"create_{noun}", **body())["id"]}

        yield Case(lambda: Call(f"create_{noun}", body=body()))
        yield Case(Call(f"list_{noun}s"))
        yield Case(Call(f"get_{noun}", new()))
        if noun == "webhook":
            yield Case(Call("ping_webhook", new(), query={"open_door": True}))
        else:
            yield Case(Call(f"update_{noun}", new(), body={"name": "Renamed"}))
        yield Case(lambda: Call("revoke_key" if noun == "key" else f"delete_{noun}", new()))
