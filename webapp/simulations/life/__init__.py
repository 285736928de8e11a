"""The Game of Life with any birth and survival rule, and with sheep and wolves that move over its cells."""
