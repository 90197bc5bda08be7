"""Our faces, ids and scores, as CompreFace gives them."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel, Field

from app.core.errors import Invalid
from app.inference.registry import Registry
from app.people.recognize import Recognition
from app.people.subjects import Example
from app.people.verify import Verification
from app.vision.analyse import PhotoAnalysis
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.detected import DetectedFace

Json = dict[str, Any]

# Double Take names a face from 0.4 and matches it at 0.6, and Viseron matches at 0.5.
UNKNOWN_AT_MOST, MATCH_AT_LEAST, UNSCORED_MATCH = 0.39, 0.9, 0.95
# The clients' default `det_prob_threshold`, and what CompreFace's detector gives a plain face.
FOUND, SURE = 0.8, 0.99
MAX_PREDICTIONS = 100
NOBODY = {"subject": "unknown", "similarity": 0.0}  # Viseron reads the first subject unguarded.


def _prediction_count(count: int) -> int:
    if count == 0 or count < -1:
        raise ValueError("it must be positive, or -1 for all")
    return MAX_PREDICTIONS if count == -1 else min(count, MAX_PREDICTIONS)


class Options(BaseModel):
    limit: int = Field(default=0, ge=0)
    det_prob_threshold: float = Field(default=0, ge=0, le=1)
    prediction_count: Annotated[int, AfterValidator(_prediction_count)] = 1
    face_plugins: str = ""
    status: bool = False
    detect_faces: bool = True

    @property
    def plugins(self) -> set[str]:
        """Those that were asked for, and that we have."""
        asked = {name.strip() for name in self.face_plugins.lower().split(",")}
        return asked & {"landmarks", "calculator", "pose", "mask"}

    @property
    def most_faces(self) -> int | None:
        return (self.limit or None) if self.detect_faces else 1

    def least_score(self, models: Registry) -> float:
        ours, theirs = _scales(models)
        return float(np.interp(self.det_prob_threshold, theirs, ours))


def no_face() -> Invalid:
    return Invalid("no_face", "No face is found in the given image")


def example(each: Example) -> Json:
    return {"image_id": str(each.uuid), "subject": each.subject}


def similarity(cosine: float, threshold: float, matches: bool) -> float:
    """Our verdict holds at any threshold that a client may have set, from 0.4 to 0.9."""
    if matches:
        return round(float(np.interp(cosine, (threshold, 1), (MATCH_AT_LEAST, 1))), 5)
    return round(float(np.interp(cosine, (0, threshold), (0, UNKNOWN_AT_MOST))), 5)


def verified(result: Verification | None) -> float:
    return similarity(result.similarity, result.threshold, result.match) if result else 0.0


def subjects(result: Recognition) -> list[Json]:
    threshold = result.threshold or 0
    ranked = [(other.name, similarity(cosine, threshold, False)) for other, cosine in result.others]
    if person := result.person:
        cosine = result.similarity
        ranked.insert(
            0, (person.name, similarity(cosine, threshold, True) if cosine else UNSCORED_MATCH)
        )
    return [{"subject": name, "similarity": score} for name, score in ranked] or [NOBODY]


def faces(models: Registry, found: PhotoAnalysis[Any], options: Options) -> list[Json]:
    """Each face's box, and what the plugins say. The results are `FaceAnalysis` or None."""
    if not found.faces:
        raise no_face()
    answers = [_face(models, *each, options.plugins) for each in found.faces]
    if options.status:
        detector, calculator = (round(1000 * each, 1) for each in found.seconds)
        times = {"detector": detector, "calculator": round(calculator / len(answers), 1)}
        return [each | {"execution_time": times} for each in answers]
    return answers


def versions(models: Registry, options: Options) -> Json:
    used = {"detector": models.detector.manifest.name, "calculator": models.embedder.manifest.name}
    names = {plugin: f"doorsight.{name}" for plugin, name in used.items()}
    return {"plugins_versions": names} if options.status else {}


def _face(
    models: Registry, detected: DetectedFace, analysis: FaceAnalysis | None, plugins: set[str]
) -> Json:
    frame, face = detected.as_sent
    box = face.box.within(frame).rounded()
    answer: Json = {
        "box": {
            "probability": round(float(np.interp(face.score, *_scales(models))), 5),
            "x_max": box.x + box.width,
            "y_max": box.y + box.height,
            "x_min": box.x,
            "y_min": box.y,
        }
    }
    if "landmarks" in plugins:
        answer["landmarks"] = face.landmarks.round().astype(int).tolist()
    if analysis and "calculator" in plugins:
        answer["embedding"] = analysis.vector.tolist()
    if analysis and "pose" in plugins:
        answer["pose"] = vars(analysis.quality.head)
    if analysis and "mask" in plugins:
        bare = analysis.quality.components.mouth_visible
        value = "without_mask" if bare >= 0.5 else "with_mask"
        answer["mask"] = {"probability": max(bare, 1 - bare), "value": value}
    return answer


def _scales(models: Registry) -> tuple[list[float], list[float]]:
    """Our detector's scores, and the probabilities that stand for them."""
    rules = models.detector.manifest
    return [0, rules.min_score, rules.sure_score, 1], [0, FOUND, SURE, 1]
