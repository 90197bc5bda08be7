from typing import Literal

UvFeatureSide = Literal["back", "front"]

UV_FEATURE_SIDE_VALUES: set[UvFeatureSide] = {
    "back",
    "front",
}


def check_uv_feature_side(value: str) -> UvFeatureSide:
    if value in UV_FEATURE_SIDE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UV_FEATURE_SIDE_VALUES!r}")
