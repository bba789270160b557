"""What the clusters are, how many there should be, and how far to trust them."""
