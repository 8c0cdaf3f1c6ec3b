"""Lengths on paper. Layout never sees a device's resolution, so lines break alike on all."""

INCH = 720
POINT = 10
MM = INCH / 25.4

BLEED = INCH / 8
SMALLEST_TYPE = 7 * POINT
# Only for what would otherwise need a second card.
SQUEEZED_TYPE = 65
