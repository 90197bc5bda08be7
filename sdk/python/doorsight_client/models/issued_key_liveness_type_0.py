from typing import Literal

IssuedKeyLivenessType0 = Literal["challenge", "off", "passive"]

ISSUED_KEY_LIVENESS_TYPE_0_VALUES: set[IssuedKeyLivenessType0] = {
    "challenge",
    "off",
    "passive",
}


def check_issued_key_liveness_type_0(value: str) -> IssuedKeyLivenessType0:
    if value in ISSUED_KEY_LIVENESS_TYPE_0_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {ISSUED_KEY_LIVENESS_TYPE_0_VALUES!r}"
    )
