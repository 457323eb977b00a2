"""Everything around the fights: people, threads, questions, tables, journeys and delves."""
