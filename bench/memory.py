"""Peak memory under the costliest uploads of each format, ten at once."""

import io
import re
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import av
import numpy as np
import typer
from PIL import Image

from app.core.settings import Settings
from app.vision.photos import MAX_BYTES
from bench.data import photos
from bench.server import Server, serving

AT_ONCE = 10
KINDS: list[tuple[str, str, float, dict[str, Any]]] = [  # format, mode, megapixels, options
    ("JPEG", "RGB", 99, {}),
    ("JPEG", "RGB", 99, {"progressive": True}),
    ("JPEG", "CMYK", 48, {"progressive": True}),
    ("PNG", "RGBA", 99, {"compress_level": 1}),
    ("PNG", "RGB", 16, {"compress_level": 1}),
    ("PNG", "I;16", 99, {"compress_level": 1}),
    ("GIF", "P", 99, {}),
    ("TIFF", "RGBA", 41, {"compression": "tiff_deflate", "strip_size": 2**30}),
    ("WEBP", "RGBA", 29, {"method": 0}),
    ("WEBP", "RGB", 98, {"method": 0}),
    ("HEIF", "RGB", 50, {"enc_params": {"preset": "ultrafast"}}),
    ("AVIF", "RGBA", 35, {"speed": 10, "subsampling": "4:4:4"}),
    ("JPEG2000", "RGBA", 20, {}),
]


def picture(face: Path, kind: str, mode: str, megapixels: float, options: dict[str, Any]) -> bytes:
    """The face is small, so that the picture is needed in detail."""
    side, file = int(megapixels**0.5 * 1000), io.BytesIO()
    canvas = Image.new("RGB", (side, side), (170, 160, 150))
    canvas.paste(Image.open(face), (side // 2, side // 2))
    canvas.convert("L" if mode == "I;16" else mode).convert(mode).save(file, kind, **options)
    return file.getvalue()


def video(face: Path) -> bytes:
    file, still = io.BytesIO(), np.asarray(Image.open(face).resize((3840, 2160)))
    with av.open(file, "w", "mp4") as clip:
        stream = clip.add_stream("libx264", 15, {"preset": "ultrafast", "refs": "16"})
        encoder = stream.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = 3840, 2160, "yuv420p10le"
        for _ in range(20):
            clip.mux(stream.encode(av.VideoFrame.from_ndarray(still)))
        clip.mux(stream.encode())
    return file.getvalue()


def trial(server: Server, title: str, upload: bytes, frames: int) -> None:
    def call(_: int) -> str:
        answer = server.post("identify", *[upload] * frames)
        return str(answer.json().get("code", "answered"))

    process = Path(f"/proc/{server.process.pid}")
    (process / "clear_refs").write_text("5")  # It resets the peak.
    with ThreadPoolExecutor(AT_ONCE) as clients:
        answers = Counter(clients.map(call, range(AT_ONCE)))
    peak = int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) >> 10
    print(f"{title:34} {peak:5} MB  {dict(answers)}")


def main(data: Path, frames: int = 1, workers: int = 0, only: str = "") -> None:
    face = photos(data / "nuaa" / "live")[0]
    uploads: dict[str, Callable[[], bytes]] = {
        f"{kind} {mode}, {size} MP{', progressive' * ('progressive' in options)}": partial(
            picture, face, kind, mode, size, options
        )
        for kind, mode, size, options in KINDS
    }
    uploads["PNG RGBA, 99 MP, padded to 25 MB"] = lambda: picture(face, *KINDS[3]).ljust(MAX_BYTES)
    uploads["WEBP RGBA, 29 MP, padded to 25 MB"] = lambda: picture(face, *KINDS[8]).ljust(MAX_BYTES)
    uploads["H.264, 4K, 10 bits"] = partial(video, face)
    with serving(workers=workers or Settings().workers) as server:
        for title, make in uploads.items():
            if re.search(only, title):
                trial(server, title, make(), 1 if "H.264" in title else frames)


if __name__ == "__main__":
    typer.run(main)
