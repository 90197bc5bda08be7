"""Take an embedder's last dense layer, and the normalisation after it, off its graph and back."""

from dataclasses import dataclass

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper

from app.core.arrays import Floats
from app.core.errors import Invalid
from app.inference.graph import Rewrite

SHAPING = ("Flatten", "Reshape", "Squeeze", "Identity", "Dropout")


@dataclass(frozen=True, eq=False)
class EmbeddingHead:
    """The embedding points the way of `weights @ features + bias`."""

    model: ModelProto  # folded
    dense: NodeProto
    weights: Floats
    bias: Floats

    @classmethod
    def of(cls, model: ModelProto) -> EmbeddingHead:
        nodes, constants = list(model.graph.node), Rewrite(model).constants
        layers = [node for node in nodes if node.op_type in ("Gemm", "MatMul", "Conv")]
        dense = layers[-1] if layers and layers[-1].input[1] in constants else None
        if dense is None or _attribute(dense, "group", 1) != 1:
            raise Invalid("cannot_fine_tune", "This embedder does not end in a dense layer.")
        weights = constants[dense.input[1]]
        outputs_first = dense.op_type == "Conv" or _attribute(dense, "transB", 0)
        weights = weights.reshape(len(weights), -1) if outputs_first else weights.T
        bias = np.zeros(len(weights)) + (constants[dense.input[2]] if dense.input[2:] else 0)

        tensor = dense.output[0]
        for node in nodes[nodes.index(dense) :]:
            if tensor in node.input:
                given = [constants[name].ravel() for name in node.input if name in constants]
                if not (step := _affine(node, given)):
                    break  # What is left can only scale the vector to unit length.
                weights, bias = (weights.T * step[0]).T, bias * step[0] + step[1]
                tensor = node.output[0]
        return cls(model, dense, weights.astype(np.float32), bias.astype(np.float32))

    def trunk(self) -> ModelProto:
        """Gives the features."""
        return self._ending(self._before(), self.dense.input[0], None)

    def rebuilt(self, weights: Floats, bias: Floats) -> ModelProto:
        rewrite = self._before()
        flat = rewrite.add("Flatten", [self.dense.input[0]], "head/features")
        output = rewrite.add("Gemm", [flat, weights, bias], "head/embedding", transB=1)
        return self._ending(rewrite, output, [1, len(bias)])

    def _before(self) -> Rewrite:
        nodes, rewrite = list(self.model.graph.node), Rewrite(self.model)
        rewrite.nodes = nodes[: nodes.index(self.dense)]
        return rewrite

    @staticmethod
    def _ending(rewrite: Rewrite, output: str, shape: list[int] | None) -> ModelProto:
        model = rewrite.finish()
        del model.graph.output[:]
        model.graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, shape))
        return model


def _affine(node: NodeProto, given: list[Floats]) -> tuple[Floats | float, Floats | float] | None:
    """The factor and the offset that `node` applies to each dimension."""
    if node.op_type == "BatchNormalization":
        scale, shift, mean, variance = given
        factor = scale / np.sqrt(variance + _attribute(node, "epsilon", 1e-5))
        return factor, shift - mean * factor
    if node.op_type in ("Add", "Mul") and given:
        return (1, given[0]) if node.op_type == "Add" else (given[0], 0)
    return (1, 0) if node.op_type in SHAPING else None


def _attribute(node: NodeProto, name: str, default: float) -> float:
    values = (helper.get_attribute_value(each) for each in node.attribute if each.name == name)
    return float(next(values, default))
