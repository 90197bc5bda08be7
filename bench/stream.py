"""The live camera: whether it keeps up, and how often a simulated person gets through."""

import json
import statistics
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import typer
from websockets.sync.client import ClientConnection, connect

from app.vision.photos import to_jpeg
from bench.actor import Actor
from bench.data import photos, read, show, with_grain
from bench.server import Server, serving

SECONDS, SETTLING = 9, 3


@contextmanager
def streaming(server: Server, level: str) -> Iterator[ClientConnection]:
    url = str(server.client.base_url.copy_with(scheme="ws").join(f"/v1/stream?liveness={level}"))
    key = {"Authorization": server.client.headers["Authorization"]}
    with connect(url, additional_headers=key, proxy=None) as socket:
        socket.recv()
        yield socket


def keep_up(server: Server, title: str, level: str, frames: list[bytes], rate: int) -> None:
    """Send at the camera's own pace, whatever the server says."""
    total, sent_at, lags = rate * SECONDS, [], []
    with streaming(server, level) as socket:

        def film() -> None:
            started = time.perf_counter()
            for number in range(total):
                time.sleep(max(started + number / rate - time.perf_counter(), 0))
                sent_at.append(time.perf_counter())
                socket.send(frames[number % len(frames)])

        threading.Thread(target=film).start()
        settled = None
        for message in map(json.loads, socket):
            if message["type"] == "frame" and message["received"] > rate * SETTLING:
                settled = settled or (cpu_seconds(server), time.perf_counter())
                lags.append(1000 * (time.perf_counter() - sent_at[message["received"] - 1]))
                if message["received"] == total:
                    break
        assert settled
        share = (cpu_seconds(server) - settled[0]) / (time.perf_counter() - settled[1])
    answered = f"{len(lags) / (SECONDS - SETTLING):.0f} frames a second"
    print(f"{title}: {share:.1%} of a core; {answered}, in {statistics.median(lags):.1f} ms")


def challenges(server: Server, actors: Iterable[Actor], rate: int) -> None:
    """Heads turn at 75° a second, and take a third of a second to follow each new prompt."""
    lags, decisions, cpu = [], [], 0.0
    for actor in actors:
        prompts = deque[str | None]([None] * (rate // 3), rate // 3)
        with streaming(server, "challenge") as socket:
            for _ in range(20 * rate):
                due = time.perf_counter() + 1 / rate
                frame = actor.frame(prompts[0], strides=15 / rate)
                time.sleep(max(due - time.perf_counter() - 0.008, 0))
                before, sent = cpu_seconds(server), time.perf_counter()
                socket.send(frame)
                message = json.loads(socket.recv())
                if message["state"] == "challenge":
                    lags.append(1000 * (time.perf_counter() - sent))
                    cpu += cpu_seconds(server) - before
                if message["state"] == "deciding":
                    with suppress(TimeoutError):  # After a `retry` no decision comes.
                        if json.loads(socket.recv(1))["decision"] == "match":
                            decisions.append(1000 * (time.perf_counter() - sent))
                    break
                prompts.append(message["prompt"])
    print(
        f"In a challenge: a frame is answered in {statistics.median(lags):.1f} ms, on average"
        f" {statistics.mean(lags):.1f} ms, and takes {1000 * cpu / len(lags):.1f} ms of a core"
    )
    print(
        f"From the last frame to `match`, of {len(decisions)}:"
        f" {statistics.median(decisions):.0f} ms, at most {max(decisions):.0f}"
    )


def cpu_seconds(server: Server) -> float:
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def visit(server: Server, actor: Actor) -> str:
    with streaming(server, "challenge") as socket:
        prompt, attempts = None, 0
        for _ in range(2000):
            socket.send(actor.frame(prompt))
            while (message := json.loads(socket.recv()))["type"] != "frame":
                if message["type"] == "decision":
                    return f"{message['decision']} at attempt {attempts}"
            prompt = message["prompt"]
            attempts += message["state"] == "deciding"
    return f"undecided: {message['reasons']}"


def main(data: Path, rate: int = 30, visits: int = 40) -> None:
    people = [photos(folder) for folder in sorted((data / "nuaa" / "live").iterdir())]
    with serving() as server:
        for own in people:
            server.post("enrol", own[0].read_bytes(), name=own[0].parent.name, force=True)
        if rate:
            room = np.tile(read(people[0][0])[:, :128], (1, 5, 1))
            still = [with_grain(to_jpeg(room)) for _ in range(rate)]
            moving = [to_jpeg(np.roll(room, 8 * number, 1)) for number in range(rate)]
            queue = [with_grain(path.read_bytes()) for own in people for path in (own[:3] * 10)]
            keep_up(server, "Nobody there", "challenge", still, rate)
            keep_up(server, "Nobody there, and all in motion", "challenge", moving, rate)
            keep_up(server, "A new person each second", "passive", queue, rate)
            challenges(server, (Actor(server.client, own[0]) for own in people), rate)
        actors = (Actor(server.client, people[n % 8][n // 8], seed=n) for n in range(visits))
        if visits:
            show("Visits with the challenge", [visit(server, actor) for actor in actors])


if __name__ == "__main__":
    typer.run(main)
