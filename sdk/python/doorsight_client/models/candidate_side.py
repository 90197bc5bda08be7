from typing import Literal

CandidateSide = Literal["back", "front"]

CANDIDATE_SIDE_VALUES: set[CandidateSide] = {
    "back",
    "front",
}


def check_candidate_side(value: str) -> CandidateSide:
    if value in CANDIDATE_SIDE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {CANDIDATE_SIDE_VALUES!r}")
