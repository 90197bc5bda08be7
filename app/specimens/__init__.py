"""Fictitious documents and simulated photos of them, for samples, training and benchmarks."""
