#!/usr/bin/env python
"""Django's command line, on the same data folder as `skat-tafel`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if "runserver" in sys.argv:
        os.environ.setdefault("SKAT_TAFEL_DEBUG", "1")
    execute_from_command_line(sys.argv)
