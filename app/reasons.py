"""Why a photo or an attempt was turned down: stable codes, each with words for a kiosk to show."""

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
    AMBIGUOUS_MATCH = "ambiguous_match", "Try again, or ask at the desk."
