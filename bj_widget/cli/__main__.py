"""`python -m bj_widget.cli` is `bj-widget`."""

import sys

from .launcher import main

sys.exit(main())
