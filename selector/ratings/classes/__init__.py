"""Classifiers of a player's next innings, after Pandey, "Predicting Players Performance in the Game of Cricket Using
Machine Learning" (2018)."""
