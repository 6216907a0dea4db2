"""Where the frozen application starts."""

import os
import sys

from main import main

# PyInstaller points these at the bundled libraries. A file manager or PDF viewer that Oakheart
# starts would inherit them and load the wrong Qt. This process no longer needs them.
for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(name, None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
