"""`python -m aoclib` is the `aoclib` command."""

import sys

from aoclib.cli import main

sys.exit(main())
