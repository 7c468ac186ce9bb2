"""The default model, rule presets and small reference tables. See README.md here."""
