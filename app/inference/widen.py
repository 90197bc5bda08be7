"""Pad a pruned network with silent channels. Its results stay the same."""

import copy

import numpy as np
from onnx import ModelProto, NodeProto

from app.inference.graph import Rewrite, prelu_slopes

BLOCK = 16  # channels; the widest that the runtime's float kernels take at once


def widen(model: ModelProto) -> ModelProto:
    """Add silent channels until each run of layers between two full convolutions fills its blocks.

    The runtime's fast kernels take whole blocks of channels. A pruned network's odd widths would
    send it to the slow ones, and through a change of memory layout on either side.
    """
    model = copy.deepcopy(model)
    rewrite = Rewrite(model)

    def keeps_channels_apart(node: NodeProto) -> bool:
        if node.op_type == "Conv":
            return rewrite.groups(node) > 1 and rewrite.is_depthwise(node)
        return node.op_type == "Relu" or prelu_slopes(node, rewrite) is not None

    def pad(node: NodeProto, place: int, axis: int, extra: int) -> None:
        constant = rewrite.constants[node.input[place]]
        margins = np.zeros((constant.ndim, 2), int)
        margins[axis, 1] = extra
        node.input[place] = f"{node.output[0]}/wide{place}"
        rewrite.constants[node.input[place]] = np.pad(constant, margins)

    for first in (node for node in model.graph.node if rewrite.groups(node) == 1):
        run, extra = [first], -len(rewrite.constants[first.input[1]]) % BLOCK
        while (after := rewrite.sole_reader(run[-1])) and keeps_channels_apart(after):
            run.append(after)
        if not (extra and after and rewrite.groups(after) == 1):
            continue
        for node in run:
            for place in range(1, len(node.input)):
                pad(node, place, -3 if node.op_type == "PRelu" else 0, extra)
            for group in (each for each in node.attribute if each.name == "group"):
                group.i += extra * (node is not first)
        pad(after, 1, 1, extra)
    rewrite.nodes += model.graph.node
    return rewrite.finish()
