"""What `birg serve` is made of."""
