"""How a config names a variable of the environment."""

import re

VARIABLE = re.compile(r"\$(\$?)\{([A-Za-z_]\w*)\}")
"""With a second ``$``, it stands for itself."""


def verbatim(text: str) -> str:
    """As a config must have it, so that nothing in it is filled in."""
    return re.sub(r"\$\{[A-Za-z_]\w*\}", r"$\g<0>", text)
