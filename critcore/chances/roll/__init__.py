"""The exact odds of one critical."""
