"""A stand-in for a CompreFace to import from, written from its published REST description."""

import json
import re
import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "00000000-0000-0000-0000-000000000002"


class StandIn(ThreadingHTTPServer):
    def __init__(self, subjects: Mapping[str, Sequence[bytes]], largest_page: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.subjects, self.largest_page = list(subjects), largest_page
        self.examples = {
            str(uuid.uuid4()): (name, image) for name in subjects for image in subjects[name]
        }
        self.fetched: list[str] = []  # the ids of the images that were asked for
        self.failing: set[str] = set()  # the subjects whose images get a 500

    def answer(self, path: str, query: dict[str, str]) -> tuple[int, object]:
        if path.rstrip("/") == "/api/v1/recognition/subjects":
            return 200, {"subjects": self.subjects}
        if path == "/api/v1/recognition/faces":
            page, size = (
                int(query.get("page", 0)),
                min(int(query.get("size", 20)), self.largest_page),
            )
            faces = [{"image_id": i, "subject": name} for i, (name, _) in self.examples.items()]
            return 200, {
                "faces": faces[page * size : (page + 1) * size],
                "page_number": page,
                "page_size": size,
                "total_pages": -(-len(faces) // size),
                "total_elements": len(faces),
            }
        if found := re.fullmatch("/api/v1/recognition/faces/(.*)/img", path):
            name, image = self.examples.get(found[1], ("", b""))
            self.fetched.append(found[1])
            return (500, {"message": "Failed", "code": 0}) if name in self.failing else (200, image)
        return 404, {"message": "Not found", "code": 0}


class _Handler(BaseHTTPRequestHandler):
    server: StandIn
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        status, answer = (
            self.server.answer(url.path, dict(parse_qsl(url.query)))
            if self.headers["x-api-key"] == KEY
            else (404, {"message": "Recognition service not found", "code": 10})
        )
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def standing_in(
    subjects: Mapping[str, Sequence[bytes]], largest_page: int = 2000
) -> Iterator[StandIn]:
    with StandIn(subjects, largest_page) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
