from typing import Literal

UvCheckVerdict = Literal["consistent", "inconclusive", "suspect"]

UV_CHECK_VERDICT_VALUES: set[UvCheckVerdict] = {
    "consistent",
    "inconclusive",
    "suspect",
}


def check_uv_check_verdict(value: str) -> UvCheckVerdict:
    if value in UV_CHECK_VERDICT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UV_CHECK_VERDICT_VALUES!r}")
