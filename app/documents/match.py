"""Say which template a document is of, read it, and check it under UV and against a selfie."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from sqlmodel import col, select

from app.core.caller import Caller
from app.core.errors import Invalid
from app.core.metrics import stage
from app.core.reasons import Reason
from app.db.database import Database
from app.db.tables import Country, Template
from app.documents.located_page import LocatedPage
from app.documents.photo_faults import find_fault, with_faults
from app.documents.portrait import find_portrait
from app.documents.reading.fields import Reading
from app.documents.reading.read import photos_of, read_document
from app.documents.recognition.geometry import zoom
from app.documents.recognition.recognise import Candidate, Recognition, recognise
from app.documents.selfie import SelfieResult, check_selfie
from app.documents.templates.queries import TemplateDetails, all_details, is_country
from app.documents.uv.check import UvSide, check_uv
from app.documents.uv.compare import worst
from app.documents.verdict import Verdict, judge_document
from app.door.challenges import Attempt
from app.events.event import EventType
from app.events.log import NewEvent
from app.inference.parallel import meanwhile
from app.site import Site
from app.vision.photos import Photo, to_jpeg
from app.vision.pictures import View
from app.vision.subject import about

MAX_CANDIDATES = 5

DocumentDecision = Literal["match", "ambiguous", "unknown"]


@dataclass(frozen=True)
class DocumentRequest:
    image: bytes
    back: bytes | None = None
    uv: bytes | None = None
    back_uv: bytes | None = None
    selfie: Attempt | None = None
    country: str | None = None
    rectify: bool = False

    def __post_init__(self) -> None:
        if self.back_uv is not None and self.back is None:
            raise Invalid(
                "invalid_request", "`back_uv` needs `back`, which shows where the page lies."
            )


@dataclass(frozen=True)
class DocumentMatch:
    decision: DocumentDecision
    reasons: list[Reason]
    template: TemplateDetails | None
    candidates: list[tuple[TemplateDetails, Candidate]]
    front: LocatedPage | None  # what `image` shows, whichever side that is
    back: LocatedPage | None
    uv: list[UvSide]
    selfie_result: SelfieResult | None
    rectified: bytes | None
    reading: Reading
    verdict: Verdict


def match_document(site: Site, caller: Caller, request: DocumentRequest) -> DocumentMatch:
    result = examine_document(site, request)
    compared = result.selfie_result and result.selfie_result.verification
    event = NewEvent(
        EventType.DOCUMENT_CHECKED,
        caller,
        target=result.template.template if result.template else None,
        decision=result.decision,
        liveness=result.selfie_result.liveness.level if result.selfie_result else None,
        similarity=compared.similarity if compared else None,
        details=_verdicts(result),
    )
    site.event_log.enqueue(event)
    return result


def _verdicts(result: DocumentMatch) -> list[str]:
    """List the results for the event log.

    `decision` names only the design, so the log gets what each other check found.
    """
    verdict = result.verdict
    verdicts: list[str] = [f"verdict_{verdict.outcome}", *verdict.reasons, *result.reasons]
    if result.uv:
        verdicts.append(f"uv_{worst(side.check.verdict for side in result.uv)}")
        verdicts += [reason for side in result.uv for reason in side.check.reasons]
    if selfie_result := result.selfie_result:
        compared = selfie_result.verification
        outcome = "failed" if not compared else "match" if compared.match else "mismatch"
        verdicts += [f"selfie_{outcome}", *selfie_result.reasons]
    return list(dict.fromkeys(verdicts))


def examine_document(site: Site, request: DocumentRequest) -> DocumentMatch:
    photos = photos_of(request.image, request.back)
    front, back = photos[0], photos[-1] if request.back else photos[1] if photos[1:] else None
    uv, back_uv = _photo(request, "uv"), _photo(request, "back_uv")
    among = _templates_of(site.db, request.country)
    front_view, back_view = front.view(), back.view() if back else None  # Reading may change them.
    reading = meanwhile(partial(read_document, site.models, photos, site.clock.read()))
    first = _recognise(site, front_view, among, also=set())
    second = _recognise(site, back_view, among, also=set(first.sides)) if back_view else None
    found = reading()

    candidates = _with_templates(
        site.db, first.candidates[: max(MAX_CANDIDATES, len(first.fitting))]
    )
    fitting = [each for each, _ in candidates if _fits(each, first, second)]
    decision, reasons = _decide(len(fitting), first, second)
    template = fitting[0] if decision == "match" else None

    located = _located(front, front_view, first, template)
    located_back = (
        _located(back, back_view, second, template) if back and back_view and second else None
    )
    country = template.country if template else None
    pages = list(filter(None, (located, located_back)))
    failed = not found.reading.valid or Reason.SIDES_DISAGREE in reasons
    sides = [(front, first, located), (back, second, located_back)] if failed else []
    faults = [
        find_fault(
            site, photo, recognition, page, partial(_recognise, site, among=among, also=set())
        )
        for photo, recognition, page in sides
        if photo and recognition and not (found.reading.valid and recognition.fitting)
    ]
    under_uv = [(page, photo) for page, photo in ((located, uv), (located_back, back_uv)) if photo]
    uv_sides = [check_uv(site, country, page, photo) for page, photo in under_uv]
    selfie_result = None
    if request.selfie:
        portrait = find_portrait(site.models, photos, pages, found)
        selfie_result = check_selfie(site, portrait, request.selfie)
    verdict = judge_document(found.reading, country, reasons, uv_sides, selfie_result)
    return DocumentMatch(
        decision,
        reasons if template else with_faults(faults, reasons),
        template,
        sorted(candidates, key=lambda each: each[0] not in fitting),
        located,
        located_back,
        uv_sides,
        selfie_result,
        rectified=to_jpeg(located.page(enlarge=2)) if located and request.rectify else None,
        reading=found.reading,
        verdict=Verdict.of(with_faults(faults, verdict.reasons)),
    )


def _fits(template: TemplateDetails, first: Recognition, second: Recognition | None) -> bool:
    side = first.sides.get(template.template.number)
    if side is None or second is None:
        return side is not None
    if not second.fitting:  # A side that the library lacks says nothing against the other.
        return not template.two_sided
    return second.sides.get(template.template.number, side) != side


def _decide(
    fitting: int, first: Recognition, second: Recognition | None
) -> tuple[DocumentDecision, list[Reason]]:
    if fitting:
        return ("match", []) if fitting == 1 else ("ambiguous", [Reason.SIMILAR_EDITIONS])
    if second and (first.fitting or second.fitting):
        return "ambiguous", [Reason.SIDES_DISAGREE]
    return "unknown", []


def _photo(request: DocumentRequest, part: str) -> Photo | None:
    image = getattr(request, part)
    with about(part):
        return None if image is None else Photo(image)


def _recognise(site: Site, view: View, among: set[int] | None, also: set[int]) -> Recognition:
    if site.library.is_empty():
        return Recognition([], [])
    shortlist = partial(site.library.shortlist, among, also)
    with stage("document"):
        return recognise(site.models.document, view.pixels, shortlist)


def _templates_of(db: Database, country: str | None) -> set[int] | None:
    if country is None:
        return None
    with db.read() as session:
        return set(session.exec(select(Template.number).join(Country).where(is_country(country))))


def _with_templates(
    db: Database, candidates: list[Candidate]
) -> list[tuple[TemplateDetails, Candidate]]:
    with db.read() as session:
        wanted = col(Template.number).in_([each.entry.template for each in candidates])
        details = all_details(session, session.exec(select(Template).where(wanted)).all())
    known = {each.template.number: each for each in details}
    return [
        (known[each.entry.template], each) for each in candidates if each.entry.template in known
    ]


def _located(
    photo: Photo, view: View, recognition: Recognition, template: TemplateDetails | None
) -> LocatedPage | None:
    for candidate in recognition.fitting:
        if candidate.overlay and (
            not template or candidate.entry.template == template.template.number
        ):
            matrix = zoom(1 / view.scale) @ candidate.overlay.matrix
            return LocatedPage(
                photo, candidate.entry, candidate.overlay.sheet, candidate.score, matrix
            )
    return None
