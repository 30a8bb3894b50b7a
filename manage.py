#!/usr/bin/env python
"""Django's commands. `golf manage` is the same thing for an installed copy."""

import sys

from ops.manage import manage

if __name__ == "__main__":
    manage(sys.argv[1:], program=sys.argv[0])
