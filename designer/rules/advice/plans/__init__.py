"""What a character should learn, judged by the duels that it would win."""
