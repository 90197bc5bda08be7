"""From a published model file to a tuned ONNX Runtime session."""
