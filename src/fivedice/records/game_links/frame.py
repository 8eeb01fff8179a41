"""What stands after a link's #, in every version: the version, a number and a checksum."""

import re
import string
from hashlib import sha256
from urllib.parse import unquote

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

START = "#game="
# Signal cuts a longer message.
LONGEST_LINK = 1000
VERSION = "1"
MOST_LINKS = 40

# Messengers take other signs for formatting, or for the end of the link.
_LETTERS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CHECKSUM_LENGTH = 6

DAMAGED = Message("That link was cut off or changed on its way. Ask for it again.")
NEWER = Message("That link is from a newer fivedice. Update to open it.")


class BadLinkError(FivediceError):
    def __init__(self, message: str = DAMAGED) -> None:
        super().__init__("bad_link", message)


def code_of(number: int, version: str = VERSION) -> str:
    body = version + _in_letters(number)
    return body + _checksum(body)


def number_in(code: str) -> int:
    body, checksum = code[:-_CHECKSUM_LENGTH], code[-_CHECKSUM_LENGTH:]
    if len(code) > LONGEST_LINK:
        raise BadLinkError(Message("That link is longer than any that fivedice makes."))
    if not body or checksum != _checksum(body):
        raise BadLinkError
    if not body.startswith(VERSION):
        raise BadLinkError(NEWER)
    return sum(_LETTERS.index(c) * len(_LETTERS) ** n for n, c in enumerate(body[1:]))


def codes_in(text: str) -> list[str]:
    """Those of all the links in a message. A mail program may have wrapped them in its own."""
    codes = [*dict.fromkeys(re.findall(r"(?:^|#)game=([0-9A-Za-z]*)", unquote(text.strip())))]
    if not codes:
        raise BadLinkError(Message("There is no link to a game in that. Copy the whole message."))
    if len(codes) > MOST_LINKS:
        raise BadLinkError(Message("Paste up to %(most)s links at a time.", most=MOST_LINKS))
    return codes


def _in_letters(number: int) -> str:
    """With the lowest digit first."""
    letters = []
    while number:
        number, digit = divmod(number, len(_LETTERS))
        letters.append(_LETTERS[digit])
    return "".join(letters)


def _checksum(body: str) -> str:
    return _in_letters(int.from_bytes(sha256(body.encode()).digest()))[:_CHECKSUM_LENGTH]
