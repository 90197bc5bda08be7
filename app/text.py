"""Comparing what people typed."""

import unicodedata


def fold(text: str) -> str:
    """Without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.split())
