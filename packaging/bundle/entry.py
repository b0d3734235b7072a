"""What the bundle's programs run."""

import sys
from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # Comparing several versions starts this program again as its workers.

    from stetline_app.cli.main import main

    sys.exit(main())
