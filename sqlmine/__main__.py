"""`python -m sqlmine` is the `sqlmine` command."""

from sqlmine.app.main import main

if __name__ == "__main__":
    raise SystemExit(main())
