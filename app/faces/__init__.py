"""Face analysis: arrays in, dataclasses out."""
