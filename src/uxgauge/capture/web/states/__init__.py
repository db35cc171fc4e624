"""One condition each that a page is put under, such as another width."""
