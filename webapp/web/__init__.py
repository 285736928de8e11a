"""The Flask app: the frame that all simulations share, and one blueprint for each."""
