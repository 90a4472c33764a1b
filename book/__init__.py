"""The live book: the course as a static site. docs/book.md has the map."""
