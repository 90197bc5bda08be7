from typing import Literal

LivenessVerdict = Literal["inconclusive", "live", "spoof"]

LIVENESS_VERDICT_VALUES: set[LivenessVerdict] = {
    "inconclusive",
    "live",
    "spoof",
}


def check_liveness_verdict(value: str) -> LivenessVerdict:
    if value in LIVENESS_VERDICT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIVENESS_VERDICT_VALUES!r}")
