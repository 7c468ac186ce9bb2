"""The functions behind the public names in `selector`."""
