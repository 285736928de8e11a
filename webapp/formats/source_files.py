"""The endings of the source files that we can build and run."""

SOURCE_ENDINGS = ".java", ".py"
