"""Find what is wrong with a photo of a document that could not be recognised or read."""

from collections.abc import Callable, Sequence
from functools import partial

import cv2

from app.core.reasons import Reason
from app.documents.blur import is_blurred
from app.documents.located_page import LocatedPage
from app.documents.reading.read import read_document
from app.documents.recognition.recognise import Recognition
from app.inference.parallel import meanwhile
from app.site import Site
from app.vision.pictures import Picture, View

# What a mirrored or blurred photo leads to. Their hints would send the user the wrong way.
SYMPTOMS = {Reason.NOTHING_READ, Reason.SIDES_DISAGREE}


def find_fault(
    site: Site,
    photo: Picture,
    recognition: Recognition,
    located: LocatedPage | None,
    recognise: Callable[[View], Recognition],
) -> Reason | None:
    """Name the fault, if there is one. What the flipped photo shows serves only as advice."""
    view = photo.view()
    if not recognition.fitting:
        flipped = Picture(cv2.flip(view.pixels, 1), photo.width, photo.height)
        read = meanwhile(partial(read_document, site.models, [flipped], site.clock.read()))
        fits, reading = recognise(flipped.view()).fitting, read().reading
        if fits or (reading.valid and reading.source == "mrz"):
            return Reason.DOCUMENT_MIRRORED
    corners = located.corners * view.scale if located else None
    return Reason.DOCUMENT_BLURRED if is_blurred(view.pixels, corners) else None


def with_faults(faults: Sequence[Reason | None], reasons: list[Reason]) -> list[Reason]:
    """Put the photos' faults first, in place of their symptoms."""
    causes: list[Reason] = list(dict.fromkeys(filter(None, faults)))
    return causes + [each for each in reasons if each not in SYMPTOMS] if causes else reasons
