"""Identity documents: locate, describe, verify, check under UV. Arrays in, dataclasses out."""
