"""The parts of the Etymons page."""
