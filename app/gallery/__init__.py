"""The searchable index of enrolled faces, and its threshold."""
