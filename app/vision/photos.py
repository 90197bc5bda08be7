"""Turn an uploaded file into upright RGB pixels, decoding no more of it than the job needs."""

import hashlib
import io
import re
import struct
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from app.core.arrays import Pixels
from app.core.errors import Invalid, Refusal, TooLarge, Unsupported
from app.core.memory import BUDGET, LIMIT
from app.core.metrics import stage
from app.vision.decoding import decoding_cost, reduced_rgb
from app.vision.pictures import Picture, View

MAX_BYTES = 25 * 2**20
MAX_PIXELS, MAX_SIDE = 100_000_000, 65_535
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF", "JPEG2000")
WORKING_SIDE = 960  # px; a first decode is reduced as far as leaves its long side this long
FINEST_SIDE = 2048  # px; the same bound for later, closer looks, which caps their memory
FINEST_PIXELS = 13_000_000

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS

_IMAGE_START = re.compile(
    rb"\xff[\xd8\x4f]|\x89PNG|RIFF....WEBP|....(ftyp(hei|mif|avi)|jP)|BM|II\*\0|MM\0\*|GIF8",
    re.DOTALL,
)
_VIDEO_START = re.compile(rb"\x1aE\xdf\xa3|....(ftyp|moov|mdat|wide|free)", re.DOTALL)
_BASE64_START = re.compile(rb'\s*"?(data:[\w/+.-]*;base64,|[A-Za-z0-9+/_\r\n-]{64})')


class Photo(Picture):
    """One image file, turned as its EXIF data says."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise TooLarge("image_too_large", f"The image is over {MAX_BYTES >> 20} MB.")
        self._data = data
        self._kept = [0]
        weakref.finalize(self, _give_back, self._kept)
        with stage("decode"), _explained(data):
            image = self._open()
            self._finest = _reduction_for(FINEST_SIDE / max(image.size))
            if image.width * image.height > FINEST_PIXELS * self._finest**2:
                self._finest *= 2
            self._reduction = max(_reduction_for(WORKING_SIDE / max(image.size)), self._finest)
            self._load(image)

    def view(self, scale: float = 0) -> View:
        """The pixels at `scale` or finer, as far as the file and `FINEST_SIDE` allow."""
        if (reduction := max(_reduction_for(scale), self._finest)) < self._reduction:
            self._reduction = reduction
            with _explained(self._data):
                if self._held_at > reduction:
                    self._load(self._open())
                else:
                    self._render()
        return self._view

    def _open(self) -> ImageFile.ImageFile:
        image = Image.open(io.BytesIO(self._data), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        return image

    def _load(self, file: ImageFile.ImageFile) -> None:
        """JPEG can skip detail while decoding. Other formats are decoded once, and then reduced."""
        image: Image.Image = file
        stored, cost = file.size, decoding_cost(file, self._data, self._reduction)
        if (in_detail := decoding_cost(file, self._data, self._finest)) > LIMIT:
            most = stored[0] * stored[1] * LIMIT // in_detail // 10**6
            raise TooLarge(
                "too_many_pixels", f"This kind of {image.format} may have {most} megapixels."
            )
        with BUDGET.decoding(cost):
            if image.format in ("JPEG", "MPO"):
                try:
                    _load_jpeg(image, self._reduction)
                except OSError:
                    image.close()
                    image = _load_unfinished_jpeg(self._data, self._reduction)
                self._held_at, factor = round(max(stored) / max(image.size)), 1
            else:
                image.load()
                stored = image.size  # Loading a TIFF may already have turned it.
                self._held_at = factor = self._finest
            self._orientation = _orientation_of(image)
            self.width, self.height = stored[::-1] if self._orientation in range(5, 9) else stored
            self._image = reduced_rgb(image, factor)
            if self._image is not image:
                image.close()
                vars(image).clear()  # Or WebP's and AVIF's decoders would outlive this block.
            self._render()

    def _render(self) -> None:
        image = self._image
        if (remaining := self._reduction // self._held_at) > 1:
            image = image.reduce(remaining)
        if self._orientation in range(2, 9):
            image.info = {}  # Pillow would rewrite the rest of the EXIF data, which may be broken.
            image.getexif()[ExifTags.Base.Orientation] = self._orientation
            image = ImageOps.exif_transpose(image)
        self._view = View(np.asarray(image), max(image.size) / max(self.width, self.height))
        size = 10 * self._image.width * self._image.height  # with its finest view, and a copy
        BUDGET.keep(size - self._kept[0])
        self._kept[0] = size


def _give_back(kept: list[int]) -> None:
    BUDGET.keep(-kept[0])


def is_video(data: bytes) -> bool:
    """HEIC and AVIF share MP4's container, and name their own kind among its brands."""
    brands = data[8 : int.from_bytes(data[:4])][:256] if data[4:8] == b"ftyp" else b""
    return bool(_VIDEO_START.match(data)) and not re.search(rb"hei.|m[is]f1|avi[fs]", brands)


def to_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return file.getvalue()


def _load_jpeg(image: Image.Image, reduction: int) -> Image.Image:
    image.draft("RGB", (max(1, image.width // reduction), max(1, image.height // reduction)))
    image.load()
    return image


def _load_unfinished_jpeg(data: bytes, reduction: int) -> Image.Image:
    """Decode a JPEG that has no end marker.

    Some cameras leave out the end marker. The picture is whole if no filler changes it.
    """
    one, other = (
        _load_jpeg(Image.open(io.BytesIO(data + filler + b"\xff\xd9"), formats=["JPEG"]), reduction)
        for filler in (b"", b"\x5a\xc3\x96" * 64)
    )
    if one.tobytes() != other.tobytes():
        raise EOFError
    return one


def _orientation_of(image: Image.Image) -> object:
    with suppress(SyntaxError, ValueError, struct.error):  # Malformed data says nothing.
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _reduction_for(scale: float) -> int:
    return next((reduction for reduction in (8, 4, 2) if scale * reduction <= 1), 1)


@contextmanager
def _explained(data: bytes) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        limit = MAX_PIXELS // 10**6
        detail = f"The image is over {limit} megapixels, or {MAX_SIDE:,} px on a side."
        raise TooLarge("too_many_pixels", detail) from None
    except MemoryError, Refusal:
        raise
    except Exception as error:  # Decoders raise a dozen types on damaged files.
        known = _IMAGE_START.match(data) or not isinstance(error, UnidentifiedImageError)
        if known:
            raise Invalid("damaged_image", "The image file is damaged or cut short.") from error
        raise _not_an_image(data) from error


def _not_an_image(data: bytes) -> Refusal:
    if not data:
        return Invalid("empty_image", "The image file is empty.")
    if is_video(data):
        return Unsupported("unsupported_image", "This is a video. Send a photo here.")
    if data.startswith(b"%PDF"):
        return Unsupported("unsupported_image", "This is a PDF. Send the photo itself.")
    if data.startswith(("\xff\xd8".encode(), "\x89PNG".encode())):
        return Unsupported("unsupported_image", "It was sent as text. Give its part a file name.")
    if _BASE64_START.match(data):
        return Unsupported("unsupported_image", "This is base64 text. Send the image's raw bytes.")
    return Unsupported(
        "unsupported_image",
        "This is not a JPEG, PNG, WebP, HEIC, AVIF, BMP, TIFF, GIF or JPEG 2000 image.",
    )


def digest_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()
