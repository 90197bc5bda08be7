"""Doorsight: who is at the door, whether they are really there, and what they hold."""

import os

# Each is read once, when its library is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would spin on our cores.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
