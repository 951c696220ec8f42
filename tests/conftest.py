def pytest_addoption(parser):
    parser.addoption("--repin", action="store_true", help="rewrite the pinned digests of the selected domains")
