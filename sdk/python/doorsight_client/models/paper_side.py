from typing import Literal

PaperSide = Literal["back", "front"]

PAPER_SIDE_VALUES: set[PaperSide] = {
    "back",
    "front",
}


def check_paper_side(value: str) -> PaperSide:
    if value in PAPER_SIDE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PAPER_SIDE_VALUES!r}")
