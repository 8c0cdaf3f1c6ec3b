"""Things coming in and going out: files, typed text, and the library's history."""
