"""The one place that opens an ONNX Runtime session."""

from pathlib import Path

import cv2
import numpy as np
import onnxruntime as ort

from app.core.arrays import Floats, Pixels
from app.inference.manifest import Input
from app.inference.parallel import cores_are_free
from app.inference.providers import CPU, Provider

WORTH_SPREADING = 40_000  # px, where the size is free. On less, waking threads costs what it saves.


class Network:
    """A built graph that takes one RGB picture. Safe to call from many threads.

    A lone job is quickest spread over `threads` cores, and many jobs with one core each. A
    session's thread count is fixed, so there is a session for each case.
    """

    def __init__(
        self, graph: Path | bytes, spec: Input, threads: int = 1, provider: Provider = CPU
    ) -> None:
        self._narrow = _session(graph, 1, provider)
        self._wide = (
            _session(graph, threads, CPU) if threads > 1 and provider == CPU else self._narrow
        )
        self._input_name: str = self._narrow.get_inputs()[0].name
        self._spec = spec
        self._mean, self._scale = (
            np.array(each, np.float32).reshape(-1, 1, 1) for each in (spec.mean, spec.scale)
        )

    def __call__(self, pixels: Pixels) -> list[Floats]:
        spec = self._spec
        if spec.channels == "grey" and pixels.ndim == 3:
            pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        blob: Floats = cv2.dnn.blobFromImage(pixels, swapRB=spec.channels == "BGR")
        if (spec.mean, spec.scale) != (0, 1):
            blob = (blob - self._mean) * self._scale
        if spec.layout == "NHWC":
            blob = blob.transpose(0, 2, 3, 1)
        is_large = spec.size or pixels.shape[0] * pixels.shape[1] >= WORTH_SPREADING
        session = self._wide if is_large and cores_are_free() else self._narrow
        outputs: list[Floats] = session.run(None, {self._input_name: blob})
        return outputs


def _session(graph: Path | bytes, threads: int, provider: Provider) -> ort.InferenceSession:
    options = ort.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads
    # Idle threads would otherwise spin for tens of milliseconds on the workers' cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # An arena keeps its peak for good: one crowd photo would cost 80 MB until the next restart.
    options.enable_cpu_mem_arena = False
    if provider.plugin:
        options.add_provider_for_devices([provider.device()], provider.options)
    named = None if provider.plugin else [(provider.name, provider.options)]
    session = ort.InferenceSession(graph, options, named)
    if session.get_providers()[0] != provider.name:  # The runtime falls back without raising.
        raise ValueError(f"{provider.name} did not start")
    return session
