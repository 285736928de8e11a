"""Building and running someone's program. Only the commands may import this: the web server runs nobody's code."""
