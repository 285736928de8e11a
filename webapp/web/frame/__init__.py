"""What the pages of all simulations share. It knows none of them."""
