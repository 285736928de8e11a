"""The parts of a list that a loop covers when its bounds are wrong, and the hint for such a loop."""

NO_ITEMS = slice(0, 0)
LOOP_PARTS = {
    "all but the first": slice(1, None),
    "all but the last": slice(None, -1),
    "only the first": slice(0, 1),
    "only the last": slice(-1, None),
    "every second one": slice(None, None, 2),
}
LOOP_HINT = "The loop must start at index 0, include the last item, and have no break or return in it."
