"""The endings of the source files that we can build and run."""

C_ENDINGS = (".c",)
CPP_ENDINGS = ".cpp", ".cc", ".cxx", ".C"
HEADER_ENDINGS = ".h", ".hpp", ".hh", ".hxx", ".H"
SOURCE_ENDINGS = ".java", ".py", *C_ENDINGS, *CPP_ENDINGS, *HEADER_ENDINGS
