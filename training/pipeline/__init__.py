"""From examples to a tagger: augment, fit, calibrate."""
