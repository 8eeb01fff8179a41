"""A date in words, for questions in which its figures are what is in doubt."""

from datetime import date

from fivedice.rules.text.messages import Message

_MONTHS = (
    *(Message("January"), Message("February"), Message("March"), Message("April")),
    *(Message("May"), Message("June"), Message("July"), Message("August")),
    *(Message("September"), Message("October"), Message("November"), Message("December")),
)


def day_in_words(day: date) -> Message:
    month = _MONTHS[day.month - 1]
    # Translators: a date with the month's name, as in "14 March 2025".
    return Message("%(day)s %(month)s %(year)s", day=day.day, month=month, year=day.year)
