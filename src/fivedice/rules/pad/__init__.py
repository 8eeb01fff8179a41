"""The score pad: dice, boxes, rule sets and a card."""
