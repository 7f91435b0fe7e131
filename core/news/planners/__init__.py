"""Document planning: which facts a report tells, and in what order."""
