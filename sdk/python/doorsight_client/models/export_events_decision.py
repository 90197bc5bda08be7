from typing import Literal

ExportEventsDecision = Literal["ambiguous", "denied", "match", "retry", "spoof", "unknown"]

EXPORT_EVENTS_DECISION_VALUES: set[ExportEventsDecision] = {
    "ambiguous",
    "denied",
    "match",
    "retry",
    "spoof",
    "unknown",
}


def check_export_events_decision(value: str) -> ExportEventsDecision:
    if value in EXPORT_EVENTS_DECISION_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {EXPORT_EVENTS_DECISION_VALUES!r}"
    )
