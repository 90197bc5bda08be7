from typing import Literal

BuildPrecision = Literal["float", "int8"]

BUILD_PRECISION_VALUES: set[BuildPrecision] = {
    "float",
    "int8",
}


def check_build_precision(value: str) -> BuildPrecision:
    if value in BUILD_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {BUILD_PRECISION_VALUES!r}")
