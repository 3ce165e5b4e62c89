"""What Sushi Go! and Sushi Go Party! share: drafting, card scoring, and lists of card names."""
