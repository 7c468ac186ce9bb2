"""Selector picks a cricket side: the XI, its batting order and its bowling plan.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a script or a command pays only
for what it calls.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
