"""Why a photo or an attempt was turned down: stable codes, each with words for a kiosk to show."""

from collections.abc import Iterable
from enum import StrEnum


class Reason(StrEnum):
    hint: str

    def __new__(cls, code: str, hint: str = "") -> Reason:
        member = str.__new__(cls, code)
        member._value_ = code
        member.hint = hint
        return member

    NO_FACE = "no_face", "Look at the camera."
    MULTIPLE_FACES = "multiple_faces", "One person at a time, please."
    DIFFERENT_PEOPLE = "different_people", "One person at a time, please."

    FROZEN_CAMERA = "frozen_camera", "The camera has stopped. Ask at the desk."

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
    TOO_MANY_CHALLENGES = "too_many_challenges", "This door is pausing for a moment. Please wait."
    RATE_LIMITED = "rate_limited", "This door is pausing for a moment. Please wait."
    WRONG_MOVEMENTS = "wrong_movements", "Follow each prompt, and face the camera in between."
    ABRUPT_MOVEMENT = "abrupt_movement", "Turn your head slowly and smoothly."
    NO_PARALLAX = "no_parallax", "Turn your head slowly and a little further."

    AMBIGUOUS_MATCH = "ambiguous_match", "Try again, or ask at the desk."

    NO_ACCESS = "no_access", "You have no access here. Ask at the desk."
    NOT_APPROVED = "not_approved", "Your access has not been approved yet. Ask at the desk."
    SUSPENDED = "suspended", "You cannot come in. Ask at the desk."
    NOT_YET_VALID = "not_yet_valid", "Your access has not started yet. Ask at the desk."
    EXPIRED = "expired", "Your access has ended. Ask at the desk."
    WRONG_CLOCK = "wrong_clock", "This door cannot check your dates. Ask at the desk."
    WRONG_GROUP = "wrong_group", "You cannot use this door. Ask at the desk."
    OUTSIDE_SCHEDULE = "outside_schedule", "You cannot come in at this time."
    LOCKED_DOWN = "locked_down", "This door is closed until further notice."

    SIMILAR_EDITIONS = "similar_editions", "Show the other side too, or take a sharper photo."
    SIDES_DISAGREE = "sides_disagree", "Show both sides of one document."
    DOCUMENT_BLURRED = "document_blurred", "The photo is blurred. Hold still and let it focus."
    DOCUMENT_MIRRORED = "document_mirrored", "The photo is mirrored. Turn off camera mirroring."
    NO_PORTRAIT = "no_portrait", "Show the side of the document that has the photo."
    PORTRAIT_UNCLEAR = "portrait_unclear", "Take a sharper photo of the document."
    SEVERAL_PORTRAITS = "several_portraits", "Photograph the document alone."
    SELFIE_IS_PORTRAIT = "selfie_is_portrait", "Take the selfie of the person, not the document."
    SELFIE_MISMATCH = "selfie_mismatch", "Show your own document."
    NOTHING_READ = "nothing_read", "Photograph the side with the rows of <<< or the barcode."
    ZONE_UNCLEAR = "zone_unclear", "Take a sharper photo of the whole document, without glare."
    NAME_UNCLEAR = "name_unclear", "Take a sharper photo of the whole document, without glare."
    WRONG_CHECK_DIGITS = "wrong_check_digits", "Check this document by hand."
    DOCUMENT_EXPIRED = "document_expired", "This document has expired. Show another."
    EXPIRY_UNKNOWN = "expiry_unknown", "Check the document's expiry date by hand."
    ISSUER_MISMATCH = "issuer_mismatch", "Check this document by hand."
    SEVERAL_DOCUMENTS = "several_documents", "Send the photos of only one document."
    NAME_DIFFERS = "name_differs", "The document is not in the name that was invited."
    NO_TEMPLATE = "no_template", "Photograph the document again in white light."
    NO_UV_SPECIMEN = "no_uv_specimen", "Check this document by hand."
    UV_NOT_ALIGNED = (
        "uv_not_aligned",
        "The UV photo does not line up with the other. Take both without moving the document.",
    )
    PAPER_GLOWS = "paper_glows", "Check this document by hand."
    FEATURE_MISSING = "feature_missing", "Check this document by hand."


def hints(reasons: Iterable[Reason]) -> list[str]:
    return [reason.hint for reason in reasons]
