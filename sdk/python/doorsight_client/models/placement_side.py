from typing import Literal

PlacementSide = Literal["back", "front"]

PLACEMENT_SIDE_VALUES: set[PlacementSide] = {
    "back",
    "front",
}


def check_placement_side(value: str) -> PlacementSide:
    if value in PLACEMENT_SIDE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PLACEMENT_SIDE_VALUES!r}")
