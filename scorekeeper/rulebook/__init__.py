"""The rules in sentences, topics and examples, for the screen and for paper alike."""
