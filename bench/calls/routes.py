"""Time the routes, and say which stages the time went to."""

import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from fastapi.routing import APIRoute
from prometheus_client.parser import text_string_to_metric_families

from app.api.compreface import faces, subjects
from bench.calls.cases import Case, Cases
from bench.calls.clients import OPERATIONS, Call, Client, clients
from bench.calls.material import Place
from bench.data import median_ms, photos
from bench.receiver import receiving
from bench.server import Server
from bench.stream import streaming

REPEATS = 7
ENOUGH = 2  # seconds, after which a slow call is not repeated


def time_routes(place: Place, only: str) -> None:
    print(f"\n{'Route, median ms':44}{'HTTP':>8}{'Python':>8}{'TS':>8}   Stages, mean ms over HTTP")
    timed = {"stream_events"}
    with place.served() as server, receiving() as relay, clients(server) as ways:
        for title, ms in (*_feeds(place, server), *_compreface(place, server, only)):
            print(f"{title:44}{ms:8.1f}")
        for case in Cases(place, server, relay.url):
            timed.add(operation := _call(case).operation)
            if re.search(only, title := f"{operation}  {case.title}"):
                results = [_time(server, client, case) for client in ways.values()]
                times = "".join(f"{ms:8.1f}" for ms, _ in results)
                print(f"{title:44}{times}   {results[0][1]}", flush=True)
    if place.size.name == "small":
        assert timed == OPERATIONS.keys(), f"No case for {OPERATIONS.keys() - timed}"


def _call(case: Case) -> Call:
    return case.call if isinstance(case.call, Call) else case.call()


def _time(server: Server, client: Client, case: Case) -> tuple[float, str]:
    """Stages that run side by side can add up to more than the whole."""
    taken: list[float] = []
    failures = 0
    stages: Counter[str] = Counter()
    while len(taken) < REPEATS and sum(taken) < ENOUGH:
        call, before = _call(case), _stage_seconds(server)
        answer = client(call)
        assert answer.status < 300, answer.text
        if case.proof not in answer.text:  # A simulated head fails a challenge now and then.
            failures += 1
            assert failures < REPEATS, answer.text
            continue
        taken.append(answer.seconds)
        stages += _stage_seconds(server) - before
    means = {stage: 1000 * seconds / len(taken) for stage, seconds in stages.most_common()}
    shown = ", ".join(f"{stage} {ms:.1f}" for stage, ms in means.items() if ms >= 0.5)
    return 1000 * statistics.median(taken), shown


def _stage_seconds(server: Server) -> Counter[str]:
    families = text_string_to_metric_families(server.client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    sums = {s.labels["stage"]: s.value for s in samples if s.name == "doorsight_stage_seconds_sum"}
    return Counter(sums)


def _compreface(place: Place, server: Server, only: str) -> Iterator[tuple[str, float]]:
    """Its protocol has clients of its own, so it is timed over HTTP alone."""
    key = {"x-api-key": server.client.headers["Authorization"].split()[1]}
    image = photos(place.data / "cfp" / "frontal")[1].read_bytes()
    file, pair = (
        {"files": {"file": image}},
        {"files": {"source_image": image, "target_image": image}},
    )
    vectors = [np.eye(128)[0].tolist()] * 10

    def call(method: str, path: str, **body: Any) -> Any:
        return server.client.request(
            method, f"/api/v1/{path}", headers=key, **body
        ).raise_for_status()

    def example() -> str:
        return str(call("POST", "recognition/faces?subject=A", **file).json()["image_id"])

    bodies: dict[str, dict[str, Any]] = {
        "add_subject": {"json": {"subject": "B"}},
        "rename_subject": {"json": {"subject": "B"}},
        "add_example": file | {"params": {"subject": "A"}},
        "delete_examples_of": {"params": {"subject": "A"}},
        **dict.fromkeys(("recognize", "detect", "verify_example"), file),
        "verify": pair,
        "recognize_embeddings": {"json": {"embeddings": vectors}},
        "verify_example_embeddings": {"json": {"embeddings": vectors}},
        "verify_embeddings": {"json": {"source": vectors[0], "targets": vectors}},
    }
    routes = cast(list[APIRoute], faces.router.routes + subjects.router.routes)
    for name, route in {each.name: each for each in routes}.items():
        taken = []
        for _ in range(REPEATS * bool(re.search(only, name))):
            ids = [example()]
            path = route.path_format.format(name="A", image_id=ids[0], api_key=key["x-api-key"])
            body = bodies.get(
                name.removeprefix("compreface_"), {"json": ids} if route.body_field else {}
            )
            started = time.perf_counter()
            call(min(route.methods or ()), path.removeprefix("/api/v1/"), **body)
            taken.append(1000 * (time.perf_counter() - started))
            call("DELETE", "recognition/subjects")
        if taken:
            yield name, statistics.median(taken)


def _feeds(place: Place, server: Server) -> Iterator[tuple[str, float]]:
    """Neither is a call and an answer, so the clients have no part in them."""

    def open_feed(_: int) -> None:
        with server.client.stream("GET", "/v1/events/stream") as feed:
            next(feed.raise_for_status().iter_lines())

    def send(frame: bytes) -> None:
        socket.send(frame)
        while '"type":"frame"' not in str(socket.recv()):
            pass

    yield "stream_events  opening", median_ms(open_feed, range(REPEATS))
    with streaming(server, "passive") as socket:
        yield "stream  640×480, each frame", median_ms(send, [place.webcam.read_bytes()] * 30)
