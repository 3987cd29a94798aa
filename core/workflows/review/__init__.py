"""The review loop: A/B tests of prompts on real work."""
