"""ONNX Runtime's execution providers, such as CUDA and OpenVINO."""

import onnxruntime as ort
from pydantic import BaseModel

from app.core.errors import Invalid
from app.core.settings import Settings

SUFFIX = "ExecutionProvider"


class Provider(BaseModel):
    name: str
    options: dict[str, str] = {}


CPU = Provider(name=f"CPU{SUFFIX}")


def chosen_provider(settings: Settings) -> Provider | None:
    """The one that is to be raced against the CPU's own."""
    installed = {name.removesuffix(SUFFIX).lower(): name for name in ort.get_available_providers()}
    asked = (settings.provider or "cpu").lower().removesuffix(SUFFIX.lower())
    if asked not in installed:
        raise Invalid(
            "unknown_provider",
            f"DOORSIGHT_PROVIDER: this ONNX Runtime has only {', '.join(installed)}. Install one"
            f" that has {asked} in its place, such as onnxruntime-gpu or onnxruntime-openvino.",
        )
    if asked == "cpu":
        return None
    # As with the CPU's own provider, each job gets one core. That also makes the race fair.
    each = dict.fromkeys(("num_streams", "num_of_threads"), str(settings.workers))
    usual = each if asked == "openvino" else {}
    return Provider(name=installed[asked], options=usual | settings.provider_options)
