"""The rules of each simulation: no Flask, no SQL, no clock, no global state."""
