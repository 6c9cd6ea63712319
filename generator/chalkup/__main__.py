import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder may be a site, whose code must not run
    from chalkup.cli import main

    sys.exit(main())
