"""ONNX Runtime's execution providers: built in, as CUDA is, or a plugin, as OpenVINO is."""

import json
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import onnxruntime as ort
from pydantic import BaseModel

from app.core.errors import Invalid
from app.core.settings import Settings

SUFFIX = "ExecutionProvider"


class Provider(BaseModel):
    name: str
    options: dict[str, str] = {}
    plugin: str | None = None  # its module

    def device(self) -> ort.OrtEpDevice:
        """A plugin's first device, of the `device_type` in the options if there is one."""
        _register(self.plugin)
        kind = self.options.get("device_type", "").upper()
        for each in ort.get_ep_devices():
            if each.ep_name == self.name and kind in ("", each.device.type.name):
                return each
        raise ValueError(f"{self.name} supports no {kind or 'device'} of this machine")


CPU = Provider(name=f"CPU{SUFFIX}")


def chosen_provider(settings: Settings) -> Provider | None:
    """The one that is to be raced against the CPU's own."""
    asked = (settings.provider or "cpu").lower().removesuffix(SUFFIX.lower())
    if asked == "cpu":
        return None
    options = _default_options(asked, settings.workers) | settings.provider_options
    if asked.isalnum() and find_spec(plugin := f"onnxruntime_ep_{asked}"):
        return Provider(name=import_module(plugin).get_ep_name(), options=options, plugin=plugin)
    built_in = {name.removesuffix(SUFFIX).lower(): name for name in ort.get_available_providers()}
    if asked not in built_in:
        raise Invalid(
            "unknown_provider",
            f"DOORSIGHT_PROVIDER: this ONNX Runtime has only {', '.join(built_in)}. Install a"
            f" package that has {asked}, such as onnxruntime-gpu or onnxruntime-ep-openvino.",
        )
    return Provider(name=built_in[asked], options=options)


def _default_options(provider: str, workers: int) -> dict[str, str]:
    """As with the CPU's own provider, each job gets one core. That also makes the race fair."""
    cores = dict.fromkeys(("NUM_STREAMS", "INFERENCE_NUM_THREADS"), str(workers))
    config = {"CPU": cores | {"INFERENCE_PRECISION_HINT": "f32"}}
    return {"load_config": json.dumps(config)} if provider == "openvino" else {}


@cache
def _register(plugin: str) -> None:
    ort.register_execution_provider_library(plugin, import_module(plugin).get_library_path())
