"""The door decision."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, cast

from app.core.arrays import Floats
from app.core.caller import Caller
from app.core.levels import Level
from app.core.metrics import DECISIONS
from app.core.reasons import Reason
from app.db.tables import Person
from app.door.access import denial_reasons, reasons_at_every_door
from app.door.challenges import Attempt, judge
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.calibration import record_score
from app.gallery.gallery import Search
from app.gallery.threshold import is_ambiguous
from app.people.learning import LiveMatch, learn, may_teach
from app.people.persons import get_by_number, without_subjects
from app.site import Site
from app.vision.clips import analyse_clip
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.clip import Clip
from app.vision.liveness.verdict import Liveness
from app.vision.photos import to_jpeg

Decision = Literal["match", "unknown", "denied", "spoof", "retry"]


@dataclass(frozen=True)
class Candidate:
    """The nearest person to a face that was refused. Only the log is told."""

    person: int
    similarity: float
    threshold: float

    @classmethod
    def of(cls, search: Search) -> Candidate | None:
        hit = next(iter(search.hits), None)
        return cls(hit.person, hit.similarity, search.threshold.value) if hit else None


@dataclass(frozen=True)
class Identification:
    decision: Decision
    reasons: list[Reason] = field(default_factory=list)
    analysis: FaceAnalysis | None = None
    liveness: Liveness | None = None
    person: Person | None = None  # who was recognised, even if they are denied
    similarity: float | None = None
    threshold: float | None = None
    candidate: Candidate | None = None


def identify(site: Site, attempt: Attempt) -> Identification:
    return identify_clip(site, attempt, analyse_clip(site.models, attempt.images, attempt.level))


def identify_clip(site: Site, attempt: Attempt, clip: Clip) -> Identification:
    result = _decide(site, attempt, clip)
    log_decision(site, attempt.key, attempt.level, result)
    at_a_door = site.settings.learn_faces and attempt.key.role == "door"
    live_match = at_a_door and result.decision == "match" and result.liveness
    if live_match and may_teach(result.similarity or 0, result.threshold or 1):
        person, face = cast(Person, result.person), cast(FaceAnalysis, result.analysis)
        match = LiveMatch(attempt.key, person.number, face.vector, face.crop)
        site.background.submit(partial(learn, site, match))
    return result


def _decide(site: Site, attempt: Attempt, clip: Clip) -> Identification:
    liveness = None if attempt.level == "off" else judge(site.db, attempt, clip)
    best = liveness.analysis if liveness else clip.best
    doubts = liveness.reasons if liveness else clip.faults

    # The gallery is searched last, so no earlier answer can betray who would have matched.
    if liveness and liveness.verdict == "spoof":
        return Identification("spoof", doubts, best, liveness)
    if not best or best.issues or doubts or (liveness and liveness.verdict != "live"):
        reasons = dict.fromkeys((best.issues if best else []) + doubts)
        return Identification("retry", list(reasons), best, liveness)
    return replace(
        identify_vector(site, attempt.key, best.vector), analysis=best, liveness=liveness
    )


def identify_vector(site: Site, key: Caller, vector: Floats) -> Identification:
    """Search everyone, then authorise. Otherwise a barred person could pass as a lookalike."""
    time = site.clock.read()
    with site.db.read() as session:
        search = without_subjects(session, site.gallery.search(session, vector))
        threshold, passed = search.threshold, search.above(search.threshold.value)
        best = search.hits[0].similarity if search.hits else None
        result = Identification("unknown", similarity=best, threshold=threshold.value)
        if not (person := get_by_number(session, passed[0]) if passed else None):
            record_score(site, search)
            return replace(result, candidate=Candidate.of(search))

        # A desk may have given a second record to someone who is barred, from another photo.
        least = threshold.near if person.kind == "visitor" else threshold.floor
        others = (get_by_number(session, number) for number in search.above(least)[1:])
        for each in filter(None, (person, *others)):
            if reasons_at_every_door(each, time):
                reasons = denial_reasons(session, each, key, time)
                return replace(result, decision="denied", reasons=reasons, person=each)
        if is_ambiguous(search.hits, threshold.value):
            return Identification("retry", [Reason.AMBIGUOUS_MATCH])
        reasons = denial_reasons(session, person, key, time)
    record_score(site, search)
    return replace(
        result, decision="denied" if reasons else "match", reasons=reasons, person=person
    )


def log_decision(site: Site, key: Caller, level: Level, result: Identification) -> None:
    at_a_door = EventType(f"access.{'granted' if result.decision == 'match' else result.decision}")
    face, candidate, snapshot = result.analysis, result.candidate, None
    if face and result.decision in ("spoof", "retry") and not face.quality.unrecognisable:
        with site.db.read() as session:  # The answer is settled, so this can change nothing in it.
            candidate = Candidate.of(site.gallery.search(session, face.vector))
    if face and site.settings.snapshot_days and key.role == "door" and result.decision != "match":
        snapshot = to_jpeg(face.detected.pixels, quality=92)
    event = NewEvent(
        at_a_door if key.role == "door" else EventType.IDENTITY_CHECKED,
        key,
        result.person.number if result.person else None,
        decision=result.decision,
        liveness=level,
        similarity=candidate.similarity if candidate else result.similarity,
        details=result.reasons,
        threshold=candidate.threshold if candidate else result.threshold,
        candidate=candidate.person if candidate else None,
        snapshot=snapshot,
    )
    site.event_log.enqueue(event)
    DECISIONS.labels(result.decision).inc()
