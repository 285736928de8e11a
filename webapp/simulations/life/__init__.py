"""The Game of Life under any birth/survival rule, with sheep and wolves on a layer above it."""
