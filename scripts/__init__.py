"""Builds the reference site and the single-page export. Installed as `critcore_site`."""
