"""A world that moves without the party: plans, standing, debts and grudges."""
