"""What a loop with the wrong bounds comes to."""

NONE = slice(0, 0)
SOME = {
    "all but the first": slice(1, None),
    "all but the last": slice(None, -1),
    "only the first": slice(0, 1),
    "only the last": slice(-1, None),
    "every second one": slice(None, None, 2),
}
BOUNDS = "A loop over all of them goes from 0 while i < length, with no break or return in it."
