"""Names that nobody can guess."""

import hashlib
import secrets

# No letters that are mistaken for digits, since people type ids and codes.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def typable(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_key() -> str:
    """144 bits, which still makes a small QR code."""
    return secrets.token_urlsafe(18)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
