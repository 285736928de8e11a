"""The parts of the web app that all simulations share. Nothing here imports a particular simulation."""
