"""Pad a pruned network with silent channels. Its results stay the same."""

import copy
from collections import defaultdict

import numpy as np
from onnx import ModelProto, NodeProto

from app.inference.graph import Rewrite, attributes_of, prelu_slopes

BLOCK = 16  # channels; the widest that the runtime's float kernels take at once


def widen(model: ModelProto) -> ModelProto:
    """Add silent channels until each run of layers between two full convolutions fills its blocks.

    The runtime's fast kernels take whole blocks of channels. A pruned network's odd widths would
    send it to the slow ones, and through a change of memory layout on either side.
    """
    model = copy.deepcopy(model)
    rewrite = Rewrite(model)
    readers = defaultdict(list)
    for node in model.graph.node:
        for name in node.input:
            readers[name].append(node)
    for output in model.graph.output:
        readers[output.name].append(NodeProto())

    def groups(node: NodeProto) -> int:
        """0 for anything but a convolution with fixed weights."""
        fixed = node.op_type == "Conv" and set(node.input[1:]) <= rewrite.constants.keys()
        return int(attributes_of(node).get("group", 1)) if fixed else 0

    def is_full(node: NodeProto) -> bool:
        return groups(node) == 1

    def keeps_channels_apart(node: NodeProto, channels: int) -> bool:
        if groups(node) > 1:
            return rewrite.constants[node.input[1]].shape[:2] == (channels, 1)
        return node.op_type == "Relu" or prelu_slopes(node, rewrite) is not None

    def pad(node: NodeProto, place: int, axis: int, extra: int) -> None:
        constant = rewrite.constants[node.input[place]]
        margins = np.zeros((constant.ndim, 2), int)
        margins[axis, 1] = extra
        node.input[place] = f"{node.output[0]}/wide{place}"
        rewrite.constants[node.input[place]] = np.pad(constant, margins)

    for first in filter(is_full, model.graph.node):
        channels, run = len(rewrite.constants[first.input[1]]), [first]
        while len(after := readers[run[-1].output[0]]) == 1:
            if not keeps_channels_apart(after[0], channels):
                break
            run += after
        if not ((extra := -channels % BLOCK) and len(after) == 1 and is_full(after[0])):
            continue
        for node in run:
            for place in range(1, len(node.input)):
                pad(node, place, -3 if node.op_type == "PRelu" else 0, extra)
            for group in (each for each in node.attribute if each.name == "group"):
                group.i += extra * (node is not first)
        pad(after[0], 1, 1, extra)
    rewrite.nodes += model.graph.node
    return rewrite.finish()
