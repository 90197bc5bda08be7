"""Training, with PyTorch from the `train` extra. Serving never loads PyTorch."""
