"""Everything but the faces. Start at jumar.core.supervisor."""
