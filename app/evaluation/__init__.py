"""Measure an embedder on photos of known people."""
