"""The rules that judge a page against itself: what a designer would send back, and could point at."""
