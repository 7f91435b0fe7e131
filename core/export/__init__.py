"""Writers of the formats that decisions and cognate sets are exported in."""
