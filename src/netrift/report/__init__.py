"""Charts and the HTML report, made from plain tables."""
