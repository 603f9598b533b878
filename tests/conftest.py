import signal


def pytest_configure():
    """A shell starts background jobs with Ctrl-C ignored, and the processes that we interrupt would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
