"""Train a YOLOv5 face detector with a landmark head."""
