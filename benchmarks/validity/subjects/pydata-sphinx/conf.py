project = "Town library"
html_theme = "pydata_sphinx_theme"
