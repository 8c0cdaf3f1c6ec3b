"""Word files, workbooks and web pages, turned into plain text for the reader."""
