"""Why a photo or an attempt was turned down: stable codes, each with words for a kiosk to show."""

from collections.abc import Iterable
from enum import StrEnum


class Reason(StrEnum):
    hint: str

    def __new__(cls, code: str, hint: str = "") -> "Reason":
        member = str.__new__(cls, code)
        member._value_ = code
        member.hint = hint
        return member

    NO_FACE = "no_face", "Look at the camera."
    MULTIPLE_FACES = "multiple_faces", "One person at a time, please."
    DIFFERENT_PEOPLE = "different_people", "One person at a time, please."

    TOO_SMALL = "too_small", "Move closer."
    TOO_CLOSE = "too_close", "Move back a little."
    CROPPED = "cropped", "Move to the middle of the picture."
    TOO_DARK = "too_dark", "Move into the light."
    TOO_BRIGHT = "too_bright", "Move out of the direct light."
    BLURRED = "blurred", "Hold still."
    TURNED = "turned", "Face the camera."
    MOUTH_COVERED = "mouth_covered", "Uncover your face."
    EYES_COVERED = "eyes_covered", "Uncover your eyes."
    INDISTINCT = "indistinct", "Look straight at the camera, in even light."

    NO_COLOUR = "no_colour", "This camera cannot be used. Ask at the desk."
    LIVENESS_UNCLEAR = "liveness_unclear", "Look at the camera and try again."
    SPOOF_SUSPECTED = "spoof_suspected", "We could not let you in. Ask at the desk."
    CHALLENGE_INVALID = "challenge_invalid", "Start again."
    CHALLENGE_EXPIRED = "challenge_expired", "Time ran out. Start again."
    WRONG_MOVEMENTS = "wrong_movements", "Follow each prompt, and face the camera in between."
    NO_PARALLAX = "no_parallax", "Turn your head slowly and a little further."

    AMBIGUOUS_MATCH = "ambiguous_match", "Try again, or ask at the desk."


def hints(reasons: Iterable[Reason]) -> list[str]:
    return [reason.hint for reason in reasons]
