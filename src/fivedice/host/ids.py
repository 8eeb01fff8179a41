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


def device_id(game_id: str, holder: str) -> str:
    """What the table knows a device by. It opens nothing, and differs from game to game."""
    return digest(f"{game_id} {holder}")[:12]
