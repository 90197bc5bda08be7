from typing import Literal

EnrolFormLiveness = Literal["off", "passive"]

ENROL_FORM_LIVENESS_VALUES: set[EnrolFormLiveness] = {
    "off",
    "passive",
}


def check_enrol_form_liveness(value: str) -> EnrolFormLiveness:
    if value in ENROL_FORM_LIVENESS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ENROL_FORM_LIVENESS_VALUES!r}")
