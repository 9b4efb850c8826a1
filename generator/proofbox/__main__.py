import sys

from proofbox.cli import main

sys.exit(main())
