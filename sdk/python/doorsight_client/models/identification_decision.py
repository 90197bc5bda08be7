from typing import Literal

IdentificationDecision = Literal["denied", "match", "retry", "spoof", "unknown"]

IDENTIFICATION_DECISION_VALUES: set[IdentificationDecision] = {
    "denied",
    "match",
    "retry",
    "spoof",
    "unknown",
}


def check_identification_decision(value: str) -> IdentificationDecision:
    if value in IDENTIFICATION_DECISION_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {IDENTIFICATION_DECISION_VALUES!r}"
    )
