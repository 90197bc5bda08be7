"""Build the int8 form of a folded graph.

The runtime's integer kernels know one scale for a whole activation, which starves its quiet
channels. Here a stored byte means `(byte − 128) × step[channel]`, and the steps are folded into the
weights on either side, so each channel uses all eight bits at no cost. Nodes with no integer form
stay in float.
"""

from collections.abc import Mapping

import numpy as np
from onnx import ModelProto, NodeProto

from app.core.arrays import Floats
from app.inference.graph import Rewrite, attributes_of, depthwise, prelu_slopes

DOT = 4  # The fast kernels multiply this many channels at once, and take no remainder.
_BYTES = (np.float32(1), np.uint8(128))  # the scale and zero point that the kernels are given
_GEMM = {"alpha": 1, "beta": 1, "transA": 0, "transB": 0}  # its defaults


def measured_activations(model: ModelProto) -> list[str]:
    """The activations whose ranges `quantize` needs."""
    activated = {node.output[0] for node in model.graph.node if node.op_type == "PRelu"}
    convolutions = [node for node in model.graph.node if node.op_type == "Conv"]
    names = {name for node in convolutions for name in (node.input[0], node.output[0])}
    return sorted(names - activated)


def quantize(model: ModelProto, ranges: Mapping[str, Floats]) -> ModelProto:
    """Build the int8 graph.

    `ranges` holds, for each measured activation, the largest magnitude of each channel.
    """
    return _Quantizer(model, ranges).run()


class _Quantizer(Rewrite):
    def __init__(self, source: ModelProto, ranges: Mapping[str, Floats]) -> None:
        super().__init__(source)
        self.steps = {name: span.astype(np.float32) / 127 for name, span in ranges.items()}
        self.in_bytes: set[str] = set()
        self.bytes_only: set[str] = set()

    def run(self) -> ModelProto:
        nodes = self.source.graph.node
        slopes = {node.output[0]: self.plan_prelu(node) for node in nodes}
        for node in nodes:
            x, y = node.input[0], node.output[0]
            if (slope := slopes[y]) is not None:
                self.prelu(x, y, slope)
            elif node.op_type == "Conv" and x in self.steps and y in self.steps:
                self.convolution(node)
            elif node.op_type == "Gemm" and _GEMM | attributes_of(node) == _GEMM | {"transB": 1}:
                self.dense(node)
            else:
                for name in node.input:
                    self.as_floats(name)
                self.nodes.append(node)
        for output in self.source.graph.output:
            self.as_floats(output.name)
        return self.finish()

    def plan_prelu(self, node: NodeProto) -> Floats | None:
        """Choose steps under which this PReLU is `max(x, a·x)`, and return that `a`.

        That holds for slopes up to 1. A steeper channel is stored negated, since
        `prelu(x, a) = −a · prelu(−x, 1/a)`.
        """
        slopes = prelu_slopes(node, self)
        if slopes is None or node.input[0] not in self.steps:
            return None
        steepness = np.maximum(slopes, 1)
        self.steps[node.input[0]] *= np.where(slopes > 1, -1, 1)
        self.steps[node.output[0]] = self.steps[node.input[0]] * steepness
        return np.asarray(slopes / steepness**2)

    def prelu(self, x: str, y: str, slopes: Floats) -> None:
        stored = self.as_bytes(x)
        weights = _integers(depthwise(slopes))
        sloped = self.add(
            "QLinearConv", [stored, *_BYTES, *weights, *_BYTES], f"{y}/ax", group=len(slopes)
        )
        self.add("Max", [stored, sloped], self.produce(y))

    def convolution(self, node: NodeProto) -> None:
        x, y = node.input[0], node.output[0]
        weights = self.constants[node.input[1]]
        bias = self.constants[node.input[2]] if len(node.input) > 2 else np.zeros(len(weights))
        by_group = self.steps[x].reshape(-1, weights.shape[1])
        step_in = np.repeat(by_group, len(weights) // len(by_group), axis=0)
        weights = weights * (step_in / self.steps[y][:, None])[:, :, None, None]
        stored = self.as_bytes(x)
        if len(by_group) == 1 and (short := -weights.shape[1] % DOT):  # as for a picture's three
            margins = (0, 0), (0, short), (0, 0), (0, 0)
            stored = self.add("Pad", [stored, np.array(margins).T.ravel()], f"{y}/padded")
            weights = np.pad(weights, margins)
        integers, scales, zeros = _integers(weights)
        offsets = np.rint(bias / self.steps[y] / scales).astype(np.int32)
        self.add(
            "QLinearConv",
            [stored, *_BYTES, integers, scales, zeros, *_BYTES, offsets],
            self.produce(y),
            like=node,
        )

    def dense(self, node: NodeProto) -> None:
        integers, scales, zeros = _integers(self.constants[node.input[1]])
        inputs: list[str | Floats] = [self.as_floats(node.input[0]), integers.T, scales, zeros]
        inputs += node.input[2:]
        self.add("DynamicQuantizeMatMul", inputs, node.output[0], domain="com.microsoft")

    def produce(self, name: str) -> str:
        self.in_bytes.add(name)
        self.bytes_only.add(name)
        return f"{name}/u8"

    def as_bytes(self, name: str) -> str:
        if name not in self.in_bytes:
            self.in_bytes.add(name)
            counted = self.add("Mul", [name, 1 / self.steps[name][:, None, None]], f"{name}/steps")
            self.add("QuantizeLinear", [counted, *_BYTES], f"{name}/u8")
        return f"{name}/u8"

    def as_floats(self, name: str) -> str:
        if name in self.bytes_only:
            self.bytes_only.remove(name)
            counted = self.add("DequantizeLinear", [f"{name}/u8", *_BYTES], f"{name}/steps")
            self.add("Mul", [counted, self.steps[name][:, None, None]], name)
        return name


def _integers(weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Symmetric int8 weights, with a scale and a zero point for each output channel.

    x86 without VNNI adds the products of each two input channels in 16 bits, so the sum of their
    weights must fit in a byte too. All processors get these weights, so that a gallery can move.
    """
    pairs = np.add.reduceat(weights, np.arange(0, weights.shape[1], 2), axis=1)
    peaks = np.abs(np.hstack([weights, pairs])).reshape(len(weights), -1).max(axis=1)
    scales = np.maximum(peaks / 127, 1e-6).astype(np.float32)
    integers = np.rint(weights.T / scales).T.astype(np.int8)
    return integers, scales, np.zeros(len(weights), np.int8)
