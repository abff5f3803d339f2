"""The default method: a portfolio of candidates, raced and then improved."""
