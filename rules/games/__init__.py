"""What each game is. Free of Django; `registry` lists the games."""
