import sys

from aoclib.cli import main

sys.exit(main())
