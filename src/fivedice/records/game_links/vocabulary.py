"""What a link writes as a small number. Links are kept for good, so only add at a list's end."""

import string
from datetime import UTC, date, datetime

WORDS = (
    *("yahtzee", "yahtzee-free-joker", "yahtzee-open-joker", "yahtzee-plain", "yatzy", "yacht"),
    *("yacht-classic", "kniffel", "yatzy-forced", "maxi-yatzy", "triple-yahtzee"),
    *("upper_bonus", "upper_target", "yahtzee_bonus", "full_house", "small_straight"),
    *("large_straight", "full_straight", "beginner", "casual", "strong", "perfect", "champion"),
    *("own", "off", "hints", "tutor"),
)
# The last of these places is for any other word, which is then spelt out.
WORD_PLACES = 64

# These have no room to grow.
KINDS_OF_DICE = ("virtual", "real", None)
KINDS_OF_SEED = ("drawn", "daily", "text")
ID_LETTERS, LONGEST_ID = string.digits + string.ascii_lowercase, 40
MOST_SEATS = 10
FIRST_DAY, DAYS = date(1900, 1, 1), 110_000
FIRST_MOMENT, MILLISECONDS = datetime(1970, 1, 1, tzinfo=UTC), 2**43
SEEDS = 2**256
MOST_HINTS = 10_000
TOTALS = 10_001
