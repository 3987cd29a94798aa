"""The optimize loop: improving code against a metric."""
