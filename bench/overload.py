"""Far more than the server can do, on loopback: how it refuses, and what that costs it."""

import asyncio
import io
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import typer
from PIL import Image

from bench.data import in_parallel, photos
from bench.server import Server, serving

SECONDS = 8


class Load:
    """Bare sockets, because a real client would take the cores from the server."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._times: dict[str, list[float]] = defaultdict(list)

    def request(self, route: str, image: bytes) -> bytes:
        built = self._server.client.build_request("POST", f"/v1/{route}", files={"image": image})
        headers = b"".join(b"%s: %s\r\n" % pair for pair in built.headers.raw)
        return b"POST /v1/%s HTTP/1.1\r\n%s\r\n%s" % (route.encode(), headers, built.read())

    async def send(self, request: bytes, name: str = "", patience: float = 120) -> None:
        started, status = time.perf_counter(), "no answer"
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self._server.client.base_url.port
        )
        writer.write(request)
        with suppress(TimeoutError, ConnectionError, IndexError):
            status = (await asyncio.wait_for(reader.readline(), patience)).split()[1].decode()
        writer.transport.abort()
        self._times[f"{name}{status}"].append(1000 * (time.perf_counter() - started))

    async def run(self, title: str, flood: Callable[[], Awaitable[object]]) -> None:
        self._times.clear()
        process, peak = psutil.Process(self._server.process.pid), 0
        flooding = asyncio.ensure_future(flood())
        while not flooding.done():
            await self.send(b"GET /healthz HTTP/1.1\r\nHost: box\r\n\r\n", "healthz ")
            peak = max(peak, process.memory_info().rss >> 20)
            await asyncio.sleep(0.05)
        flooding.result()
        print(f"{title}: at most {peak} MB")
        for name, times in sorted(self._times.items()):
            taken = f"median {np.median(times):6.0f} ms, worst {max(times):6.0f}"
            print(f"  {name:12} {len(times):5}, {taken}")


async def trials(server: Server, frame: bytes, capacity: float) -> None:
    load, largest = Load(server), io.BytesIO()
    door = load.request("identify", frame)
    Image.open(io.BytesIO(frame)).resize((11_500, 8_600)).save(largest, "JPEG", quality=90)
    huge = load.request("detect", largest.getvalue().ljust(25 * 2**20, b"\0"))
    Image.new("RGB", (10_000, 10_000)).save(largest := io.BytesIO(), "PNG")
    bomb = load.request("detect", largest.getvalue())

    async def tenfold() -> None:
        started = time.perf_counter()
        async with asyncio.TaskGroup() as calls:
            for number in range(int(10 * capacity * SECONDS)):
                await asyncio.sleep(started + number / (10 * capacity) - time.perf_counter())
                calls.create_task(load.send(door))
            print(f"Sent over {time.perf_counter() - started:.1f} s")

    def at_once(count: int, request: bytes, patience: float = 120) -> Awaitable[object]:
        return asyncio.gather(*(load.send(request, "", patience) for _ in range(count)))

    await load.run(f"Ten times the {capacity:.0f} calls a second that it serves", tenfold)
    await load.run("500 uploads that stall and are abandoned", lambda: at_once(500, door[:-999], 3))
    await load.run("30 JPEGs of 25 MB and 99 MP", lambda: at_once(30, huge))
    await load.run("10 PNGs of 100 MP", lambda: at_once(10, bomb))
    await load.run("Afterwards", lambda: at_once(1, door))


def main(data: Path) -> None:
    frame = photos(data / "nuaa" / "live")[0].read_bytes()
    with serving() as server:
        started = time.perf_counter()
        in_parallel(lambda image: server.post("identify", image), [frame] * 200)
        asyncio.run(trials(server, frame, 200 / (time.perf_counter() - started)))


if __name__ == "__main__":
    typer.run(main)
