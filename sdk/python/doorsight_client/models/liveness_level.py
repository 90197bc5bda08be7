from typing import Literal

LivenessLevel = Literal["challenge", "off", "passive"]

LIVENESS_LEVEL_VALUES: set[LivenessLevel] = {
    "challenge",
    "off",
    "passive",
}


def check_liveness_level(value: str) -> LivenessLevel:
    if value in LIVENESS_LEVEL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIVENESS_LEVEL_VALUES!r}")
