"""Made-up data, mocks and shortcuts that several tests use."""
