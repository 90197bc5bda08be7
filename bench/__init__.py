"""Measurements against a real server. Run each as `python -m bench.NAME --help`."""
