"""The exact odds of the rounds to come: will this victim make it?"""
