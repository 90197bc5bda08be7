from typing import Literal

LivenessMovementsType0Item = Literal["down", "left", "right", "up"]

LIVENESS_MOVEMENTS_TYPE_0_ITEM_VALUES: set[LivenessMovementsType0Item] = {
    "down",
    "left",
    "right",
    "up",
}


def check_liveness_movements_type_0_item(value: str) -> LivenessMovementsType0Item:
    if value in LIVENESS_MOVEMENTS_TYPE_0_ITEM_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {LIVENESS_MOVEMENTS_TYPE_0_ITEM_VALUES!r}"
    )
