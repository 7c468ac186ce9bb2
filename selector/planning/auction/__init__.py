"""Planning an auction: prices, squads, bids and the sales so far."""
