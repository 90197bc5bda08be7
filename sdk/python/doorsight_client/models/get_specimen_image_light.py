from typing import Literal

GetSpecimenImageLight = Literal["uv", "white"]

GET_SPECIMEN_IMAGE_LIGHT_VALUES: set[GetSpecimenImageLight] = {
    "uv",
    "white",
}


def check_get_specimen_image_light(value: str) -> GetSpecimenImageLight:
    if value in GET_SPECIMEN_IMAGE_LIGHT_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {GET_SPECIMEN_IMAGE_LIGHT_VALUES!r}"
    )
