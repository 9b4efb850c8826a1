import sys

from proofbox.cli.main import main

sys.exit(main())
