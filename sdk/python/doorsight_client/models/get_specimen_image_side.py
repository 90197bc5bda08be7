from typing import Literal

GetSpecimenImageSide = Literal["back", "front"]

GET_SPECIMEN_IMAGE_SIDE_VALUES: set[GetSpecimenImageSide] = {
    "back",
    "front",
}


def check_get_specimen_image_side(value: str) -> GetSpecimenImageSide:
    if value in GET_SPECIMEN_IMAGE_SIDE_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {GET_SPECIMEN_IMAGE_SIDE_VALUES!r}"
    )
