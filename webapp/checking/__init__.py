"""Checking what someone's own program wrote: verdicts, and the search for its mistake. It knows no simulation."""
