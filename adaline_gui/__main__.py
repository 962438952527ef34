"""`python -m adaline_gui` opens the window."""

import sys

from adaline_gui.launch import main

sys.exit(main())
