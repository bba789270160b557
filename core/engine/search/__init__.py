"""What the methods are built from: Lloyd's rounds, the RIME search, samples and populations."""
