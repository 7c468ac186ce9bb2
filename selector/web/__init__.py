"""The local web app. It calls the public API and holds no cricket logic."""

import warnings

# NiceGUI passes FastAPI arguments that it has deprecated, which a user can do nothing about.
warnings.filterwarnings("ignore", r"The `\w+` parameter is deprecated", module="nicegui")
