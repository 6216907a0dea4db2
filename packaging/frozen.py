"""Where the frozen application starts."""

import os
import sys

from main import main

# PyInstaller points this at the bundled libraries, and the loader has read it by now. A file
# manager or PDF viewer that Oakheart starts must not inherit it.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
