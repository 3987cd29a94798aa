"""The parts that screens are made of. Each draws whole lines, and sends only those that changed."""
