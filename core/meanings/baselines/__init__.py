"""The steps of Alnajjar (2021, section 4) that the default meaning space leaves out."""
