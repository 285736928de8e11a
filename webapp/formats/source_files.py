"""The endings of the source files that we can build and run."""

SOURCES = ".java", ".py"
