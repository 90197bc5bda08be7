from typing import Literal

ExpressionLabel = Literal["angry", "disgust", "fear", "happy", "neutral", "sad", "surprise"]

EXPRESSION_LABEL_VALUES: set[ExpressionLabel] = {
    "angry",
    "disgust",
    "fear",
    "happy",
    "neutral",
    "sad",
    "surprise",
}


def check_expression_label(value: str) -> ExpressionLabel:
    if value in EXPRESSION_LABEL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {EXPRESSION_LABEL_VALUES!r}")
