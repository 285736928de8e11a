"""Gold Fetchers. Every module is internal; docs/reference.md lists the public interface."""
