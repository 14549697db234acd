#!/usr/bin/env python
"""The `birg` command, run from a checkout."""

from birg_site.cli import main

if __name__ == "__main__":
    main()
