"""Each kind of file, and the codec that reads and writes them all."""
