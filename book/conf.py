"""Sphinx's settings for the book. build.py prepares the pages."""

project = html_title = "Logistic regression"
extensions = ["myst_parser", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
myst_heading_slug_func = "docutils.nodes.make_id"  # build.py spells its links with this, too
smartquotes = False

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["book.css"]
html_js_files = ["book.js"]
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
# These two meet the WCAG contrast ratio in every colour.
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
