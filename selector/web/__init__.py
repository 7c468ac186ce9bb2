"""The local web app. It calls the public API and holds no cricket logic."""
