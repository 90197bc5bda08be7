from typing import Literal

StreamEventsDecision = Literal["ambiguous", "denied", "match", "retry", "spoof", "unknown"]

STREAM_EVENTS_DECISION_VALUES: set[StreamEventsDecision] = {
    "ambiguous",
    "denied",
    "match",
    "retry",
    "spoof",
    "unknown",
}


def check_stream_events_decision(value: str) -> StreamEventsDecision:
    if value in STREAM_EVENTS_DECISION_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {STREAM_EVENTS_DECISION_VALUES!r}"
    )
